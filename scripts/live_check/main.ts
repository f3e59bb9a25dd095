import { readSettings } from "../../src/config/environment.ts";
import { describeError } from "../../src/core/errors.ts";
import { liveCheck } from "./check.ts";

/** No other setting reaches the check, so a tier or a folder that is set for the server cannot. */
const HONOURED = /^SEVDESK_(API_TOKEN|BASE_URL|VAT_|LEGAL_FORM|FOUNDING_YEAR)/;

const complain = console.error;
if (Deno.args.length > 0) {
  complain("Usage: SEVDESK_API_TOKEN_FILE=FILE deno task live-check");
  Deno.exit(2);
}
try {
  const env = Object.entries(Deno.env.toObject()).filter(([name]) => HONOURED.test(name));
  const settings = readSettings({ ...Object.fromEntries(env), SEVDESK_TOOLSETS: "all" });
  complain("Reading the account, and changing nothing. Large books take a few minutes.");
  // The server logs its internal faults, and their text can quote the books.
  console.error = () => {};
  const { report, passed } = await liveCheck(settings, { fetch });
  console.log(report);
  Deno.exit(passed ? 0 : 1);
} catch (error) {
  console.error = complain;
  complain(describeError(error));
  Deno.exit(2);
}
