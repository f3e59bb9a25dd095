/** Files from the upload page. They stay in memory, so a restart or their expiry leaves nothing. */
import { UserError } from "../core/errors.ts";
import { safeFileName } from "../core/text.ts";
import type { FileContent } from "./fence/disk.ts";
import { checkSize, LIMITS, MB } from "./limits.ts";

export const UPLOAD_PREFIX = "upload:";

export const UPLOAD_LIMITS = {
  fileBytes: LIMITS.receiptBytes,
  /** Of one person in one company, like `ownerBytes`. */
  files: 200,
  ownerBytes: 200 * MB,
  serverBytes: 500 * MB,
  /** Longer than a plan waits for its approval. */
  hours: 36,
} as const;

export interface Owner {
  person: string;
  company: string;
}

interface Upload extends FileContent {
  owner: Owner;
  expires: number;
}

const sizeOf = (uploads: readonly Upload[]): number =>
  uploads.reduce((total, { bytes }) => total + bytes.length, 0);

export class Uploads {
  #all: Upload[] = [];
  readonly #now: () => number;
  #sweeper?: ReturnType<typeof setInterval>;

  constructor(now: () => number) {
    this.#now = now;
  }

  #sweep(): void {
    this.#all = this.#all.filter(({ expires }) => expires > this.#now());
  }

  of({ person, company }: Owner): Upload[] {
    this.#sweep();
    return this.#all.filter(({ owner }) => owner.person === person && owner.company === company);
  }

  /** Gives the name that tools take. Another file of the same name is kept, and this one numbered. */
  add(owner: Owner, name: string, bytes: Uint8Array<ArrayBuffer>): string {
    checkSize(bytes.length, UPLOAD_LIMITS.fileBytes);
    const own = this.of(owner);
    const expires = this.#now() + UPLOAD_LIMITS.hours * 3_600_000;
    const same = own.find((upload) =>
      upload.bytes.length === bytes.length && upload.bytes.every((byte, at) => byte === bytes[at])
    );
    if (same) return Object.assign(same, { expires }).file;
    if (
      own.length >= UPLOAD_LIMITS.files || sizeOf(own) + bytes.length > UPLOAD_LIMITS.ownerBytes ||
      sizeOf(this.#all) + bytes.length > UPLOAD_LIMITS.serverBytes
    ) {
      throw new UserError("there is no room for more uploads. Remove those that are booked.");
    }
    const [, stem = name, extension = "bin"] = /^(.*)\.(\w{1,8})$/s.exec(name.normalize()) ?? [];
    const base = UPLOAD_PREFIX + safeFileName(stem, extension);
    let file = base;
    for (let copy = 2; own.some((upload) => upload.file === file); copy++) {
      file = base.replace(/(?=\.\w+$)/, `-${copy}`);
    }
    this.#all.push({ owner, file, bytes, expires });
    this.#sweeper ??= setInterval(() => this.#sweep(), 600_000);
    Deno.unrefTimer(this.#sweeper);
    return file;
  }

  remove(owner: Owner): void {
    const own = this.of(owner);
    this.#all = this.#all.filter((upload) => !own.includes(upload));
  }

  close(): void {
    clearInterval(this.#sweeper);
    this.#all = [];
  }
}
