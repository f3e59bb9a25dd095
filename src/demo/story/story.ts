/** The two years of the company, played day by day, so that ids and numbers ascend with dates. */
import { addDays, addMonths, type Day, daysBetween } from "../../core/day.ts";
import type { Books } from "../books/books.ts";
import { refTo } from "../books/documents.ts";
import type { Document, Finding, Ledger } from "../ledger.ts";
import { dayOf, midnight } from "../time.ts";
import { Random } from "./random.ts";

export const DAYS = 730;
const OPENING_TIME = 9 * 3600;

type Scene = () => void;

export class Story implements Books {
  readonly ledger: Ledger;
  readonly random: Random;
  /** About how many invoices the books get. */
  readonly size: number;
  readonly lastDay: Day;
  /** The day that is being played, and how long before the last one it is. */
  day: Day;
  daysAgo = DAYS;
  readonly #end: number;
  #time: number;
  readonly #agenda: Scene[][] = Array.from({ length: DAYS + 1 }, () => []);

  constructor(ledger: Ledger, seed: number, size: number, end: number) {
    this.ledger = ledger;
    this.random = new Random(seed);
    this.size = size;
    this.#end = end;
    this.lastDay = dayOf(end);
    this.day = addDays(this.lastDay, -DAYS);
    this.#time = midnight(this.day);
  }

  now(): number {
    return this.#time;
  }

  /** What would fall after the last day does not happen. */
  at(daysAgo: number, scene: Scene): void {
    this.#agenda[daysAgo]?.push(scene);
  }

  after(days: number, scene: Scene): void {
    this.at(this.daysAgo - days, scene);
  }

  /** On that day of each month, 1 to 28. */
  monthly(dayOfMonth: number, scene: Scene): void {
    const first = `${this.day.slice(0, 8)}${String(dayOfMonth).padStart(2, "0")}`;
    for (let day = first; day <= this.lastDay; day = addMonths(day, 1)) {
      this.at(daysBetween(day, this.lastDay), scene);
    }
  }

  /** `times` in all, evenly with some scatter. */
  spread(times: number, scene: Scene): void {
    for (let index = 0; index < times; index++) {
      this.at(Math.floor((index + this.random.next()) * (DAYS - 1) / times), scene);
    }
  }

  plant(type: Finding["type"], documents: Document[], detail?: string): void {
    const finding = { type, date: this.day, documents: documents.map(refTo) };
    this.ledger.truth.findings.push(detail ? { ...finding, detail } : finding);
  }

  play(): void {
    for (; this.daysAgo >= 0; this.daysAgo--) {
      this.day = addDays(this.lastDay, -this.daysAgo);
      // Nothing may look as if it were made in the second in which the API opens.
      const latest = Math.max(midnight(this.lastDay), this.#end - 60);
      this.#time = Math.min(latest, midnight(this.day) + OPENING_TIME);
      for (const scene of this.#agenda[this.daysAgo] ?? []) {
        scene();
        // Records share a second now and then, which makes ties in the lists.
        this.#time = Math.min(latest, this.#time + this.random.int(0, 2) * 20);
      }
    }
  }
}
