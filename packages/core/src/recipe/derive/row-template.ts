import { dateOfValue } from '../../structure/dates.ts';
import { applyFilters, placeholder, type Values } from '../template.ts';
import { encodingsAfter, isWholeWord, nameBefore } from './request-text.ts';

/** A text that a script built from one row's values. */
export interface Sample {
  text: string;
  values: Values;
}

/** One way of writing one of the rows' values. */
interface Piece {
  name: string;
  filters: string[];
  /** What it comes to in each sample. */
  texts: string[];
  isDay: boolean;
}

const DAY_FORMATS = [
  ...['-', '/', '', '_'].flatMap((mark) => [`YYYY${mark}MM${mark}DD`, `YYYY${mark}MM`]),
  ...'YYYY/M/D YYYY-M-D YYYY/M YYYY MMDD MM-DD DD MM D M'.split(' '),
];
const LONGEST_VALUE = 500;
const LONGEST_TEXT = 3000;
/** A shorter value that is the same in every sample may be there by chance. */
const TELLING_LENGTH = 4;

/** A template that gives every sample's text from its values, and draws on more than a date. Null if there is none. */
export function deriveTemplate(samples: Sample[]): string | null {
  const [{ text, values } = { text: '', values: {} }] = samples;
  if (text.length > LONGEST_TEXT) return null;
  const names = Object.keys(values).filter((name) => samples.every((sample) => isUsable(sample.values[name])));
  // A link's parts are the surer source, since the page that they open has nothing else to go on.
  names.sort((a, b) => Number(b.startsWith('link.')) - Number(a.startsWith('link.')));
  const pieceOf = (name: string, filters: string[], isDay = false): Piece => ({
    name,
    filters,
    isDay,
    texts: samples.map((sample) => applyFilters(sample.values[name] ?? '', filters)),
  });
  const isDate = (name: string) => samples.every((sample) => dateOfValue(sample.values[name] ?? '', new Date()));
  const days = names.filter(isDate).flatMap((name) => DAY_FORMATS.map((format) => pieceOf(name, [format], true)));
  const byEncoding = new Map<string, Piece[]>();
  const piecesAt = (position: number) => {
    const encodings = encodingsAfter(text.slice(0, position));
    const key = String(encodings[0]);
    const all = () => [...names.flatMap((name) => encodings.map((filters) => pieceOf(name, filters))), ...days];
    if (!byEncoding.has(key))
      byEncoding.set(
        key,
        all().sort((a, b) => b.texts[0]!.length - a.texts[0]!.length),
      );
    return byEncoding.get(key)!;
  };

  const deadEnds = new Set<string>();
  const hostEnd = /^\w+:\/\/[^/]*/.exec(text)?.[0].length ?? 0;
  function explain(positions: number[], identifies: boolean): string | null {
    const [position = 0] = positions;
    const letters = samples.map((sample, index) => sample.text[positions[index]!]);
    if (letters.every((letter) => letter === undefined)) return identifies ? '' : null;
    const state = `${positions.join()} ${identifies}`;
    if (deadEnds.has(state)) return null;

    for (const piece of position > 0 && position < hostEnd ? [] : piecesAt(position)) {
      const fits = piece.texts.every((part, index) => samples[index]!.text.startsWith(part, positions[index]));
      if (!fits || !isTelling(piece, text, position)) continue;
      const varies = samples.length === 1 || new Set(piece.texts).size > 1;
      const rest = explain(
        positions.map((at, index) => at + piece.texts[index]!.length),
        identifies || (varies && !piece.isDay),
      );
      if (rest !== null) return placeholder(piece.name, piece.filters) + rest;
    }
    const rest =
      new Set(letters).size === 1
        ? explain(
            positions.map((at) => at + 1),
            identifies,
          )
        : null;
    if (rest === null) deadEnds.add(state);
    return rest === null ? null : letters[0]! + rest;
  }
  return explain(
    samples.map(() => 0),
    false,
  );
}

const isUsable = (value: string | undefined): boolean => Boolean(value && value.length <= LONGEST_VALUE);

function isTelling({ name, texts, isDay }: Piece, text: string, position: number): boolean {
  const [first = ''] = texts;
  if (new Set(texts).size > 1) return true;
  // A step of the link's path that every notice shares is just a word of the site's.
  if (texts.length > 1 && /^link\.\d/.test(name)) return false;
  const end = position + first.length;
  if (first.length >= TELLING_LENGTH)
    return (
      !/\d\d/.test(text.slice(end - 1, end + 1)) &&
      (isWholeWord(text, position, text.length) || !/\d\d/.test(text.slice(position - 1, position + 1)))
    );
  const isNamed = name.toLowerCase().endsWith(`.${nameBefore(text, position).toLowerCase()}`);
  return !isDay && isWholeWord(text, position, end) && (isNamed || (texts.length === 1 && /id$/i.test(name)));
}
