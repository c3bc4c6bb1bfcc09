import { CHINA_OFFSET_MS, DAY_MS } from '../china-time.ts';
import { DAYS_AGO, YUAN_PER_UNIT, type Name } from '../names.ts';
import { parseNumeral } from '../values/index.ts';

// Each reader takes what a person typed, already in NFKC, and gives undefined for what it cannot read.

export function readCode<Code extends string>(typed: string, names: Record<Code, Name>): Code | undefined {
  return (Object.keys(names) as Code[]).find((code) => {
    const { en, zh, also = [] } = names[code];
    return [code, en.toLowerCase(), zh, ...also].includes(typed.toLowerCase());
  });
}

export function readYuan(typed: string): number | undefined {
  const plain = typed.toLowerCase().replace(/\s|^¥|元$/g, '');
  if (/^[一二两三四五六七八九十百千零]{1,8}[万亿]$/.test(plain)) return parseNumeral(plain);
  const [, digits, unit = ''] = /^((?:\d{1,3}(?:,\d{3}){1,4}|\d{1,15})(?:\.\d+)?)(\D*)$/.exec(plain) ?? [];
  const yuanPerUnit = YUAN_PER_UNIT.get(unit);
  if (digits === undefined || yuanPerUnit === undefined) return undefined;
  return Math.round(Number(digits.replaceAll(',', '')) * yuanPerUnit * 100) / 100;
}

export function readSwitch(typed: string): boolean | undefined {
  if (/^(true|1|yes|on)$/i.test(typed)) return true;
  return /^(false|0|no|off)$/i.test(typed) ? false : undefined;
}

/** A year, month or day as `2026`, `2026-01` or `2026-01-05`; or `7d`, which stays relative in a saved search. */
export function readPeriod(typed: string): string | undefined {
  const plain = typed.toLowerCase().replace(/\s/g, '');
  const daysAgo = DAYS_AGO.get(plain) ?? /^(\d{1,4})(?:d|days?|天)$/.exec(plain)?.[1];
  if (daysAgo !== undefined) return `${Number(daysAgo)}d`;

  const match =
    /^([12]\d{3})(\d\d)(\d\d)$/.exec(plain) ??
    /^([12]\d{3})(?:[-/.年](?:(\d\d?)(?:[-/.月](?:(\d\d?)[日号]?)?)?)?)?$/.exec(plain);
  if (!match) return undefined;
  const period = match
    .slice(1)
    .filter(Boolean)
    .map((part) => part.padStart(2, '0'))
    .join('-');
  return new Date(period).toJSON()?.startsWith(period) ? period : undefined;
}

/** When a period from `readPeriod` starts, and when the next one does, in China time. */
export function periodBounds(period: string, now = Date.now()): { start: Date; end: Date } {
  const relative = period.endsWith('d');
  const start = new Date(relative ? now + CHINA_OFFSET_MS - parseInt(period) * DAY_MS : period);
  start.setUTCHours(0, 0, 0, 0);
  const end = new Date(start);
  const parts = relative ? 3 : period.split('-').length;
  if (parts === 3) end.setUTCDate(end.getUTCDate() + 1);
  else end.setUTCMonth(end.getUTCMonth() + (parts === 2 ? 1 : 12));
  return { start: new Date(+start - CHINA_OFFSET_MS), end: new Date(+end - CHINA_OFFSET_MS) };
}

/** Contracts end in the future, so here `90d` counts forwards, and "yesterday" cannot be said. */
export const readEndPeriod = (typed: string): string | undefined =>
  DAYS_AGO.get(typed.toLowerCase()) ? undefined : readPeriod(typed);

export const endBounds = (period: string) => periodBounds(period.endsWith('d') ? `-${period}` : period);
