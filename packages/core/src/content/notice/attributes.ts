import { isKnown, matchLabel } from '../../dictionary/match.ts';
import { isPlaceholder } from '../../dictionary/value.ts';
import type { Attribute } from '../../record.ts';
import { closeUp, shorten, trimPunctuation } from '../../values/text.ts';
import type { Pair } from '../pairs.ts';
import { holds, type Draft } from './draft.ts';
import { bestOf } from './facts.ts';
import { isVague } from './naming.ts';

export interface UnknownAttribute {
  name: string;
  example: string;
}

const MOST_ATTRIBUTES = 100;
const LONGEST_VALUE = 500;
const NAME = /^[\p{L}][\p{L}()（）/、 ]{1,15}$/u;

const valueOf = ({ value }: Pair) => shorten(trimPunctuation(value), LONGEST_VALUE);

/** The first pair under each label that names no field, if it is parted from its value as some known pair is. */
function otherPairs(draft: Draft): [string, Pair][] {
  const { dictionary } = draft;
  const separators = new Set<Pair['separator']>();
  const others = new Map<string, Pair>();
  for (const pair of draft.pairs) {
    if (!pair.label || !pair.value || isVague(pair.label, dictionary)) continue;
    if (matchLabel(pair.label, dictionary).length > 0) {
      separators.add(pair.separator);
      continue;
    }
    const name = closeUp(pair.label);
    if (
      others.has(name) ||
      !NAME.test(name) ||
      holds(draft, 'label.prose', name) ||
      isPlaceholder(pair.value, dictionary)
    )
      continue;
    others.set(name, pair);
  }
  return [...others].filter(([, { separator }]) => separators.has(separator)).slice(0, MOST_ATTRIBUTES);
}

/** A field that a user's dictionary adds has no place of its own in the record. */
const addedFields = ({ dictionary, facts }: Draft): Attribute[] =>
  dictionary.fields.flatMap(({ name, added }) => {
    const best = added ? bestOf(facts(name)) : undefined;
    return best ? { name, value: best.values.join(', ') } : [];
  });

/** The pairs that fill no field; and, for the dictionary to grow by, those of them whose labels it lacks. */
export function findAttributes(draft: Draft): { attributes: Attribute[]; unknown: UnknownAttribute[] } {
  const others = otherPairs(draft);
  const outsideTables = others.filter(([, { separator }]) => separator !== 'header');
  return {
    attributes: [...addedFields(draft), ...outsideTables.map(([name, pair]) => ({ name, value: valueOf(pair) }))],
    unknown: others
      .filter(([name]) => !isKnown(name, draft.dictionary))
      .map(([name, pair]) => ({ name, example: valueOf(pair) })),
  };
}
