import { hostOf } from '@bidmine/core/site-address';
import { requestKey } from '@bidmine/core/structure';
import { likenessOf, partsOfTitle, type Described, type ListedNotice } from '@bidmine/core/subscription';
import { daySql } from '../china-time.ts';
import { rows, type Sql } from '../database.ts';
import { noticesWithPhrases } from '../search/titled.ts';

export interface RowMatch {
  status: 'stored' | 'unsure' | 'missing';
  /** The notice that it is, or may be. For a missing row, another notice of its project. */
  notice: { id: number; title: string; url: string } | null;
}

/** A shorter piece of a name is in too many titles. */
const SHORTEST_PIECE = 5;

const DESCRIBED = `n.id, n.url, coalesce(n.title, n.project_name, '') AS title, n.project_number AS number, n.buyer,
  n.notice_type AS type, ${daySql('n.published_at')} AS day`;

type Stored = Described & { id: number; url: string };

/** Either half finds a title that has been changed in the other. */
function phrasesOf({ title, number }: ListedNotice): string[] {
  const { name } = partsOfTitle(title);
  const middle = Math.floor(name.length / 2);
  const halves = middle >= SHORTEST_PIECE ? [name.slice(0, middle), name.slice(middle)] : [];
  return [name, ...halves, ...(number && number.length >= SHORTEST_PIECE ? [number] : [])];
}

export async function matchRow(sql: Sql, listed: ListedNotice, hasOldRows: boolean): Promise<RowMatch> {
  const matchOf = (status: RowMatch['status'], { id, title, url }: Stored) => ({ status, notice: { id, title, url } });
  const [linked] = await rows<Stored>(
    sql,
    `SELECT ${DESCRIBED} FROM sites s, LATERAL (SELECT id FROM pages WHERE site_id = s.id AND key = ANY($1) OFFSET 0) p
     JOIN notices n ON n.page_id = p.id WHERE s.host = ANY($2) LIMIT 1`,
    [listed.links.map(({ url }) => requestKey({ url })), listed.links.map(({ url }) => hostOf(url))],
  );
  if (linked) return matchOf('stored', linked);

  const candidates = await rows<Stored>(
    sql,
    `SELECT ${DESCRIBED} FROM unnest($1::bigint[]) WITH ORDINALITY AS found (id, place) JOIN notices n USING (id) ORDER BY place`,
    [await noticesWithPhrases(sql, phrasesOf(listed), listed.day, hasOldRows)],
  );
  const likenesses = candidates.map((stored) => likenessOf(listed, stored));
  for (const [likeness, status] of [
    ['same', 'stored'],
    ['similar', 'unsure'],
    ['related', 'missing'],
  ] as const) {
    const best = candidates[likenesses.indexOf(likeness)];
    if (best) return matchOf(status, best);
  }
  return { status: 'missing', notice: null };
}
