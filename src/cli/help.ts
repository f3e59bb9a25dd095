import { VERSION } from "../core/version.ts";
import type { CommandName } from "./commands.ts";

const HELP: Record<CommandName, { usage: string; summary: string; details: string }> = {
  setup: {
    usage: "setup CLIENT",
    summary: "connect an AI client to your sevDesk account",
    details: `
CLIENT is claude-desktop, claude-code, cursor, vscode, or other for a snippet to paste.
At a terminal it asks for what the flags leave open. Run it again to change an answer.

  --token-file FILE      read the API token from FILE, or from stdin with -
  --password-file FILE   read the approval password from FILE, or from stdin with -
  --tier TIER            read, write, commit or external
  --input-dir DIR        the folder with receipts and bank statements
  --output-dir DIR       the folder for exports
  --vat-basis BASIS      accrual or cash
  --vat-period PERIOD    monthly, quarterly or yearly
  --vat-extension YES    yes or no: Dauerfristverlängerung
  --legal-form FORM      freelancer, sole_trader, partnership or corporation
  --founding-year YEAR
  --config FILE          edit this file instead of the client's usual one
  --demo                 add the sample company instead; needs no token
  --lang LANGUAGE        de or en; by default the system's
  --yes                  ask nothing
  --print                only print the entry: ask, check and write nothing

The value - unsets a folder or a part of the tax profile.`,
  },
  doctor: {
    usage: "doctor",
    summary: "check token, network, folders and clients, and name each fix",
    details: `
It changes nothing in sevDesk, and exits with 1 if a check fails.

  --json   print the findings as JSON
  --demo   check with the sample company`,
  },
  call: {
    usage: "call TOOL [JSON]",
    summary: "run one tool from the shell",
    details: `
TOOL may go without its prefix sevdesk_. Its arguments are one JSON object, - for JSON on
stdin, or NAME=VALUE pairs:

  sevdesk-mcp call --demo invoice_list '{"status": "open"}'
  sevdesk-mcp call --demo ledger_summarize side=revenue period=2026 groupBy=month

A write shows its preview and asks for the approval password. Without a terminal it only previews.

  --json       print JSON instead of a table
  --save DIR   save a file in the result, such as a PDF, into DIR
  --demo       use the sample company

Exit codes: 0 done, 1 failed, 2 wrong command line, 3 write not applied,
4 write applied in part or with unknown outcome.`,
  },
  journal: {
    usage: "journal",
    summary: "show past writes",
    details: `
  --period PERIOD   such as 2026, 2026-Q3 or 2026-07
  --company NAME
  --person NAME
  --limit N         200 by default
  --json            print JSON, with the requests that were sent`,
  },
  account: {
    usage: "account ACTION",
    summary: "add, remove or list the companies in SEVDESK_ACCOUNTS_FILE",
    details: `
ACTION is add NAME, remove NAME or list. A server reads the file when it starts.
add asks for the API token, or takes it from a pipe. remove also takes the company from every login.

  --token-file FILE      read the API token from FILE, or from stdin with -
  --tier TIER            read, write, commit or external; SEVDESK_TIER is a ceiling
  --input-dir DIR, --output-dir DIR
  --vat-basis BASIS, --vat-period PERIOD, --vat-extension YES, --legal-form FORM,
  --founding-year YEAR   the tax profile, as for setup`,
  },
  user: {
    usage: "user ACTION",
    summary: "manage the people who sign in to a server with OAuth",
    details: `
ACTION is add NAME, remove NAME, password NAME or list. remove and password end that person's
access at once. add and password ask for the password, or take it from a pipe.

  --accounts A,B         the companies that the person may use
  --all-accounts         every company, also those added later
  --tier TIER            their highest tier; read by default
  --password-file FILE   read the password from FILE, or from stdin with -`,
  },
};

const OVERVIEW = `sevdesk-mcp ${VERSION}: an MCP server for sevDesk

Usage: sevdesk-mcp COMMAND [FLAGS]

${Object.values(HELP).map(({ usage, summary }) => `  ${usage.padEnd(21)}${summary}`).join("\n")}

Without a command it serves MCP on stdin and stdout, as clients start it.

  --demo               serve a sample company: no token, no network
  --http               serve Streamable HTTP at /mcp instead
  --host H, --port N   where; 127.0.0.1 and 3000 by default
  -h, --help           this text, or a command's
  -V, --version        the version

Start with: sevdesk-mcp setup claude-desktop`;

export function helpFor(name?: CommandName): string {
  if (!name) return OVERVIEW;
  const { usage, summary, details } = HELP[name];
  const sentence = `${summary.charAt(0).toUpperCase()}${summary.slice(1)}.`;
  return `Usage: sevdesk-mcp ${usage} [FLAGS]\n\n${sentence}\n${details}`;
}
