import { Buffer } from "node:buffer";
import { assert } from "../../tests/support/assert.ts";
import { decodeText } from "./text.ts";

const utf16 = (text) => Buffer.from(text, "utf16le");
const WRITERS = {
  "UTF-8": (text) => Buffer.from(text),
  "UTF-8 with BOM": (text) => Buffer.from(`\ufeff${text}`),
  "Windows-1252": (text) => Buffer.from(text.replaceAll("€", "\x80"), "latin1"),
  "UTF-16LE with BOM": (text) => utf16(`\ufeff${text}`),
  "UTF-16BE with BOM": (text) => utf16(`\ufeff${text}`).swap16(),
};

const HEAD = "Buchungstag;Name;Verwendungszweck;Betrag\n";
const PLAIN = "02.12.2026;Stadtwerke Bremen;Rechnung der Lieferung und die Kosten;-80,00\n";

Deno.test("one umlaut is enough in every encoding, wherever it stands", () => {
  const texts = [
    ...["Müller", "MÜLLER", "Straße", "Café", "5 €", "Meier"]
      .map((name) => `${HEAD}01.12.2026;${name};Miete;-5,00\n${PLAIN}`),
    `${HEAD}${PLAIN.repeat(5000)}03.12.2026;Müller;Miete;-5,00\n`,
    ":20:089414086000001\n:25:50880050/0194787400888\n:28C:00004/00001\n".repeat(20),
  ];
  for (const [encoding, write] of Object.entries(WRITERS)) {
    for (const text of texts) {
      assert.ok(
        decodeText(new Uint8Array(write(text))) === text,
        `${encoding}: ${text.slice(-99)}`,
      );
    }
  }
});

Deno.test("UTF-16 without a BOM is recognized", () => {
  const text = `${HEAD}01.12.2026;Müller;Miete;-5,00\n`;
  assert.equal(decodeText(new Uint8Array(utf16(text))), text);
});
