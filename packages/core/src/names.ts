import names from '../dictionaries/names.json' with { type: 'json' };
import type { Category, Method, NoticeType } from './record.ts';

/** What people call a code, in each language, and what else they may type for it. */
export interface Name {
  en: string;
  zh: string;
  also?: string[];
}

export const NOTICE_TYPE_NAMES: Record<NoticeType, Name> = names.noticeType;
export const CATEGORY_NAMES: Record<Category, Name> = names.category;
export const METHOD_NAMES: Record<Method, Name> = names.method;

export const DAYS_AGO = new Map(Object.entries(names.daysAgo));
export const YUAN_PER_UNIT = new Map(Object.entries(names.yuanPerUnit));
