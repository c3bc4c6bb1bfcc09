import { patternOf } from '../../dictionary/lexicon.ts';
import type { Dictionary } from '../../dictionary/types.ts';
import type { Evidence } from '../../record.ts';
import type { Block } from '../blocks.ts';
import type { PlacedPair } from './context.ts';
import { evidenceOf, type Fact, type Facts } from './facts.ts';

/** What the record is chosen from, and the evidence for what has been chosen so far. */
export interface Draft {
  dictionary: Dictionary;
  title: string;
  blocks: Block[];
  pairs: PlacedPair[];
  facts: Facts;
  evidence: Record<string, Evidence>;
}

/** A value and where it came from. A fact is one. */
export type Choice = Pick<Fact, 'values' | 'text' | 'rule' | 'score'>;

export const holds = ({ dictionary }: Draft, pattern: string, text: string): boolean =>
  patternOf(dictionary, pattern).test(text);

/** Notes the choice as the evidence for a field of the record, and gives its value. */
export function take<T extends string | number>(
  draft: Draft,
  path: string,
  choice: Choice | undefined,
  index = 0,
): T | null {
  const value = choice?.values.at(index);
  if (!choice || value === undefined) return null;
  draft.evidence[path] = evidenceOf(choice);
  return value as T;
}
