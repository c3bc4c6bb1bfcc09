import { hasOtherTitle, reusesAddresses, type Row } from '@bidmine/core/structure';
import { noteRenumbering, readAddressing, rowsShownBefore } from '@bidmine/store/recognition';
import { keyByTitle, leadsSomewhere, rowKey } from '../lists/take-rows.ts';
import type { Visit } from '../visit/visit.ts';

/** Gives a key of its own to each row whose address was another notice's, so that it does not pass for that one. */
export async function apartFromFormerTenants({ page, deployment }: Visit, listId: number, rows: Row[]): Promise<Row[]> {
  const { pool } = deployment;
  const linked = rows.filter(leadsSomewhere);
  const shown = await rowsShownBefore(pool, page.site.id, listId, linked.map(rowKey));
  const byKey = new Map(shown.map((before) => [before.key, before]));
  const known = linked.flatMap((row) => {
    const before = byKey.get(rowKey(row));
    return before ? { row, before, now: { title: row.title, day: row.date?.slice(0, 10) ?? null } } : [];
  });
  const changed = new Set(known.filter(hasOtherTitle).map(({ row }) => row));
  if (changed.size === 0) return rows;
  if (reusesAddresses(known)) await noteRenumbering(pool, page.site.id);
  else if (!(await readAddressing(pool, page.site.id)).renumbersRows) return rows;
  const ownKey = ({ url, request, title, date }: Row) =>
    keyByTitle(url ?? request!.url, title, date?.slice(0, 10) ?? null);
  return rows.map((row) => (changed.has(row) ? { ...row, key: ownKey(row) } : row));
}
