import {
  analysePage,
  changedSession,
  mayCarrySession,
  requestKey,
  sharedSessionId,
  type PageAnalysis,
  type SessionSlot,
} from '@bidmine/core/structure';
import { namesakes, noteSession, readAddressing, renewAddresses } from '@bidmine/store/recognition';
import { isSiteHost } from '../scope.ts';
import { changeFrontier, requestOf, type Visit } from '../visit/visit.ts';

interface Anchor {
  text: string;
  url: string;
}

const anchorsOf = ({ page }: Visit, { links, rows }: Pick<PageAnalysis, 'links' | 'rows'>): Anchor[] =>
  [...links, ...rows.flatMap(({ title, url }) => (url ? [{ text: title, url }] : []))].filter(({ url }) =>
    isSiteHost(page.site, url),
  );

const pairsOf = (before: Anchor[], now: Anchor[]) =>
  before.flatMap((old) =>
    now.flatMap(({ text, url }): [string, string][] => (text === old.text ? [[old.url, url]] : [])),
  );

/** Only a change between two readings of one page tells a session id from the fixed id of a site or a section. */
async function findSession(visit: Visit, anchors: Anchor[]): Promise<SessionSlot | null> {
  const { page, deployment } = visit;
  const urls = anchors.map(({ url }) => url);
  if (page.label !== null) {
    const known = await namesakes(deployment.pool, page.site.id, [...new Set(anchors.map(({ text }) => text))]);
    const own = known.filter(({ parentId }) => parentId === page.id).map(({ title, url }) => ({ text: title, url }));
    const changed = changedSession(pairsOf(own.toReversed(), anchors), urls, 2);
    if (changed) return changed;
  }
  // A site may give every reply an id of its own, so that a page links to itself by another.
  const suspected =
    page.label === null && changedSession(pairsOf([{ text: page.title ?? '', url: page.url }], anchors), urls, 1);
  if (!suspected) return null;
  const again = anchorsOf(visit, analysePage(await visit.fetch(requestOf(page))));
  return changedSession(pairsOf(again, anchors), urls, 2)?.lead === suspected.lead ? suspected : null;
}

/** Gives the links and rows that carry a session id the keys that they had with the site's first one. */
export async function seePastSession<Page extends Pick<PageAnalysis, 'links' | 'rows'>>(
  visit: Visit,
  analysis: Page,
): Promise<Page> {
  const { page, deployment } = visit;
  const anchors = anchorsOf(visit, analysis);
  const urls = anchors.map(({ url }) => url);
  if (!mayCarrySession(urls)) return analysis;
  let { session } = await readAddressing(deployment.pool, page.site.id);
  const found = !session && (await findSession(visit, anchors));
  if (found) session = await noteSession(deployment.pool, page.site.id, found);
  const id = session && sharedSessionId(urls, session.lead);
  if (!session || !id) return analysis;

  const { id: firstId } = session;
  const keyed = <Linked extends { url: string | null; key?: string }>(linked: Linked): Linked =>
    linked.url?.includes(id) ? { ...linked, key: requestKey({ url: linked.url.replaceAll(id, firstId) }) } : linked;
  const [links, rows] = [analysis.links.map(keyed), analysis.rows.map(keyed)];
  const renewed = [...rows, ...links.filter(({ kind }) => kind !== 'entry')].flatMap(({ key, ...rest }) =>
    key ? [{ ...rest, key }] : [],
  );
  await changeFrontier(visit, (sql) => renewAddresses(sql, page.site.id, page.id, renewed));
  return { ...analysis, links, rows };
}
