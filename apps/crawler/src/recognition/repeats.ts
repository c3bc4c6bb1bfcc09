import { addressShape, isSameNotice } from '@bidmine/core/structure';
import type { Sql } from '@bidmine/store/database';
import {
  finishPage,
  saveSnapshot,
  saveUsualSnapshot,
  type ClaimedPage,
  type NewSnapshot,
} from '@bidmine/store/frontier';
import { markRepeat, namesakes, noteRenumbering, readAddressing, snapshotOfPage } from '@bidmine/store/recognition';
import { changeFrontier, type Visit } from '../visit/visit.ts';
import { listRenumbers } from './proof.ts';

const LONG_TOKEN = /[\w%-]{16}/;

async function pagesAlike(sql: Sql, page: ClaimedPage, { headline }: NewSnapshot) {
  if (page.fingerprint !== null || !page.title) return [];
  const named = await namesakes(sql, page.site.id, [page.title, headline ?? page.title]);
  return named.filter(({ id, day }) => id !== page.id && (!day || !page.date || page.date.startsWith(day)));
}

/** A stored notice with a page's title, date and content. It is sure unless the site may have posted the notice twice. */
async function findOriginal(sql: Sql, page: ClaimedPage, snapshot: NewSnapshot) {
  const { renumbersRows } = await readAddressing(sql, page.site.id);
  const { encoding } = page.site.settings;
  const hasToken = LONG_TOKEN.test(`${page.url} ${page.request?.url} ${page.request?.body}`);
  for (const { id, parentId, url, fingerprint } of await pagesAlike(sql, page, snapshot)) {
    const mayBeOne = renumbersRows || (hasToken && addressShape(url) === addressShape(page.url));
    const stored = mayBeOne && fingerprint === snapshot.fingerprint && (await snapshotOfPage(sql, id));
    if (stored && isSameNotice(snapshot, { ...stored, encoding })) return { id, parentId, isSure: renumbersRows };
  }
  return undefined;
}

/** Keeps a notice's bytes, unless they are a stored notice's under an address that has changed. */
export async function saveUnlessRepeat(visit: Visit, snapshot: NewSnapshot): Promise<void> {
  const { page, deployment } = visit;
  const { pool } = deployment;
  if (await saveUsualSnapshot(pool, page, snapshot)) return;
  if ((await pagesAlike(pool, page, snapshot)).length === 0) return saveSnapshot(pool, page, snapshot);
  // Under the site's lock, since the other page may be under way at this moment.
  const original = await changeFrontier(visit, async (sql) => {
    const found = await findOriginal(sql, page, snapshot);
    if (!found) await saveSnapshot(sql, page, snapshot);
    return found;
  });
  if (!original) return;
  if (!original.isSure) {
    if (!(await listRenumbers(visit, original.parentId))) return saveSnapshot(pool, page, snapshot);
    await noteRenumbering(pool, page.site.id);
  }
  await changeFrontier(visit, async (sql) => {
    await markRepeat(sql, page.id, original.id);
    await finishPage(sql, page, { label: 'detail', note: 'stored under another address' });
  });
}
