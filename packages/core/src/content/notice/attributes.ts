import { isKnown, matchLabel } from '../../dictionary/match.ts';
import type { Dictionary } from '../../dictionary/types.ts';
import { isPlaceholder } from '../../dictionary/value.ts';
import type { Attribute } from '../../record.ts';
import { closeUp, shorten, trimPunctuation } from '../../values/text.ts';
import { patternOf } from '../../dictionary/lexicon.ts';
import type { Pair } from '../pairs.ts';

export interface UnknownAttribute {
  name: string;
  example: string;
}

const MOST_ATTRIBUTES = 100;
const LONGEST_VALUE = 500;
const NAME = /^[\p{L}][\p{L}()（）/、 ]{1,15}$/u;

/**
 * The pairs that fill no field. Those whose names the dictionary lacks are also given apart, for it to grow by: the
 * ones parted from their values in a way that the known pairs of the same text are.
 */
export function findAttributes(
  pairs: Pair[],
  dictionary: Dictionary,
): { attributes: Attribute[]; unknown: UnknownAttribute[] } {
  const separators = new Set<Pair['separator']>();
  const others = new Map<string, Pair>();
  for (const pair of pairs) {
    if (!pair.label || !pair.value || patternOf(dictionary, 'label.vague').test(pair.label)) continue;
    const name = closeUp(pair.label);
    if (matchLabel(pair.label, dictionary).length > 0) separators.add(pair.separator);
    else if (
      NAME.test(name) &&
      !others.has(name) &&
      !patternOf(dictionary, 'label.prose').test(name) &&
      !isPlaceholder(pair.value, dictionary)
    )
      others.set(name, pair);
  }
  const found = [...others].filter(([, { separator }]) => separators.has(separator)).slice(0, MOST_ATTRIBUTES);
  const valueOf = ({ value }: Pair) => shorten(trimPunctuation(value), LONGEST_VALUE);
  return {
    attributes: found
      .filter(([, pair]) => pair.separator !== 'header')
      .map(([name, pair]) => ({ name, value: valueOf(pair) })),
    unknown: found
      .filter(([name]) => !isKnown(name, dictionary))
      .map(([name, pair]) => ({ name, example: valueOf(pair) })),
  };
}
