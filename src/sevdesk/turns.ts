/**
 * Long answers are parsed one per turn of the event loop. Parsed in one go, they would keep the
 * requests that are to follow them from leaving.
 */

let last = Promise.resolve();
let waiting = 0;

export function nextTurn(): Promise<void> {
  return new Promise((resolve) => setImmediate(resolve));
}

/** A request takes a few turns to get from `fetch` onto the wire. */
const TURNS_BETWEEN = 4;

/** Resolves in a turn that no other caller gets. */
export function ownTurn(): Promise<void> {
  waiting++;
  return last = last.then(async () => {
    for (let turn = 0; turn < TURNS_BETWEEN; turn++) await nextTurn();
    waiting--;
  });
}

/** How many answers have arrived and wait to be parsed. */
export function waitingTurns(): number {
  return waiting;
}
