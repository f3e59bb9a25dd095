/** Which names lie inside a folder, going by their text. `disk.ts` then asks the file system. */
import nativePath from "node:path";
import { UserError } from "../../core/errors.ts";

export interface Folder {
  setting: string;
  /** Absolute, as the user wrote it. */
  path: string;
  /** With links resolved. Workers may touch this path alone. */
  realPath: string;
}

type PathRules = typeof nativePath.posix;

export function outside({ setting, path }: Folder): UserError {
  return new UserError(
    `it lies outside ${setting} (${path}), the only folder allowed for this. ` +
      `Use a file in that folder, or change ${setting}.`,
  );
}

/** The path segments from `root` down to `target`, unless that leads out. */
function segmentsBelow(
  root: string,
  target: string,
  rules: PathRules = nativePath,
): string[] | undefined {
  const relative = rules.relative(root.normalize(), target.normalize());
  const segments = relative.split(rules.sep).filter(Boolean);
  return rules.isAbsolute(relative) || segments[0] === ".." ? undefined : segments;
}

/** The segments below `folder` of a relative or absolute name. */
export function segmentsOf(folder: Folder, name: string, rules: PathRules = nativePath): string[] {
  // "Copy as path" on Windows adds the quotes.
  const bare = name.replace(/^"(.*)"$/s, "$1");
  const target = rules.isAbsolute(bare) ? bare : rules.join(folder.path, bare);
  const segments = segmentsBelow(folder.path, target, rules) ??
    segmentsBelow(folder.realPath, target, rules);
  // On Windows a colon names another drive or a hidden stream of a file.
  const forbidden = rules.sep === "\\" ? /[:\0]/ : /\0/;
  if (!segments || segments.some((segment) => forbidden.test(segment))) throw outside(folder);
  return segments;
}
