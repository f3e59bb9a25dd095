export const HOUR = 3_600_000;

/** A clock that stands still until a test moves it. Pass `now` to a session. */
export function clockAt(time) {
  let ms = typeof time === "number" ? time : Date.parse(time);
  return { now: () => ms, advance: (by) => void (ms += by) };
}
