import type { Lessons } from '@bidmine/core/recipe';
import { castVote, verdictOf, type PageLabel, type Subject } from '@bidmine/core/structure';
import { firstRow, rows, type Sql } from '../database.ts';
import { storableJson } from '../notices/storable.ts';
import type { ClaimedPage } from './claim.ts';

export interface Vote {
  label: PageLabel;
  subject: Subject;
  topic: string | null;
}

/**
 * Lets a page vote on its node of the URL tree, the first time that it is fetched. Votes that confirm a settled node
 * are not written, and of two at once one is dropped: the node's row would otherwise be every worker's bottleneck.
 */
export async function voteOnNode(sql: Sql, page: ClaimedPage, { label, subject, topic }: Vote): Promise<void> {
  const before = verdictOf(page.node.votes);
  if (page.label !== null || (before.settled && before.label === label && before.subject === subject)) return;
  const votes = castVote(page.node.votes, { label, subject });
  await rows(
    sql,
    `UPDATE url_nodes SET votes = $3, label = $4,
       topic = coalesce(topic, $5, (SELECT topic FROM lists WHERE page_id = $6))
     WHERE id = $1 AND votes = $2`,
    [page.node.id, page.node.votes, votes, verdictOf(votes).label, topic?.replaceAll('\0', ''), page.parentId],
  );
}

/** Counts whether a list page led to any notice not seen before. */
export async function recordYield(sql: Sql, nodeId: number, fruitful: boolean): Promise<void> {
  await sql.query('UPDATE url_nodes SET fruitful = fruitful + $2, barren = barren + 1 - $2 WHERE id = $1', [
    nodeId,
    Number(fruitful),
  ]);
}

export async function saveLessons(sql: Sql, nodeId: number, lessons: Lessons): Promise<void> {
  await sql.query('UPDATE url_nodes SET lessons = $2 WHERE id = $1', [nodeId, storableJson(lessons)]);
}

export async function yieldOfSite(sql: Sql, siteId: number): Promise<{ fruitful: number; barren: number }> {
  return (await firstRow(
    sql,
    'SELECT sum(fruitful) AS fruitful, sum(barren) AS barren FROM url_nodes WHERE site_id = $1',
    [siteId],
  ))!;
}
