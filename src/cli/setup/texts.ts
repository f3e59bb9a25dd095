import type { Phrase } from "../../core/text.ts";

export const TEXT = {
  token: { en: "API token (stays hidden)", de: "API-Token (bleibt unsichtbar)" },
  keep: { en: "Enter keeps the current one", de: "Eingabetaste behält den Stand" },
  noToken: { en: "Paste the token, then press Enter.", de: "Bitte fügen Sie den Token ein." },
  badToken: {
    en: "sevDesk does not accept this token.",
    de: "sevDesk nimmt diesen Token nicht an.",
  },
  connected: { en: "Connected to", de: "Verbunden mit" },
  aboutPassword: {
    en: "You approve every change with a password of your choice. Never type it into the chat.",
    de: "Jede Änderung geben Sie mit einem selbst gewählten Passwort frei. Schreiben Sie es nie " +
      "in den Chat.",
  },
  password: { en: "Approval password", de: "Freigabe-Passwort" },
  noPassword: {
    en: "No approval password is set, so only a client with forms can approve a write. Add one " +
      "with --password-file.",
    de: "Ohne Freigabe-Passwort kann nur ein Client mit Formularen Änderungen freigeben. Setzen " +
      "Sie eines mit --password-file.",
  },
  optional: {
    en: "The rest is optional. Enter keeps what is in brackets, and - unsets it.",
    de: "Der Rest ist freiwillig. Die Eingabetaste behält den Wert in Klammern, - löscht ihn.",
  },
  choice: { en: "Your choice", de: "Ihre Wahl" },
  badChoice: { en: "Type one of the numbers.", de: "Geben Sie eine der Nummern ein." },
  notFolder: { en: "is not a folder.", de: "ist kein Ordner." },
  proxyLogin: {
    en: "The proxy's address holds a password, so it is not copied into the client's " +
      "configuration. Set it in the environment in which the client starts.",
    de: "Die Proxy-Adresse enthält ein Passwort und wird nicht in die Konfiguration kopiert. " +
      "Setzen Sie sie in der Umgebung, in der der Client startet.",
  },
  written: { en: "Wrote", de: "Geschrieben:" },
  backup: { en: "The earlier version is in", de: "Die vorige Fassung liegt in" },
  unchanged: { en: "Already up to date:", de: "Bereits aktuell:" },
  untouched: { en: "The file was left untouched.", de: "Die Datei wurde nicht verändert." },
  paste: {
    en: "Add this to your client's MCP configuration:",
    de: "Fügen Sie dies in die MCP-Konfiguration Ihres Clients ein:",
  },
  printed: {
    en: "Nothing was stored or checked. Without --print, setup creates the files named here.",
    de: "Nichts wurde gespeichert oder geprüft. Ohne --print legt setup die genannten Dateien an.",
  },
  next: {
    en: 'Quit the client and start it again, then ask: "Who owes me money?" If it does not ' +
      "answer, run: sevdesk-mcp doctor",
    de: "Beenden Sie den Client, starten Sie ihn neu und fragen Sie: „Wer schuldet mir Geld?“ " +
      "Falls er nicht antwortet: sevdesk-mcp doctor",
  },
} satisfies Record<string, Phrase>;
