import { patternOf } from '../dictionary/lexicon.ts';
import { isKnown, isListed, LONGEST_LABEL, matchLabel } from '../dictionary/match.ts';
import type { Dictionary } from '../dictionary/types.ts';
import { fold } from '../values/text.ts';

/** A label with the text after it. Text before a line's first label has an empty one. */
export interface Piece {
  label: string;
  value: string;
  /** The depth of the numbering before it, from 1 for 一、 to 5 for (1). 0 if it has none. */
  level: number;
}

const NUMBERINGS = [
  /^(?:[一二三四五六七八九十]{1,3} ?[、.．,，:：] ?|[一二三四五六七八九十]{1,3} (?=\S\S)|第[一二三四五六七八九十]{1,3}(?:章|部分))/,
  /^[(（] ?[一二三四五六七八九十]{1,3} ?[)）][、.]?/,
  /^\d\d? ?(?:[、．]|\.(?!\d)|\.(?=\d{4}年))/,
  /^\d\d?(?:\.\d\d?){1,3}[、.]?(?![\d万亿元%])/,
  /^(?:[(（]?\d\d? ?[)）][、.]?|[①-⑳⑴-⒛])/,
];
const ANY_NUMBERING = /^[一二三四五六七八九十第(（\d①-⒛]/;
/** Not the colon of a time of day, of an address, or of an aside inside a label: 预算（单位：万元）： */
const COLON = /(?:(?<!\d ?)[:：︰∶]|[:：︰∶](?! ?\d\d(?![\d.,])))(?!\/\/|[^:：(（)）]{0,8}[)）] ?[:：])/g;
const CLAUSE_ENDS = new Set('，,。；;|\t');
const [OPENERS, CLOSERS] = [new Set('(（【['), new Set(')）】]')];
const LONGEST_LISTED = 20;
const LONGEST_UNKNOWN = 12;

export function splitNumbering(text: string): { level: number; rest: string } {
  if (ANY_NUMBERING.test(text)) {
    for (const [index, numbering] of NUMBERINGS.entries()) {
      const match = numbering.exec(text);
      if (match) return { level: index + 1, rest: text.slice(match[0].length).trimStart() };
    }
  }
  return { level: 0, rest: text };
}

/** Where the last clause of a text starts: after punctuation, or after a bracket that is still open. */
function clauseStart(text: string): number {
  let depth = 0;
  for (let index = text.length - 1; index >= 0; index--) {
    const character = text.charAt(index);
    if (CLOSERS.has(character)) depth++;
    else if (OPENERS.has(character) ? depth-- === 0 : depth === 0 && CLAUSE_ENDS.has(character)) return index + 1;
  }
  return 0;
}

function listedEnding(clause: string, dictionary: Dictionary): number | undefined {
  const withoutAside = clause.replace(/[(（][^(（]{0,12}[)）] ?$/, '');
  for (let start = Math.max(0, withoutAside.length - LONGEST_LISTED); start < withoutAside.length - 1; start++) {
    const splitsAWord = /^[a-z]{2}/i.test(withoutAside.slice(start - 1, start + 1));
    if (
      !splitsAWord &&
      !CLOSERS.has(withoutAside.charAt(start)) &&
      isListed(fold(withoutAside.slice(start)), dictionary)
    )
      return start;
  }
  return undefined;
}

/** Where the label starts in a clause that may begin with the value before it. */
function labelStart(clause: string, followsValue: boolean, dictionary: Dictionary): number | undefined {
  if (isKnown(clause, dictionary)) return 0;
  const listed = listedEnding(clause, dictionary);
  // A space between single characters pads a label. Any other may end a value.
  const lastGap = /^.*(?:\S\S (?=\S)| (?=\S\S))(?=\S(?: ?\S)+ ?$)/.exec(
    clause.slice(0, listed === undefined ? undefined : listed + 3),
  );
  const afterGap = lastGap?.[0].length;
  if (afterGap !== undefined && (listed === undefined || afterGap <= listed)) {
    const label = clause.slice(afterGap);
    const isPlausible = label.length <= LONGEST_UNKNOWN && !/\d{3}/.test(label);
    if (followsValue ? isPlausible || matchLabel(splitNumbering(label).rest, dictionary).length > 0 : /\d/.test(clause))
      return afterGap;
  }
  if (!followsValue) return clause.length <= LONGEST_LABEL ? 0 : listed;
  if (clause.length <= LONGEST_UNKNOWN && (listed === undefined || listed < 2) && !/\d{3}/.test(clause)) return 0;
  return listed;
}

/** A value that began inside brackets ends with them. */
function untilUnopenedBracket(value: string): string {
  let depth = 0;
  for (let index = 0; index < value.length; index++) {
    if (OPENERS.has(value.charAt(index))) depth++;
    else if (CLOSERS.has(value.charAt(index)) && depth-- === 0) return value.slice(0, index);
  }
  return value;
}

/** Splits a line into its labels and values. There may be several, with nothing but a known label to part them. */
export function splitLine(line: string, dictionary: Dictionary): Piece[] {
  const { level, rest: text } = splitNumbering(line);
  const pieces: Piece[] = [];
  let open = { label: '', level, bracketed: false };
  let [valueStart, lastColon] = [0, 0];
  const close = (end: number) => {
    const value = text.slice(valueStart, end).trim();
    if (open.label || value)
      pieces.push({
        label: open.label,
        level: open.level,
        value: open.bracketed ? untilUnopenedBracket(value) : value,
      });
  };
  COLON.lastIndex = 0;
  for (let colon = COLON.exec(text); colon; colon = COLON.exec(text)) {
    const windowStart = Math.max(lastColon, colon.index - 2 * LONGEST_LABEL);
    const clauseAt = windowStart + clauseStart(text.slice(windowStart, colon.index));
    const clause = text.slice(clauseAt, colon.index);
    lastColon = colon.index + 1;
    const offset = labelStart(clause, open.label !== '' && clauseAt === windowStart, dictionary);
    if (offset === undefined) continue;
    const numbered = splitNumbering(clause.slice(offset).trim());
    if (!fold(numbered.rest) || (open.label && patternOf(dictionary, 'label.partOfValue').test(numbered.rest)))
      continue;
    const start = clauseAt + offset;
    const bracketed = OPENERS.has(text.charAt(start - 1));
    close(bracketed ? start - 1 : start);
    open = { label: numbered.rest, level: pieces.length > 0 ? numbered.level : level, bracketed };
    valueStart = lastColon;
  }
  close(text.length);
  return pieces;
}
