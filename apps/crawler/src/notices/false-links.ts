import { mayRewriteLinks } from '@bidmine/core/recipe';
import { analysePage } from '@bidmine/core/structure';
import { areRowsFailing, PRIORITY, putOffRows, setBack } from '@bidmine/store/frontier';
import { askForLearning, readList, type List } from '@bidmine/store/lists';
import { raiseWarning } from '@bidmine/store/sites';
import { LRUCache } from 'lru-cache';
import { NoBrowserError } from '../browser/errors.ts';
import { tryFetch } from '../browser/learn/try-fetch.ts';
import { changeFrontier, type Visit } from '../visit/visit.ts';

/** One or two dead links in a row are normal. */
const FAILURES_TO_DOUBT = 3;

/** By list: whether its links proved false. */
const findings = new LRUCache<number, Promise<boolean>>({ max: 10_000, ttl: 6 * 3_600_000 });

/** Presses a row, if the list has scripts that could send the press elsewhere. */
async function areLinksFalse(visit: Visit, list: List): Promise<boolean> {
  const { page, browser, deployment } = visit;
  const reply = await tryFetch(visit, { url: list.url });
  if (!reply || !mayRewriteLinks(reply)) return false;
  const links = analysePage(reply, { expected: 'list' }).rows.flatMap(({ url }) => url ?? []);
  try {
    return await browser.leadsElsewhere(list.url, links, visit);
  } catch (error) {
    if (!(error instanceof NoBrowserError)) throw error;
    const message = `the links of ${list.url} give no notices, and a click may lead elsewhere. ${error.message}`;
    await raiseWarning(deployment.pool, page.site.id, { kind: 'browser', subject: page.site.host, message });
    return false;
  }
}

function findingOn(visit: Visit, list: List): Promise<boolean> {
  const finding = findings.get(list.id) ?? areLinksFalse(visit, list);
  findings.set(list.id, finding, { noUpdateTTL: true });
  return finding.catch((error: unknown) => {
    findings.delete(list.id);
    throw error;
  });
}

/**
 * For a link that gave no notice. If a handler sends a plain list's clicks elsewhere, the list is learnt, and its links
 * wait to be replaced. True if this one has been put off or replaced.
 */
export async function awaitsTrueLink(visit: Visit): Promise<boolean> {
  const { page, deployment } = visit;
  const { pool } = deployment;
  if (page.fingerprint || page.parentId === null) return false;
  const list = await readList(pool, page.parentId);
  if (!list || list.recipe || list.kind === 'home') return false;
  const isLearnt = list.kind === 'source';
  if (page.priority >= PRIORITY.aside && (isLearnt || findings.has(list.id) || page.depth > 0)) return false;
  if (!isLearnt) {
    const isDoubtful = findings.has(list.id) || (await areRowsFailing(pool, page, FAILURES_TO_DOUBT));
    if (!isDoubtful || !(await findingOn(visit, list))) return false;
  }
  await changeFrontier(visit, async (sql) => {
    if (!isLearnt) await askForLearning(sql, page.site.id, list);
    await putOffRows(sql, list.id);
    const priority = PRIORITY.aside;
    await setBack(sql, page, { state: 'pending', reason: null, dueAt: new Date(), blameless: true, priority });
  });
  return true;
}
