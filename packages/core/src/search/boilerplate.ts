import { foldForSearch } from './words.ts';

/** What a site repeats from project to project. */
export interface Boilerplate {
  /** It goes up when the clauses change. */
  edition: number;
  /** Folded, one a line. */
  clauses: string;
}

export const CLAUSE = /[^\n\t。；;，！？]+/g;

/** A shorter one may be a thing bought, or part of a number. */
const LONG_ENOUGH = /(?:\p{Script=Han}\P{Script=Han}*){5}/u;
export const FEWEST_PROJECTS = 8;
/** A portal has many templates, each in a few of its notices. A short clause may be shared by chance. */
const SHARE_TO_JOIN = { short: 0.2, long: 0.05 };
const LONG_CLAUSE = 15;
const MOST_CLAUSES = 1000;

export const foldedClauses = (text: string): string[] => (text.match(CLAUSE) ?? []).map(foldForSearch).filter(Boolean);

export const clauseSet = (clauses = ''): Set<string> => new Set(clauses.split('\n').filter(Boolean));

/** The same clause is third in one notice and fourth in the next. */
const unnumbered = (clause: string) => clause.replace(/^(?: \d{1,2})+ /, '');

/** Whether a folded clause is boilerplate. */
export type StockTest = (clause: string) => boolean;

let latest = { clauses: '', known: new Set<string>() };

export function stockTest(clauses = ''): StockTest {
  if (clauses !== latest.clauses) latest = { clauses, known: clauseSet(clauses) };
  const { known } = latest;
  return (clause) => known.has(unnumbered(clause));
}

/** The clauses that many of these bodies share. Each body is of another project. */
export function learnClauses(bodies: string[], known = new Set<string>()): string[] {
  const counts = new Map<string, number>();
  for (const body of bodies) {
    for (const clause of new Set(foldedClauses(body).map(unnumbered)))
      counts.set(clause, (counts.get(clause) ?? 0) + 1);
  }
  // A known clause needs half as many, so that one near the line does not come and go.
  const shareOf = (clause: string) =>
    SHARE_TO_JOIN[clause.length < LONG_CLAUSE ? 'short' : 'long'] / (known.has(clause) ? 2 : 1);
  const needed = (clause: string) => Math.max(FEWEST_PROJECTS, bodies.length * shareOf(clause));
  return [...counts]
    .filter(([clause, count]) => count >= needed(clause) && LONG_ENOUGH.test(clause))
    .sort(([, first], [, second]) => second - first)
    .slice(0, MOST_CLAUSES)
    .map(([clause]) => clause);
}
