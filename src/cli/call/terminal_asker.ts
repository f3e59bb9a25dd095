/** Asks at the terminal. An agent can type "yes" there too, so it takes the approval password. */
import { UserError } from "../../core/errors.ts";
import { OWNER } from "../../core/settings.ts";
import { type Login, loginOf } from "../../server/people.ts";
import type { Runtime } from "../../server/runtime.ts";
import { ATTEMPT_MINUTES, attemptPassword } from "../../server/store/attempts.ts";
import type { Asker } from "../../server/writes/asker.ts";
import { deskOf } from "../../server/writes/desk.ts";
import { alignColumns } from "../columns.ts";
import { askLine, askSecret, Cancelled } from "../terminal.ts";

async function byPassword(runtime: Runtime, login: Login, signal: AbortSignal): Promise<boolean> {
  while (true) {
    const password = await askSecret("Approval password to apply this, Enter to decline: ", signal);
    if (!password) return false;
    const problem = await attemptPassword(
      deskOf(runtime).db,
      OWNER.name,
      runtime.now(),
      () => login.accepts(password),
    );
    if (!problem) return true;
    if (problem === "locked") {
      throw new UserError(
        `Too many wrong passwords, so nothing was changed. Try again in ${ATTEMPT_MINUTES} minutes.`,
      );
    }
    console.error("  That password is wrong.");
  }
}

async function approves(runtime: Runtime, signal: AbortSignal): Promise<boolean> {
  const login = loginOf(runtime, OWNER.name);
  if (login) return await byPassword(runtime, login, signal);
  if (runtime.settings.demo) {
    return /^(y|yes|j|ja)$/i.test(
      await askLine("Apply this to the sample company? [y/N] ", signal),
    );
  }
  throw new UserError(
    "A write needs the approval password, and none is set. Nothing was changed. Choose one with " +
      "`sevdesk-mcp setup CLIENT`.",
  );
}

export function terminalAsker(runtime: Runtime): Asker {
  return {
    via: "terminal",
    async ask({ text, signal }) {
      console.error(`${alignColumns(text)}\n`);
      try {
        return await approves(runtime, signal);
      } catch (error) {
        if (error instanceof Cancelled) return false;
        throw error;
      }
    },
  };
}
