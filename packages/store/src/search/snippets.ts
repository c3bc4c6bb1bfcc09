import {
  CLAUSE,
  foldForSearch,
  markedWords,
  MAX_BODY_CHARACTERS,
  snippetOf,
  splitWords,
  stockTest,
  wordPattern,
  type Filter,
} from '@bidmine/core/search';
import { rows, type Sql } from '../database.ts';

interface Texts {
  id: number;
  title: string | null;
  bought: string;
  body: string;
  boilerplate: string | null;
}

const readTexts = (sql: Sql, ids: number[]): Promise<Texts[]> =>
  rows(
    sql,
    `SELECT id, title, left(body, ${MAX_BODY_CHARACTERS}) AS body,
       (SELECT clauses FROM private.boilerplate WHERE site_id = n.site_id) AS boilerplate,
       concat_ws('；', (SELECT string_agg(name, '、' ORDER BY position) FROM lots WHERE notice_id = n.id),
         (SELECT string_agg(concat_ws(' ', name, brand, model), '、' ORDER BY position) FROM items WHERE notice_id = n.id),
         scope) AS bought
     FROM notices n JOIN notice_texts ON notice_id = id WHERE id = ANY($1)`,
    [ids],
  );

/** For each of these notices, the text round the first of the words that one of its attachments has. */
async function passagesInFiles(sql: Sql, ids: number[], words: string[]) {
  if (ids.length === 0) return [];
  return rows<{ id: number; name: string; text: string }>(
    sql,
    `SELECT id, passage.* FROM unnest($1::bigint[]) AS id, LATERAL (
       SELECT coalesce(member, (SELECT link_title FROM pages WHERE pages.id = page_id)) AS name, substr(text, greatest(1, at - 40), 160) AS text
       FROM attachment_texts, unnest($2::text[]) AS word, strpos(text, word) AS at WHERE notice_id = id AND at > 0 LIMIT 1) AS passage`,
    [ids, words],
  );
}

/** What is bought explains a match best, and boilerplate only where nothing else does. */
function bestSnippet({ title, bought, body, boilerplate }: Texts, pattern: RegExp, showsBoilerplate: boolean) {
  const isStock = stockTest(boilerplate ?? '');
  const misleads = (clause: string) => clause.search(pattern) >= 0 && isStock(foldForSearch(clause));
  const inOwn = (text: string) =>
    snippetOf(
      text.replace(CLAUSE, (clause) => (misleads(clause) ? '' : clause)),
      title,
      pattern,
    );
  return inOwn(bought) ?? inOwn(body) ?? (showsBoilerplate ? snippetOf(body, title, pattern) : null);
}

/** By notice, the text that shows why it matches. */
export async function readSnippets(sql: Sql, ids: number[], filter: Filter): Promise<Map<number, string | null>> {
  const pattern = wordPattern(filter);
  if (!pattern) return new Map();
  const texts = await readTexts(sql, ids);
  const showsBoilerplate = filter.in === 'all' || filter.group !== undefined;
  const snippets = new Map(texts.map((each) => [each.id, bestSnippet(each, pattern, showsBoilerplate)]));
  const unexplained = texts.flatMap(({ id, title }) =>
    !snippets.get(id) && (title ?? '').search(pattern) < 0 ? id : [],
  );
  for (const { id, name, text } of await passagesInFiles(sql, unexplained, splitWords(markedWords(filter)))) {
    const snippet = snippetOf(text, null, pattern);
    snippets.set(id, snippet && `[${name}] ${snippet}`);
  }
  return snippets;
}
