import { readAll } from "../sevdesk/lists.ts";
import { PARTS } from "../sevdesk/resources.ts";
import type { Part } from "../sevdesk/wire/part.ts";
import { type Books, once } from "./books.ts";
import { bestMatches, onlyMatch } from "./resolve.ts";

export function readParts(books: Books): Promise<Part[]> {
  return once(books, "parts", () => readAll(books.api, PARTS));
}

export async function findPart(books: Books, said: string): Promise<Part> {
  return onlyMatch(bestMatches(await readParts(books), said, (part) => [part.name, part.number]), {
    what: "part",
    said,
    describe: ({ id, name, number }) => `${name} (id ${id}, no. ${number})`,
    lookup: "sevdesk_part_list",
  });
}
