/** A failure whose message is written for the caller: the action, the cause and the next step. */
export class UserError extends Error {
  override name = "UserError";
}

/** Runs `work` and returns its `UserError` instead of throwing it, so a batch can name them all. */
export async function orProblem<T>(work: () => T | Promise<T>): Promise<T | UserError> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof UserError) return error;
    throw error;
  }
}

const patterns = new WeakMap<readonly string[], { shortest: number; pattern: RegExp }>();

/** Makes the function that replaces each secret in a text, in any letter case. */
export function redactor(secrets: readonly string[]): (text: string) => string {
  const { shortest, pattern } = patterns.getOrInsertComputed(secrets, () => ({
    shortest: Math.min(...secrets.map(({ length }) => length)),
    pattern: new RegExp(secrets.map(RegExp.escape).join("|"), "gi"),
  }));
  return (text) => text.length < shortest ? text : text.replace(pattern, "[secret]");
}

export function redact(text: string, secrets: readonly string[]): string {
  return redactor(secrets)(text);
}

/** The one formatter of failures. Internal faults go to stderr and never to the caller. */
export function describeError(error: unknown, secrets: readonly string[] = []): string {
  if (error instanceof UserError) return redact(error.message, secrets);
  if (error instanceof Deno.errors.NotCapable) {
    return redact(`Deno denies a permission. ${error.message}.`, secrets);
  }
  console.error(redact(error instanceof Error ? error.stack ?? "" : String(error), secrets));
  return "Internal error in sevdesk-mcp. Its log on stderr has the details; please report them.";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
