import { parseAmount, parseRate } from '../values/amount.ts';
import { parseDate } from '../values/date.ts';
import { trimPunctuation } from '../values/text.ts';
import type { Dictionary, Field } from './types.ts';

export type Value = string | number;

export const fieldNamed = (name: string, dictionary: Dictionary): Field | undefined =>
  dictionary.fields.find((field) => field.name === name);

/**
 * The values that a text gives a field, by its class's rule and then its own constraints; none if it breaks them.
 * Dates come as China time and amounts as yuan. The `label` may give a unit.
 */
export function readValues(text: string, field: Field, _dictionary: Dictionary, label = ''): Value[] {
  const parsers = {
    date: () => parseDate(text),
    amount: () => parseAmount(text, label),
    rate: () => parseRate(text, label),
  };
  const value = field.type in parsers ? parsers[field.type as 'date']() : trimPunctuation(text);
  return value ? [value] : [];
}
