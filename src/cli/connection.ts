/** Tries a token, and tells a wrong one from a network that is in the way. */
import { readCompany } from "../accounting/company.ts";
import { redact, UserError } from "../core/errors.ts";
import { type CompanySettings, OWNER, secretsOf, type Settings } from "../core/settings.ts";
import { type Phrase, stripHidden } from "../core/text.ts";
import { companyFor, createCall } from "../server/company.ts";
import { openRuntime } from "../server/runtime.ts";
import { SevdeskError } from "../sevdesk/errors.ts";

interface Trouble {
  check: "token" | "network" | "certificate";
  cause: string;
  fix: Phrase;
}

export const WHERE_TOKEN: Phrase = {
  en: "sevDesk shows the API token to administrators under Einstellungen > Erweitert > API " +
    "(in older accounts under Einstellungen > Benutzer).",
  de: "sevDesk zeigt Administratoren den API-Token unter Einstellungen > Erweitert > API " +
    "(in älteren Konten unter Einstellungen > Benutzer).",
};

/** By what Deno says of a connection that failed. */
const OBSTACLES: readonly (Omit<Trouble, "cause"> & { sign: RegExp })[] = [{
  check: "certificate",
  sign: /CA file|certificate store/i,
  fix: {
    en: "DENO_CERT must name a readable PEM file, and DENO_TLS_CA_STORE takes system,mozilla.",
    de: "DENO_CERT muss eine lesbare PEM-Datei nennen; DENO_TLS_CA_STORE nimmt system,mozilla.",
  },
}, {
  check: "certificate",
  sign: /certificate.*(expired|not ?valid ?yet)/i,
  fix: {
    en: "Check this computer's date. If it is right, the proxy's certificate is out of date.",
    de: "Prüfen Sie das Datum des Rechners. Stimmt es, ist das Zertifikat des Proxys veraltet.",
  },
}, {
  check: "certificate",
  sign: /certificate/i,
  fix: {
    en: "A company proxy or virus scanner may be opening the connection. Set " +
      "DENO_TLS_CA_STORE=system,mozilla to trust what this computer trusts, or DENO_CERT to " +
      "the PEM file of your company's certificate authority. Then run setup again.",
    de: "Vermutlich öffnet ein Firmen-Proxy oder Virenscanner die Verbindung. Setzen Sie " +
      "DENO_TLS_CA_STORE=system,mozilla, um den Zertifikaten des Rechners zu vertrauen, oder " +
      "DENO_CERT auf die PEM-Datei Ihrer Zertifizierungsstelle. Starten Sie setup dann erneut.",
  },
}, {
  check: "network",
  sign: /proxy authentication/i,
  fix: {
    en: "The proxy wants a login: set HTTPS_PROXY=http://USER:PASSWORD@HOST:PORT.",
    de: "Der Proxy verlangt eine Anmeldung: HTTPS_PROXY=http://BENUTZER:PASSWORT@HOST:PORT.",
  },
}];

const NO_ANSWER: Phrase = {
  en: "Check the internet connection. Behind a company proxy, set HTTPS_PROXY=http://HOST:PORT " +
    "(or correct it, or exempt sevDesk with NO_PROXY) and run setup again.",
  de: "Prüfen Sie die Internetverbindung. Hinter einem Firmen-Proxy setzen oder korrigieren Sie " +
    "HTTPS_PROXY=http://HOST:PORT und starten setup erneut.",
};

const ODD_ANSWER: Phrase = {
  en: "Try again later. If it persists, check that your sevDesk plan includes the API, and that " +
    "no proxy answers in sevDesk's place.",
  de: "Versuchen Sie es später erneut. Prüfen Sie sonst, ob Ihr sevDesk-Tarif die API enthält " +
    "und ob ein Proxy an Stelle von sevDesk antwortet.",
};

function diagnose(error: UserError, cause: string): Trouble {
  if (!(error instanceof SevdeskError)) return { check: "token", cause, fix: ODD_ANSWER };
  const { status } = error.failure;
  if (status === 401) {
    return { check: "token", cause: "sevDesk does not accept it (HTTP 401).", fix: WHERE_TOKEN };
  }
  if (status !== undefined) return { check: "network", cause, fix: ODD_ANSWER };
  const { check = "network", fix = NO_ANSWER } = OBSTACLES.find(({ sign }) => sign.test(cause)) ??
    {};
  return { check, cause: cause.replace(" Check the network and try again.", ""), fix };
}

/** Reads the company's own record, which changes nothing. */
export async function tryConnection(
  settings: Settings,
  { name, token, tax }: CompanySettings,
): Promise<{ id: string; name: string } | Trouble> {
  const runtime = await openRuntime(
    { ...settings, companies: [{ name, token, tax, tier: "read" }] },
    { timing: { requestMs: 8000, backoffMs: 100 } },
  );
  try {
    const options = { person: OWNER, signal: new AbortController().signal, live: true };
    const company = await companyFor(runtime, OWNER);
    const record = await readCompany(createCall(runtime, company, { ...options, attached: [] }));
    return { id: record.id, name: stripHidden(record.name ?? name) };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return diagnose(error, stripHidden(redact(error.message, secretsOf(settings))));
  } finally {
    await runtime.close();
  }
}
