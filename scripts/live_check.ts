/** Starts the live check in the product's sandbox, which lets it reach sevDesk and nothing else. */
import { join } from "node:path";
import { PERMISSION_FLAGS } from "../src/core/permissions.ts";
import { ROOT } from "./support/deno.ts";

const flags = PERMISSION_FLAGS.filter((flag) => flag !== "--allow-write");
const args = ["run", ...flags, join(ROOT, "scripts/live_check/main.ts"), ...Deno.args];
Deno.exit((await new Deno.Command(Deno.execPath(), { args }).spawn().status).code);
