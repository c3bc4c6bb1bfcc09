import type { Language } from '../display.ts';
import { CATEGORY_NAMES, type Name } from '../names.ts';
import { en, type Texts } from './en/index.ts';
import { zh } from './zh/index.ts';

export type { Texts };
export { CHINESE_REASONS } from './zh/reasons/index.ts';

/** The one catalogue of what the pages and the watches say. */
export const TEXTS: Record<Language, Texts> = { en, zh };

/** What a row of totals is called. Only a category's key is a code. */
export function labelOfRow({ label }: { label?: string | null | undefined }, language: Language): string {
  const names: Record<string, Name> = CATEGORY_NAMES;
  return label && Object.hasOwn(names, label) ? names[label]![language] : (label ?? TEXTS[language].analysis.unknown);
}
