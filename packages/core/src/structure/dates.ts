import { chinaDay, chinaTime, DAY_MS } from '../china-time.ts';
import type { ChinaTime } from '../record.ts';
import { words } from './vocabulary.ts';

const MARK = String.raw`\s?(?:[-/.]|${words('date-mark').source})\s?`;
const DAY_MARK = `${words('day-mark').source}?`;
const TIME = String.raw`(?:[\sT]{0,2}([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d))?)?`;
const FULL = String.raw`(?<![\dA-Za-z])((?:19|20)\d\d)${MARK}(\d\d?)${MARK}(\d\d?)(?!\d)${DAY_MARK}${TIME}`;
const FULL_DATE = new RegExp(FULL);
const FULL_DATES = new RegExp(FULL, 'g');
const EDGE_DATE = new RegExp(String.raw`^[[(（【]?${FULL}(?:[\])）】]|\s)\s?|\s?[[(（【]?${FULL}[\])）】]?$`, 'g');
const SHORT_YEAR = /^(\d\d)[-/.](\d\d)[-/.](\d\d)$/;
const COMPACT = /^(20\d\d)(\d\d)(\d\d)(?:(\d\d)(\d\d)(\d\d))?$/;
const YEARLESS = new RegExp(String.raw`^(\d\d?)(?!\.\d$)${MARK}(\d\d?)${DAY_MARK}${TIME}$`);
const YEAR_MONTH = new RegExp(String.raw`^(20\d\d)${MARK}(\d\d?)(?:${MARK})?$`);
const ENGLISH = /^(?:[A-Z][a-z]{2} )?([A-Z][a-z]{2}) (\d\d?),? (?:[\d:]{8} \w{3} )?(20\d\d)\b/;
const ZONED = /^(?:\d{4}-\d\d-\d\dT[\d:.]+|\w{3}, \d\d? \w{3} \d{4} [\d:]+ )(?:Z|GMT|[+-]\d\d:?\d\d)$/;
const EPOCH = /^(?:\/Date\()?(1\d{9})(\d{3})?(?:[+-]\d{4})?(?:\)\/)?$/;
const MONTH_NAMES = 'JanFebMarAprMayJunJulAugSepOctNovDec';
const TODAY = words('today');
const YESTERDAY = words('yesterday');
const HOURS_AGO = words('hours-ago');
const DAYS_AGO = words('days-ago');
const PUBLISHED = words('published');
const DEADLINE = words('deadline');

const DATE_HINT = new RegExp(
  [
    String.raw`\d${MARK}\d|20\d{6}|[A-Z][a-z]{2} \d`,
    ...[TODAY, YESTERDAY, HOURS_AGO, DAYS_AGO].map(({ source }) => source),
  ].join('|'),
);

const HOUR_MS = 3_600_000;

const MAX_DATE_LENGTH = 40;

export const hasFullDate = (text: string): boolean => FULL_DATE.test(text);

export const withoutEdgeDate = (text: string): string => text.replace(EDGE_DATE, '');

/** The date that a short text or a JSON value stands for as a whole. */
export function dateOfValue(value: string, now: Date): ChinaTime | null {
  if (value.length > MAX_DATE_LENGTH) return null;
  const text = value.replace(/^[\s[(（【]+|[\s\])）】]+$/g, '');
  if (ZONED.test(text)) return atInstant(Date.parse(text));
  const epoch = EPOCH.exec(text);
  if (epoch) return atInstant(Number(epoch[1]) * 1000);

  const full = FULL_DATE.exec(text);
  const parts = full?.index === 0 && text.length - full[0].length < 8 ? full : COMPACT.exec(text);
  if (parts) return fromParts(parts.slice(1));
  const short = SHORT_YEAR.exec(text);
  if (short) return fromParts([`20${short[1]}`, short[2], short[3]]);
  const english = ENGLISH.exec(text);
  if (english) return fromParts([english[3], String(MONTH_NAMES.indexOf(english[1] ?? '') / 3 + 1), english[2]]);
  const yearless = YEARLESS.exec(text);
  return yearless ? latestBefore(now, yearless.slice(1)) : relativeDate(text, now);
}

