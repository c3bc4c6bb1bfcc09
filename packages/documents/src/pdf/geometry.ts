/** A run of text. Measures are in points from the page's top left, and `y` is the baseline. */
export interface Run {
  text: string;
  left: number;
  right: number;
  y: number;
  size: number;
}

/** A drawn line, horizontal or vertical: `at` is its place across, and it runs `from` here `to` there. */
export interface Ruling {
  at: number;
  from: number;
  to: number;
}

export interface Rules {
  horizontal: Ruling[];
  vertical: Ruling[];
}

export interface Page {
  width: number;
  height: number;
  runs: Run[];
  rules: Rules;
}

/** Lines this close are one line: borders are often drawn doubled, or in pieces. */
export const SNAP = 3;

/** Splits items into groups whose positions lie within `reach` of the group's first, in order of position. */
export function cluster<Item>(
  items: Item[],
  position: (item: Item) => number,
  reach: (item: Item) => number,
): Item[][] {
  const groups: Item[][] = [];
  for (const item of items.toSorted((a, b) => position(a) - position(b))) {
    const group = groups.at(-1);
    if (group && position(item) - position(group[0]!) <= reach(item)) group.push(item);
    else groups.push([item]);
  }
  return groups;
}

const SHORTEST_RULE = 6;

/** Makes whole lines of the pieces that they were drawn in. */
export function joinRulings(pieces: Ruling[]): Ruling[] {
  const joined: Ruling[] = [];
  for (const line of cluster(
    pieces,
    ({ at }) => at,
    () => SNAP,
  )) {
    const { at } = line[0]!;
    let open: Ruling | undefined;
    for (const { from, to } of line.sort((a, b) => a.from - b.from)) {
      if (open && from <= open.to + SNAP) open.to = Math.max(open.to, to);
      else joined.push((open = { at, from, to }));
    }
  }
  return joined.filter(({ from, to }) => to - from >= SHORTEST_RULE);
}
