import { readWordLists } from '../dictionary/index.ts';
import type { TenderRecord } from '../record.ts';
import { matchesIn } from '../values/text.ts';
import { foldedClauses, type StockTest } from './boilerplate.ts';
import { foldEach, foldForSearch } from './words.ts';

const NUMBER = String.raw`(?:\d{1,3}|[一二三四五六七八九十]{1,3}|[A-Z])`;
const NUMBERING = String.raw`^[\s\d.．、()（）一二三四五六七八九十]{0,10}`;

const FEWEST_DUTIES = 3;

let patterns: ReturnType<typeof compilePatterns> | undefined;

function compilePatterns() {
  const listNamed = readWordLists('search');
  const anyOf = (list: string) => `(?:${listNamed(list).join('|')})`;
  const lot = `(?:${anyOf('lots')}[ -]?${NUMBER}|${anyOf('ordinal')}?${NUMBER}${anyOf('lots')})`;
  return {
    duties: new RegExp(anyOf('duties'), 'g'),
    rules: new RegExp(anyOf('rules')),
    lots: new RegExp(`${NUMBERING}${lot}[ :：-]{0,3}([^\\n\\t，。；:：]{2,40})[。；]?$`, 'gm'),
    labelled: new RegExp(
      `${NUMBERING}${anyOf('qualifiers')}?${anyOf('labels')} ?(?:[:：]\\s?|\\t(?=[^\\t\\n]+$))([^\\n]{2,500})`,
      'gm',
    ),
  };
}

/**
 * What a notice buys, folded: its title and project, its lots and items, and its scope. Lines of the body that name a lot,
 * or are labelled as a scope, count too. A scope's first clause names the thing, however often a site buys it.
 */
export function subjectLinesOf(record: Partial<TenderRecord>, body: string, isStock: StockTest): string[][] {
  const { title, projectName, projectNumber, lots = [], items = [], scope } = record;
  const { lots: lotLines, labelled, duties, rules } = (patterns ??= compilePatterns());
  const isOwn = (clause: string) => !isStock(clause) && !rules.test(clause);
  const withoutDuties = (clause: string) =>
    new Set(clause.match(duties)).size >= FEWEST_DUTIES ? foldForSearch(clause.replace(duties, '、')) : clause;
  const bought = [...lots.map(({ name }) => name), ...items.flatMap(({ name, brand, model }) => [name, brand, model])];
  const inBody = (pattern: RegExp) =>
    matchesIn(body, pattern).flatMap(([line, value = '']) => (foldedClauses(line).some(isOwn) ? value : []));
  return [
    foldEach([title, title?.includes(projectName ?? '') ? null : projectName, projectNumber]),
    foldEach([...bought, ...inBody(lotLines)]),
    [
      ...foldedClauses(scope ?? '').filter((clause, at) => at === 0 || isOwn(clause)),
      ...inBody(labelled).flatMap(foldedClauses).filter(isOwn),
    ].map(withoutDuties),
  ].map((values) => [...new Set(values)]);
}
