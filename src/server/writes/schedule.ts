import PQueue from "p-queue";

/** Works through `items` side by side, but in order wherever two of them share a record. */
export async function inRecordOrder<Item>(
  items: readonly Item[],
  recordsOf: (item: Item) => readonly string[],
  concurrency: number,
  work: (item: Item) => Promise<void>,
): Promise<void> {
  const queue = new PQueue({ concurrency });
  const last = new Map<string, Promise<void>>();
  const turns = items.map((item) => {
    const records = recordsOf(item);
    const turn = Promise.all(records.map((record) => last.get(record)))
      .then(() => queue.add(() => work(item)));
    for (const record of records) last.set(record, turn);
    return turn;
  });
  // The caller holds the company's lock, which must outlast every item even if one throws.
  await Promise.allSettled(turns);
  await Promise.all(turns);
}
