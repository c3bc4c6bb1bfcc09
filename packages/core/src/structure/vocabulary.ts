import { AsyncLocalStorage } from 'node:async_hooks';
import { perDictionary } from '../dictionary/lexicon.ts';
import { loadDictionary } from '../dictionary/load.ts';
import { shippedStructureWords } from '../dictionary/shipped.ts';
import type { Dictionary } from '../dictionary/types.ts';

const WILDCARDS: Record<string, string> = {
  '#': String.raw`\s{0,3}(?<!\d)(\d{1,9})\s{0,3}`,
  '…': '.{0,30}?',
  _: String.raw`\s{0,3}`,
};

const toPattern = (word: string): string =>
  word.replace(/[#…_\\^$.*+?()[\]{}|]/g, (mark) => WILDCARDS[mark] ?? `\\${mark}`);

const inUse = new AsyncLocalStorage<Dictionary>();
let usual: Dictionary | undefined;

/** All that `work` does, at once or later, reads pages by this dictionary's structure words. */
export function withDictionary<Result>(dictionary: Dictionary, work: () => Result): Result {
  // From its first use, the storage slows every promise of the process.
  return dictionary === dictionaryInUse() ? work() : inUse.run(dictionary, work);
}

export const dictionaryInUse = (): Dictionary => inUse.getStore() ?? (usual ??= loadDictionary('tender'));

/** For what is built from word lists: it is built once for each dictionary. */
export function fromWords<Built>(build: () => Built): () => Built {
  const builtFor = perDictionary(build);
  return () => builtFor(dictionaryInUse());
}

/** A named list of dictionaries/structure.xml, as the dictionary in use has it. */
export function words(name: string) {
  const shipped = shippedStructureWords(name);
  const compiled = fromWords(() => {
    const all = dictionaryInUse().structure[name] ?? shipped;
    const longestFirst = all.toSorted((a, b) => b.length - a.length);
    const source = `(?:${longestFirst.map(toPattern).join('|') || '(?!)'})`;
    const pattern = (before: string, after: string) => new RegExp(before + source + after, 'i');
    return { all, source, whole: pattern('^', '$'), ending: pattern('', '$'), anywhere: pattern('', '') };
  });
  return {
    all: () => compiled().all,
    /** A regular expression's source that matches any of the words, the longest first. */
    source: () => compiled().source,
    is: (text: string) => compiled().whole.test(text),
    end: (text: string) => compiled().ending.test(text),
    occurIn: (text: string) => compiled().anywhere.test(text),
    firstIn: (text: string) => compiled().anywhere.exec(text)?.[0] ?? null,
    /** The numbers that stand for `#` in the first of the words that is found. */
    numbersIn: (text: string) => compiled().anywhere.exec(text)?.slice(1).filter(Boolean).map(Number) ?? [],
  };
}
