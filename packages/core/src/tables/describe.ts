import type { Cell, Table, TableRecord } from './types.ts';

const nameOf = ({ text }: Cell) => text.replaceAll('\n', '').replace(/\s?[:：]$/, '');

/** A record as names and texts. Nested names are joined by `/`, and a name that repeats is numbered. */
function plainRecord({ fields }: TableRecord): Record<string, string> {
  const values = new Map<string, string>();
  const uses = new Map<string, number>();
  const keys = new Map<Cell | undefined, string>();
  for (const { path, cell } of fields) {
    const owner = path.at(-1);
    let key = keys.get(owner);
    if (key === undefined) {
      const name = path.map(nameOf).join('/');
      const use = (uses.get(name) ?? 0) + 1;
      uses.set(name, use);
      keys.set(owner, (key = use > 1 ? `${name} (${use})` : name));
    }
    const earlier = values.get(key);
    values.set(key, earlier && cell.text ? `${earlier}\n${cell.text}` : earlier || cell.text);
  }
  return Object.fromEntries(values);
}

/** A table as plain data, in the form that `bidmine tables` prints. */
export function describeTable({ topic, cells, records }: Table) {
  return {
    topic,
    cells: cells.map(({ row, col, rowspan, colspan, kind, text, role }) => ({
      row,
      col,
      rowspan,
      colspan,
      kind,
      text,
      role,
    })),
    records: records.map(plainRecord),
  };
}
