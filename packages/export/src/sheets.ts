import type { Language } from '@bidmine/core/display';
import type { Declaration } from '@bidmine/core/field-kinds';
import { FIELDS } from '@bidmine/core/record';
import { FilterError } from '@bidmine/core/search';
import type { Notice } from '@bidmine/store/browse';
import { NOTICE_COLUMNS, sheetColumn, type ColumnSource } from './columns.ts';

export const SHEET_NAMES = {
  notices: { zh: '公告', en: 'Notices' },
  lots: { zh: '标段', en: 'Lots' },
  awards: { zh: '中标结果', en: 'Awards' },
  candidates: { zh: '候选人', en: 'Candidates' },
  items: { zh: '标的', en: 'Items' },
  attachments: { zh: '附件', en: 'Attachments' },
};
export type SheetName = keyof typeof SHEET_NAMES;
export type ListName = Exclude<SheetName, 'notices'>;

/** What each row of a list's sheet repeats of its notice. */
export const OF_ITS_NOTICE = ['id', 'title', 'publishedAt', 'projectNumber', 'buyer', 'url'];

export interface SheetRow {
  notice: Notice;
  entry: Record<string, unknown>;
}

export function listColumns(list: ListName): ColumnSource<SheetRow>[] {
  const repeated = NOTICE_COLUMNS.filter(({ name }) => OF_ITS_NOTICE.includes(name)).map(
    ({ read, ...column }): ColumnSource<SheetRow> => ({
      ...column,
      read: ({ notice }, language) => read(notice, language),
    }),
  );
  const own = Object.entries<Declaration>(FIELDS[list].parts).map(([name, field]): ColumnSource<SheetRow> => ({
    name,
    field: name === 'lot' ? { ...field, width: 10 } : field,
    read: ({ entry }) => (Array.isArray(entry[name]) ? entry[name].join(' + ') : entry[name]),
  }));
  return [...repeated.slice(0, -1), ...own, ...repeated.slice(-1)];
}

export const columnChoices = (language: Language) =>
  NOTICE_COLUMNS.map((source) => ({ name: source.name, heading: sheetColumn(source, language).heading }));

export const sheetChoices = (language: Language) =>
  Object.entries(SHEET_NAMES).map(([name, headings]) => ({ name, heading: headings[language] }));

export type TypedNames = string | string[] | undefined;

const plain = (typed: string) =>
  typed
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\((元|yuan)\)|[\s_]/g, '');

/** The names of what was typed, which may be names or headings in either language. */
function readNames(
  option: string,
  typed: TypedNames,
  choicesIn: typeof sheetChoices,
  aliasesOf?: (name: string) => string[],
): string[] {
  const choices = [...choicesIn('zh'), ...choicesIn('en')];
  const parts = [typed ?? []]
    .flat()
    .flatMap((each) => each.split(/[,，、;；]/))
    .filter((part) => part.trim());
  const names = parts.map((part) => {
    const known =
      choices.find(({ name, heading }) => [name, heading].map(plain).includes(plain(part))) ??
      choices.find(({ name }) => aliasesOf?.(name).map(plain).includes(plain(part)));
    if (known) return known.name;
    throw new FilterError(
      option,
      `there is no "${part.trim()}"; use ${choicesIn('en')
        .map(({ name }) => name)
        .join(', ')}`,
    );
  });
  return [...new Set(names)];
}

/** In the order typed; all if none is. */
export function chosenColumns(typed: TypedNames): ColumnSource<Notice>[] {
  const named = (name: string) => NOTICE_COLUMNS.filter((column) => column.name === name);
  const onPages = (name: string) => named(name).flatMap(({ field }) => [field.zh, field.en]);
  const names = readNames('columns', typed, columnChoices, onPages);
  return names.length > 0 ? names.flatMap(named) : NOTICE_COLUMNS;
}

export const chosenSheets = (typed: TypedNames) => readNames('sheets', typed, sheetChoices) as SheetName[];
