export const shareOf = <T>(items: T[], test: (item: T) => unknown): number => items.filter(test).length / items.length;

export const sumOf = <T>(items: T[], measure: (item: T) => number): number =>
  items.reduce((sum, item) => sum + measure(item), 0);

export function groupBy<T>(items: T[], keyOf: (item: T) => unknown): T[][] {
  const groups = new Map<unknown, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}
