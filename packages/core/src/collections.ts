export const shareOf = <T>(values: T[], test: (value: T) => unknown): number =>
  values.filter(test).length / values.length;

export const sumOf = <T>(values: T[], measure: (value: T) => number): number =>
  values.reduce((sum, value) => sum + measure(value), 0);

export function groupBy<T>(values: T[], keyOf: (value: T) => unknown): T[][] {
  const groups = new Map<unknown, T[]>();
  for (const value of values) {
    const key = keyOf(value);
    if (!groups.get(key)?.push(value)) groups.set(key, [value]);
  }
  return [...groups.values()];
}

export const meanOf = <T>(values: T[], measure: (value: T) => number): number =>
  sumOf(values, measure) / (values.length || 1);

/** Splits values into runs of neighbours with the same key. */
export function runsOf<T>(values: T[], keyOf: (value: T) => unknown): T[][] {
  const runs: T[][] = [];
  let key: unknown;
  for (const value of values) {
    const next = keyOf(value);
    if (runs.length > 0 && next === key) runs.at(-1)!.push(value);
    else runs.push([value]);
    key = next;
  }
  return runs;
}

/** The index of the first of these ascending values whose key is at least `least`. */
export function firstAtLeast<T>(values: T[], least: number, keyOf: (value: T) => number): number {
  let [low, high] = [0, values.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (keyOf(values[middle]!) < least) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Wraps `compute` so that it runs once for each object, which must not change afterwards. */
export function onceEach<Of extends object, Result>(compute: (of: Of) => Result): (of: Of) => Result {
  const known = new WeakMap<Of, Result>();
  return (of) => known.get(of) ?? known.set(of, compute(of)).get(of)!;
}
