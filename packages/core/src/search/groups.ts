import { WORD_FIELD_NAMES, WORD_MODE_NAMES } from '../names.ts';
import { readCode } from './typed-values.ts';
import { foldedWords, splitWords } from './words.ts';

export type WordField = keyof typeof WORD_FIELD_NAMES;
export type WordMode = keyof typeof WORD_MODE_NAMES;

export interface WordGroup {
  /** `all` is every word of a notice and its attachments, with the boilerplate. */
  field: WordField | 'all';
  mode: WordMode;
  /** Folded. */
  words: string[];
}

/** The parts of a group as a filter holds it, such as `title:any:CT,超声`. */
export function partsOfGroup(group: string) {
  const [field, mode, ...rest] = group.split(':');
  return { field: field as WordField, mode: mode as WordMode, typed: rest.join(':') };
}

/** A group with its field and mode as codes, or undefined if it is none. */
export function readGroup(group: string): string | undefined {
  const parts = partsOfGroup(group);
  if (splitWords(parts.typed).length === 0) return undefined;
  const [field, mode] = [readCode(parts.field.trim(), WORD_FIELD_NAMES), readCode(parts.mode.trim(), WORD_MODE_NAMES)];
  return field && mode && `${field}:${mode}:${parts.typed.trim()}`;
}

/** The part of a filter that holds words. */
export interface WordFilter {
  q?: string | undefined;
  any?: string | undefined;
  exclude?: string | undefined;
  in?: 'subject' | 'text' | 'further' | 'all' | undefined;
  group?: string[] | undefined;
  buyer?: string | undefined;
  agency?: string | undefined;
  supplier?: string | undefined;
}

const groupOf = (field: WordGroup['field'], mode: WordMode, typed: string | undefined): WordGroup[] =>
  typed ? [{ field, mode, words: foldedWords(typed) }] : [];

/** The words that a search is for, as if they were sought in one field. */
export const soughtIn = ({ q, any }: WordFilter, field: WordGroup['field']): WordGroup[] => [
  ...groupOf(field, 'all', q),
  ...groupOf(field, 'any', any),
];

/** Every condition that a filter puts on words. */
export function wordGroupsOf(filter: WordFilter): WordGroup[] {
  const reach = filter.in === 'further' ? 'text' : (filter.in ?? 'subject');
  return [
    ...soughtIn(filter, reach),
    ...groupOf(reach, 'none', filter.exclude),
    ...(filter.group ?? []).map(partsOfGroup).flatMap(({ field, mode, typed }) => groupOf(field, mode, typed)),
    ...(['buyer', 'agency', 'supplier'] as const).flatMap((party) => groupOf(party, 'all', filter[party])),
  ];
}

/** The words to mark in results, as they were typed. */
export function markedWords({ q, any, group = [] }: WordFilter): string {
  const wanted = group.map(partsOfGroup).flatMap(({ mode, typed }) => (mode === 'none' ? [] : typed));
  return [q, any, ...wanted].filter(Boolean).join(' ');
}
