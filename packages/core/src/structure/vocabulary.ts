import { readFileSync } from 'node:fs';
import { load } from 'cheerio/slim';
import { installPath } from '../install-path.ts';

const WILDCARDS: Record<string, string> = {
  '#': String.raw`\s{0,3}(?<!\d)(\d{1,9})\s{0,3}`,
  '…': '.{0,30}?',
  _: String.raw`\s{0,3}`,
};

const toPattern = (entry: string): string =>
  entry.replace(/[#…_\\^$.*+?()[\]{}|]/g, (mark) => WILDCARDS[mark] ?? `\\${mark}`);

const $ = load(readFileSync(installPath('packages/core/dictionaries/structure.xml'), 'utf8'), { xml: true });
const lists = new Map([...$('words')].map((list) => [list.attribs.name, $(list).text().trim().split(/\s+/)]));

export interface Words {
  entries: string[];
  /** A regular expression's source that matches any entry, the longest first. */
  source: string;
  is(text: string): boolean;
  end(text: string): boolean;
  occurIn(text: string): boolean;
  firstIn(text: string): string | null;
  /** The numbers that stand for `#` in the first entry found. */
  numbersIn(text: string): number[];
}

/** A named list of dictionaries/structure.xml. */
export function words(name: string): Words {
  const entries = lists.get(name);
  if (!entries) throw new Error(`dictionaries/structure.xml has no word list "${name}"`);
  const longestFirst = entries.toSorted((a, b) => b.length - a.length);
  const source = `(?:${longestFirst.map(toPattern).join('|')})`;
  const whole = new RegExp(`^${source}$`, 'i');
  const ending = new RegExp(`${source}$`, 'i');
  const anywhere = new RegExp(source, 'i');
  return {
    entries,
    source,
    is: (text) => whole.test(text),
    end: (text) => ending.test(text),
    occurIn: (text) => anywhere.test(text),
    firstIn: (text) => anywhere.exec(text)?.[0] ?? null,
    numbersIn: (text) => anywhere.exec(text)?.slice(1).filter(Boolean).map(Number) ?? [],
  };
}
