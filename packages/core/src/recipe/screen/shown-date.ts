import { chinaDay } from '../../china-time.ts';
import { dateOfRow, dateOfValue } from '../../structure/dates.ts';
import { isWithin } from '../observed.ts';
import type { RowsRule } from '../schema.ts';
import { rowPathsOf, type ShownList } from './shown-list.ts';

/** A list's fields, with the date that the screen shows beside each row, unless that one lies ahead like a deadline. */
export function ruleWithShownDate(list: ShownList, now: Date): RowsRule | undefined {
  const { rule, shown, screen } = list;
  if (!rule) return undefined;
  const onScreen = rowPathsOf(list).map((row) => {
    const texts = screen.spots.filter(({ path }) => isWithin(path, row)).map(({ text }) => text);
    return dateOfRow(texts, now)?.slice(0, 10);
  });
  const isShown = (field: string) =>
    shown.every(({ row }, index) => {
      const day = dateOfValue(row.values?.[field] ?? '', now)?.slice(0, 10);
      return day !== undefined && day === onScreen[index] && day <= chinaDay(now);
    });
  const fields = [...(rule.date ? [rule.date] : []), ...Object.keys(shown[0].row.values ?? {})];
  return { ...rule, date: fields.find(isShown) ?? rule.date };
}