/** The day of publication among a row's texts, which may split it in two or show deadlines beside it. */
export function dateOfRow(allTexts: string[], now: Date): ChinaTime | null {
  // A date inside a summary is not the row's own.
  const texts = allTexts.map((text) =>
    text.length > MAX_DATE_LENGTH && /[，。]/.test(text) ? text.slice(0, 20).replace(/^\p{L}.*/u, '') : text,
  );
  const dates: ChinaTime[] = [];
  for (const [index, text] of texts.entries()) {
    for (const match of text.matchAll(FULL_DATES)) {
      const label = `${texts[index - 1] ?? ''}${text.slice(0, match.index)}`.slice(-8);
      const date = fromParts(match.slice(1));
      if (date && PUBLISHED.occurIn(label)) return date;
      if (date && !DEADLINE.occurIn(label)) dates.push(date);
    }
  }
  if (texts.some(hasFullDate)) return dates.sort()[0] ?? null;
  // In markup, a long run of digits is a number, not a clock's reading.
  const written = texts.filter((text) => !/^\d{9}/.test(text));
  return splitDate(texts) ?? written.map((text) => dateOfValue(text, now)).find(Boolean) ?? null;
}

/** A calendar leaf: the day apart from the year and month, or the year apart from the month and day. */
function splitDate(texts: string[]): ChinaTime | null {
  for (const [index, text] of texts.entries()) {
    const neighbours = [texts[index + 1] ?? '', texts[index - 1] ?? ''];
    const yearMonth = YEAR_MONTH.exec(text);
    const day = yearMonth && neighbours.find((each) => /^\d\d?\D?$/.test(each));
    if (day) return fromParts([yearMonth[1], yearMonth[2], String(parseInt(day, 10))]);
    const monthDay = YEARLESS.exec(text);
    const year = monthDay && neighbours.find((each) => /^20\d\d\D?$/.test(each));
    if (year) return fromParts([year.slice(0, 4), ...monthDay.slice(1)]);
  }
  return null;
}

function relativeDate(text: string, now: Date): ChinaTime | null {
  const dayAt = (msAgo: number) => chinaDay(now.getTime() - msAgo);
  const phrase = text.replace(/\s?\d\d?:\d\d$/, '');
  if (TODAY.is(phrase)) return dayAt(0);
  if (YESTERDAY.is(phrase)) return dayAt(DAY_MS);
  if (HOURS_AGO.is(phrase) && phrase.length < 7) return dayAt(parseInt(phrase, 10) * HOUR_MS);
  return DAYS_AGO.is(phrase) && phrase.length < 7 ? dayAt(parseInt(phrase, 10) * DAY_MS) : null;
}

function latestBefore(now: Date, monthOnwards: (string | undefined)[]): ChinaTime | null {
  const tomorrow = chinaDay(now.getTime() + DAY_MS);
  const year = Number(tomorrow.slice(0, 4));
  const candidates = [year, year - 1].map((each) => fromParts([String(each), ...monthOnwards]));
  return candidates.find((date) => date && date.slice(0, 10) <= tomorrow) ?? null;
}

const atInstant = (ms: number): ChinaTime | null => (Number.isNaN(ms) ? null : fromParts(chinaTime(ms).split(/\D/)));

/** Midnight is how databases write a day with no time. */
function fromParts(parts: (string | undefined)[]): ChinaTime | null {
  const [year, month, day, hour, minute, second] = Array.from({ length: 6 }, (_, index) =>
    (parts[index] ?? '').padStart(2, '0'),
  );
  const [date, time] = [`${year}-${month}-${day}`, `${hour}:${minute}:${second}`];
  const ms = Date.parse(`${date}T${time}+08:00`);
  if (Number.isNaN(ms) || chinaDay(ms) !== date) return null;
  return time === '00:00:00' ? date : `${date}T${time}+08:00`;
}

/** A quick test for text that may hold a row's date, to spare the rest a closer look. */
export const mayHoldDate = (text: string): boolean => DATE_HINT.test(text);
