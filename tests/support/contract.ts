/** Holds the requests of a test to sevDesk's OpenAPI document and to the listed deviations. */
import { assert } from "./assert.ts";
import { DEVIATIONS } from "./deviations.ts";
import { departures, OPENAPI } from "./openapi.ts";

function covers(places, at) {
  if (typeof places !== "string") return Boolean(places);
  return places.split(" ").some((place) =>
    new RegExp(`^${place.split("*").map(RegExp.escape).join(".*")}$`).test(at)
  );
}

/** What is wrong with `requests` and not excused, each once. */
export function breaches(requests, document = OPENAPI) {
  const found = new Map(
    requests.flatMap((request) => departures(document, request)).map((departure) => [
      `${departure.route}: ${departure.problem} ${departure.at}`.trim(),
      departure,
    ]),
  );
  return [...found].filter(([, { route, problem, at }]) =>
    !DEVIATIONS.some((deviation) => deviation.routes.test(route) && covers(deviation[problem], at))
  ).map(([line]) => line);
}

/** Does nothing unless `OPENAPI_FILE` is set. */
export function assertContract(requests) {
  const lines = OPENAPI ? breaches(requests) : [];
  assert.ok(
    lines.length === 0,
    "These requests do not fit sevDesk's OpenAPI document. Correct them, or explain them in " +
      `tests/support/deviations.ts:\n${lines.join("\n")}`,
  );
}
