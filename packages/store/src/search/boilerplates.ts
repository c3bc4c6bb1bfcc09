import type { Boilerplate } from '@bidmine/core/search';
import { rows, type Sql } from '../database.ts';

/** By site, for those of these that have any. */
export async function loadBoilerplates(sql: Sql, siteIds: number[]): Promise<Map<number, Boilerplate>> {
  const query = 'SELECT site_id AS id, edition, clauses FROM private.boilerplate WHERE site_id = ANY($1)';
  const found = await rows<Boilerplate & { id: number }>(sql, query, [siteIds]);
  return new Map(found.map(({ id, ...boilerplate }) => [id, boilerplate]));
}
