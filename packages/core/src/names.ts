import names from '../dictionaries/names.json' with { type: 'json' };

/** What people call a code, in each language, and what else they may type for it. */
export interface Name {
  en: string;
  zh: string;
  also?: string[];
}

export const NOTICE_TYPE_NAMES: Record<keyof typeof names.noticeType, Name> = names.noticeType;
export const CATEGORY_NAMES: Record<keyof typeof names.category, Name> = names.category;
export const METHOD_NAMES: Record<keyof typeof names.method, Name> = names.method;
export const EVALUATION_NAMES: Record<keyof typeof names.evaluation, Name> = names.evaluation;
export const PROJECT_STATUS_NAMES: Record<keyof typeof names.projectStatus, Name> = names.projectStatus;
export const CHANGE_WORDS: Record<keyof typeof names.change, Name> = names.change;

export const REACH_NAMES: Record<keyof typeof names.reach, Name> = names.reach;
export const WORD_FIELD_NAMES: Record<keyof typeof names.wordField, Name> = names.wordField;
export const WORD_MODE_NAMES: Record<keyof typeof names.wordMode, Name> = names.wordMode;
export const SORT_NAMES: Record<keyof typeof names.sort, Name> = names.sort;

export const DAYS_AGO = new Map(Object.entries(names.daysAgo));
export const YUAN_PER_UNIT = new Map(Object.entries(names.yuanPerUnit));

/** Of a site. */
export type Health = 'ok' | 'throttled' | 'blocked' | 'restricted' | 'broken' | 'incomplete' | 'silent';
