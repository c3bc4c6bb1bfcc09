import { roughYuan } from '@bidmine/core/display';
import type { Texts } from '@bidmine/core/language';
import {
  CATEGORY_NAMES,
  EVALUATION_NAMES,
  METHOD_NAMES,
  NOTICE_TYPE_NAMES,
  REACH_NAMES,
  SORT_NAMES,
  WORD_FIELD_NAMES,
  WORD_MODE_NAMES,
  type Name,
} from '@bidmine/core/names';
import { partsOfGroup, type Filter } from '@bidmine/core/search';

export const CODE_NAMES: Partial<Record<keyof Filter, Record<string, Name>>> = {
  type: NOTICE_TYPE_NAMES,
  category: CATEGORY_NAMES,
  method: METHOD_NAMES,
  evaluation: EVALUATION_NAMES,
  in: REACH_NAMES,
  sort: SORT_NAMES,
};

/** Those that select notices. */
export const filterNames = (filter: Filter) =>
  Object.keys(filter).filter((name) => name !== 'sort') as (keyof Filter)[];

function describeValue(name: keyof Filter, value: string | number, { language, search }: Texts): string {
  if (typeof value === 'number') return roughYuan(value, language);
  if (name === 'consortium' || name === 'smeOnly') return search.says[value as 'yes' | 'no'];
  if ((name === 'since' || name === 'until') && value.endsWith('d')) return search.lastDays(parseInt(value));
  if ((name === 'endsSince' || name === 'endsUntil') && value.endsWith('d')) return search.daysAhead(parseInt(value));
  if (name !== 'group') return CODE_NAMES[name]?.[value]?.[language] ?? value;
  const { field, mode, typed } = partsOfGroup(value);
  return `${WORD_FIELD_NAMES[field][language]} ${WORD_MODE_NAMES[mode][language]} ${typed}`;
}

/** One filter in words, such as "Region: 浙江". */
export function describeFilter(name: keyof Filter, filter: Filter, texts: Texts): string {
  if (name === 'open') return texts.filter.open;
  const shown = [filter[name] ?? []]
    .flat()
    .map((value) => describeValue(name, value, texts))
    .join(' / ');
  const speaksForItself = ['type', 'category', 'method', 'group'].includes(name);
  return speaksForItself ? shown : `${texts.filter[name]}${texts.language === 'zh' ? '：' : ': '}${shown}`;
}
