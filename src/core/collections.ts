export function addTo<K, V>(index: Map<K, V[]>, key: K, value: V): void {
  const bucket = index.get(key);
  if (bucket) bucket.push(value);
  else index.set(key, [value]);
}

/** The middle value; of two, the higher. */
export function median(values: readonly number[]): number | undefined {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** A comparison for `sort`, by a key that sorts as text. */
export function byKey<T>(key: (row: T) => string): (a: T, b: T) => number {
  return (a, b) => key(a) < key(b) ? -1 : Number(key(a) > key(b));
}

/** Each row with the one after it. */
export function neighbours<T>(rows: readonly T[]): [T, T][] {
  return rows.flatMap((row, index): [T, T][] => {
    const next = rows[index + 1];
    return next === undefined ? [] : [[row, next]];
  });
}
