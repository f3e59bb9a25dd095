/** Invented people, firms and bank details. The same index always gives the same one. */
import { fold } from "../../core/text.ts";
import type { Address } from "../ledger.ts";

const words = (text: string): string[] => text.split(", ");

const STEMS = words(
  "Ahorn, Birken, Dünen, Eichen, Falken, Gold, Heide, Kiesel, Linden, Möwen, Nebel, Quell, " +
    "Reiher, Silber, Tannen, Ulmen, Wiesen, Zeder, Brücken",
);
const ENDINGS = words("hof, werk, tal, feld, stein, bach, grund, höhe, ufer, kamp, hain, tor, au");
const TRADES = words(
  "Logistik, Verlag, Immobilien, Maschinenbau, Reisen, Software, Feinkost, Energie, Medizintechnik, " +
    "Möbel, Beratung, Gartenbau, Textil, Optik, Events, Bau, Pflege",
);
const FORMS = words("GmbH, GmbH, AG, GmbH & Co. KG, UG, GmbH, e.K.");
const FIRST_NAMES = words(
  "Anke, Bernd, Carla, Deniz, Elif, Frank, Greta, Hauke, Ines, Jörg, Katja, Lars, Mirja, Nils, " +
    "Olga, Piet, Runa, Sören, Tilda, Uwe, Vera, Wiebke, Yusuf",
);
const NAME_ENDINGS = words(
  "mann, meier, berger, sen, huber, bauer, inger, hardt, kötter, brink, ke",
);
const CITIES = words("20457 Hamburg, 10115 Berlin, 28195 Bremen, 24103 Kiel, 50667 Köln");

function nth(list: string[], index: number): string {
  return list[index % list.length] ?? "";
}

/** The lists have coprime lengths, so no name repeats among the first 4,199. */
export function firmName(index: number): string {
  return `${nth(STEMS, index)}${nth(ENDINGS, index)} ${nth(TRADES, index)} ${nth(FORMS, index)}`;
}

export function personName(index: number): { firstName: string; lastName: string } {
  const lastName = nth(STEMS, index + 7) + nth(NAME_ENDINGS, index);
  return { firstName: nth(FIRST_NAMES, index), lastName };
}

export function germanAddress(index: number): Partial<Address> {
  const [zip, city] = nth(CITIES, index).split(" ");
  return { street: `${nth(STEMS, 3 * index)}weg ${1 + index % 89}`, zip, city };
}

export function emailOf(name: string, mailbox = "rechnung"): string {
  return `${mailbox}@${fold(name).split(/[^a-z]+/).slice(0, 2).join("-")}.example.com`;
}

/** Valid check digits, at a bank code that no bank has. */
export function ibanOf(account: number): string {
  const digits = `99990000${String(account).padStart(10, "0")}`;
  return `DE${String(98n - BigInt(`${digits}131400`) % 97n).padStart(2, "0")}${digits}`;
}
