import {
  formerAddresses,
  keysByPlace,
  placesOf,
  requestKey,
  type KnownPlace,
  type Link,
  type Row,
} from '@bidmine/core/structure';
import { adoptFormerAddresses, type Walk } from '@bidmine/store/frontier';
import {
  knownPlaces,
  looksOfKeys,
  namesakes,
  noteRenumbering,
  originalKeys,
  readAddressing,
  renewAddresses,
  savePlaces,
} from '@bidmine/store/recognition';
import { leadsSomewhere, rowKey } from '../lists/take-rows.ts';
import { changeFrontier, type Seen, type Visit } from '../visit/visit.ts';
import { provesRenumbering } from './proof.ts';
import { apartFromFormerTenants } from './reused-addresses.ts';
import { seePastSession } from './sessions.ts';

const MOST_PINNED_ROWS = 3;

async function isRenumbering(visit: Visit, listId: number, unknown: Row[], knownKeys: string[]): Promise<boolean> {
  const { page, deployment } = visit;
  if ((await readAddressing(deployment.pool, page.site.id)).renumbersRows) return true;
  const isProved = await provesRenumbering(visit, listId, unknown, knownKeys);
  if (isProved) await noteRenumbering(deployment.pool, page.site.id);
  return isProved;
}

async function earlierLooks({ page, deployment }: Visit, walk: Walk | null) {
  const lastKey = walk?.previousKeys?.at(-1);
  if (!lastKey) return undefined;
  const [last, ...top] = await looksOfKeys(deployment.pool, page.site.id, [
    lastKey,
    ...(walk?.firstKeys ?? []).slice(0, MOST_PINNED_ROWS),
  ]);
  return { last, top };
}

const hasTwins = (look: string, known: KnownPlace[]): boolean =>
  new Set(known.filter((place) => place.look === look).map(({ key }) => key)).size > 1;

/**
 * Gives each row of a list's page the key of its notice, where that was stored under another address. A row in doubt
 * keeps its own: it is fetched, and its content decides.
 */
export async function recogniseRows(visit: Visit, shown: Row[], walk = visit.page.walk): Promise<Row[]> {
  const { pool } = visit.deployment;
  const { site } = visit.page;
  const listId = walk?.listId ?? visit.page.id;
  if (!shown.some(leadsSomewhere)) return shown;
  const all = await apartFromFormerTenants(visit, listId, shown);
  const rows = all.filter(leadsSomewhere);
  const stored = await originalKeys(pool, site.id, rows.map(rowKey));
  const keys = rows.map((row) => stored.get(rowKey(row)));
  const unknown = rows.filter((_, index) => !keys[index]);
  const withKeys = () => all.map((row) => ({ ...row, key: keys[rows.indexOf(row)] ?? row.key }));
  if (unknown.length === 0) return withKeys();
  const places = placesOf(rows, await earlierLooks(visit, walk));

  if (await isRenumbering(visit, listId, unknown, [...stored.values()])) {
    const known = await knownPlaces(
      pool,
      site.id,
      places.map(({ look }) => look),
    );
    const renewed: (Row & { key: string })[] = [];
    for (const [index, key] of keysByPlace(places, known).entries()) {
      // Twins may change places unseen, so a review fetches them, and neither is ever given the other's address.
      const isTwin = hasTwins(places[index]!.look, known);
      if (!key || keys[index] || keys.includes(key) || (isTwin && (walk?.kind === 'review' || walk?.alsoReviews)))
        continue;
      keys[index] = key;
      if (!isTwin) renewed.push({ ...rows[index]!, key });
    }
    await changeFrontier(visit, (sql) => renewAddresses(sql, site.id, listId, renewed));
  }

  const standing = places.flatMap(({ look, above, below }, index) =>
    [above, below].flatMap((place) => (place ? [{ look, place, key: keys[index] ?? rowKey(rows[index]!) }] : [])),
  );
  await savePlaces(pool, site.id, standing);
  return withKeys();
}

/** Where addresses change, a sidebar or home page would lead to the same notices anew at each reading. */
async function withoutKnownNotices({ page, deployment }: Visit, links: Link[]): Promise<Link[]> {
  const titles = links.filter(({ kind }) => kind === 'entry').map(({ text }) => text);
  if (titles.length === 0 || !(await readAddressing(deployment.pool, page.site.id)).renumbersRows) return links;
  const known = await namesakes(deployment.pool, page.site.id, titles);
  const isKnown = ({ text, date }: Link) =>
    known.some(({ title, day }) => title === text && (!date || !day || date.startsWith(day)));
  return links.filter((link) => link.kind !== 'entry' || !isKnown(link));
}

/** A home or list page whose links and rows are known for what they are, whatever their addresses have become. */
export async function recognisePage(visit: Visit, { response, analysis }: Seen): Promise<Seen> {
  // An address that has only been put right must not pass for a new session's.
  const urls = [...analysis.rows, ...analysis.links].flatMap(({ url }) =>
    url && formerAddresses(url).length > 0 ? url : [],
  );
  const mended = urls.map((url) => ({ key: requestKey({ url }), url }));
  if (mended.length > 0) await changeFrontier(visit, (sql) => adoptFormerAddresses(sql, visit.page.site.id, mended));
  const settled = await seePastSession(visit, analysis);
  const rows = await recogniseRows(visit, settled.rows);
  return { response, analysis: { ...settled, rows, links: await withoutKnownNotices(visit, settled.links) } };
}
