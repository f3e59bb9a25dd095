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

const patterns = new WeakMap<readonly string[], RegExp>();

/** Replaces each secret in `text`, in any letter case. */
export function redact(text: string, secrets: readonly string[]): string {
  if (secrets.every(({ length }) => length > text.length)) return text;
  const compile = (): RegExp => new RegExp(secrets.map(RegExp.escape).join("|"), "gi");
  return text.replace(patterns.getOrInsertComputed(secrets, compile), "[secret]");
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
