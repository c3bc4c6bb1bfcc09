import { soughtIn, wordGroupsOf, type WordFilter, type WordGroup } from '@bidmine/core/search';
import type { Bind } from './bind.ts';

// Conditions on a row `s` of private.notice_search, whose lines document.ts describes.

const line = (column: string, number: number) => `split_part(s.${column}, E'\\n', ${number})`;
const lines = (...numbers: number[]) => `concat_ws(E'\\n', ${numbers.map((at) => line('text', at)).join()})`;

/** The fields that lie in the row itself, and so are quick to check. They are null in an earlier release's row. */
const IN_ROW: Partial<Record<WordGroup['field'], string>> = {
  subject: 's.subject',
  title: line('subject', 1),
  items: line('subject', 2),
  scope: line('subject', 3),
  buyer: line('parties', 1),
  supplier: line('parties', 2),
  agency: line('parties', 3),
};

export const readsText = (filter: WordFilter): boolean => wordGroupsOf(filter).some(({ field }) => !IN_ROW[field]);

/**
 * A word somewhere in an attachment excludes no notice. A watch passes over the chapters that every tender document
 * has, or a word such as 保险 would match them all.
 */
function textOf({ field, mode }: WordGroup, isWatch: boolean): string {
  const page = mode === 'none' ? [1, 2, 3] : [1, 2, 3, 4];
  if (field === 'all') return mode === 'none' || isWatch ? lines(...page, 6) : 's.text';
  if (field === 'text') return lines(...page);
  const own = IN_ROW[field] ?? line('text', field === 'qualifications' ? 7 : 8);
  const ofEarlierRelease = field === 'buyer' ? lines(1) : field === 'supplier' ? lines(2) : lines(...page);
  return `CASE WHEN s.subject IS NULL THEN ${ofEarlierRelease} ELSE ${own} END`;
}

function holds({ mode, words }: WordGroup, text: string, bind: Bind): string {
  const found = words.map((word) => `strpos(${text}, ${bind(word)}) > 0`);
  return `${mode === 'none' ? 'NOT ' : ''}(${found.join(mode === 'all' ? ' AND ' : ' OR ')})`;
}

const hasSought = (filter: WordFilter, text: string, bind: Bind): string =>
  `(${
    soughtIn(filter, 'subject')
      .map((group) => holds(group, text, bind))
      .join(' AND ') || 'true'
  })`;

export const subjectHasSought = (filter: WordFilter, bind: Bind): string => hasSought(filter, 's.subject', bind);

/** 消防 in 消防大队食堂外包 is only who buys. */
export const titleHasSought = (filter: WordFilter, bind: Bind): string =>
  hasSought(filter, `replace(replace(${IN_ROW.title}, ${IN_ROW.buyer}, ' '), ${IN_ROW.agency}, ' ')`, bind);

/** What a match must pass, as far as the row itself can tell. */
export function quickConditions(filter: WordFilter, bind: Bind): string[] {
  const conditions = wordGroupsOf(filter).flatMap((group) => {
    const isWider = group.field === 'text' || group.field === 'all';
    const text = IN_ROW[isWider && group.mode === 'none' ? 'subject' : group.field];
    return text ? `(${holds(group, text, bind)}) IS NOT FALSE` : [];
  });
  return filter.in === 'further' ? [...conditions, `${subjectHasSought(filter, bind)} IS FALSE`] : conditions;
}

/** The filter's words as a condition on `notices n`, if it has any. */
export function wordConditions(filter: WordFilter, bind: Bind, isWatch: boolean): string[] {
  const groups = wordGroupsOf(filter);
  const texts = [...new Set(groups.map((group) => textOf(group, isWatch)))];
  const conditions = groups.map((group) => holds(group, `text${texts.indexOf(textOf(group, isWatch))}`, bind));
  if (filter.in === 'further') conditions.push(`${subjectHasSought(filter, bind)} IS FALSE`);
  if (conditions.length === 0) return [];
  // Concatenating fetches the stored text once, and OFFSET 0 cuts each part of it once, where each word would do so again.
  const row = `SELECT subject, parties, ${readsText(filter) ? `text || ''` : 'text'} AS text
    FROM private.notice_search WHERE notice_id = n.id OFFSET 0`;
  const parts = ['subject', ...texts.map((text, at) => `${text} AS text${at}`)];
  return [`(SELECT ${conditions.join(' AND ')} FROM (SELECT ${parts.join()} FROM (${row}) AS s OFFSET 0) AS s)`];
}
