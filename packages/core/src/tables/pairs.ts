import type { Clues } from './syntax.ts';
import type { Cell, Role } from './types.ts';

export interface Pairing {
  score: number;
  roles: Role[];
}

const COST = { leadingValue: 2.5, trailingAttribute: 3, secondAttribute: 2, secondValue: 1.2, emptyAttribute: 4 };

/** The best way to read a run of cells as attributes that alternate with their values. */
export function pairUp(cells: Cell[], clues: Clues): Pairing {
  let [asAttribute, asValue] = [-Infinity, -Infinity];
  const before: Record<Role, Role>[] = [];
  cells.forEach((cell, index) => {
    const previous = cells[index - 1];
    // A cell that spans more rows than its neighbour heads a group of pairs.
    const grouped = previous && previous.rowspan > cell.rowspan;
    const afterAttribute = previous ? asAttribute - (grouped ? 0 : COST.secondAttribute) : 0;
    const afterValue = previous ? asValue - (cell.text ? COST.secondValue : 0) : -COST.leadingValue;
    before.push({
      attribute: afterAttribute > asValue ? 'attribute' : 'value',
      value: asAttribute >= afterValue ? 'attribute' : 'value',
    });
    const { lean } = clues(cell);
    [asAttribute, asValue] = [
      Math.max(afterAttribute, asValue) + (cell.text ? lean : -COST.emptyAttribute),
      Math.max(asAttribute, afterValue) - lean,
    ];
  });
  asAttribute -= COST.trailingAttribute;
  let role: Role = asAttribute > asValue ? 'attribute' : 'value';
  const roles: Role[] = [];
  for (const step of before.toReversed()) {
    roles.push(role);
    role = step[role];
  }
  return { score: Math.max(asAttribute, asValue), roles: roles.reverse() };
}
