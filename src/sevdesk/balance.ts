import type { Day } from "../core/day.ts";
import type { Cents } from "../core/money.ts";
import type { Api } from "./request.ts";
import * as wire from "./wire/values.ts";

/** The sum of an account's lines through the end of `day`. */
export async function readBalance(api: Api, accountId: string, day: Day): Promise<Cents> {
  const path = `/CheckAccount/${accountId}/getBalanceAtDate`;
  return wire.parseWire(wire.cents, (await api.get(path, { date: day })).objects, path);
}
