import { subjectOfTopic } from '../subject.ts';
import { bareWords, tidy } from '../titles.ts';
import { words } from '../vocabulary.ts';
import { closest, type Box, type Outline } from './outline.ts';
import { joinPieces, piecesOf } from './text.ts';

const BREADCRUMB = words('breadcrumb');
const BREADCRUMB_END = words('breadcrumb-end');
const HOME = words('home');
const MORE = words('more');
const LIST_HEADING = words('list-heading');
const BREADCRUMB_NAME = /crumb|location|position|\bplace\b|\bwhere\b|weizhi|dqwz|\bpath\b|route/;
const SEPARATOR = /[>»›→/|\n:：\\]|\s-+\s?|—/;
const TRANSLATION = /(?<=\p{Script=Han}) ?[A-Z][A-Za-z ]{3,30}$/u;
const MAX_NAME_LENGTH = 16;

const isColumnName = (name: string): boolean =>
  name.length >= 2 &&
  name.length <= MAX_NAME_LENGTH &&
  /\p{L}{2}/u.test(name) &&
  ![HOME, BREADCRUMB_END, MORE, LIST_HEADING].some((list) => list.is(bareWords(name)));

export function findBreadcrumb(outline: Outline): Box | null {
  const isTrail = (box: Box) => box.length <= 200 && box.endPiece - box.firstPiece > 1;
  for (const [index, { text, box }] of outline.pieces.entries()) {
    const startsTrail = HOME.is(text.trim()) && /^\s*[>»›→]/.test(outline.pieces[index + 1]?.text ?? '');
    if (startsTrail || (text.length < 100 && BREADCRUMB.occurIn(text))) {
      const trail = /[>»›→]./.test(text.trim())
        ? box
        : closest(box, (each) => isTrail(each) && each.length > text.trim().length + 3, 3);
      if (trail) return trail;
    }
  }
  return outline.boxes.find((box) => box.length > 1 && box.length <= 200 && BREADCRUMB_NAME.test(box.names)) ?? null;
}

/** The column's name: from the breadcrumb, the page's metadata, the heading over its rows, or its `<title>`. */
export function topicOf(outline: Outline, breadcrumb: Box | null, firstRowPiece?: number): string | null {
  const trail = breadcrumb ? trailOf(outline, breadcrumb) : [];
  // A last step such as "goods" or a district's name means little without the telling step above it.
  const telling = trail.findLastIndex((name) => subjectOfTopic(name) !== 'unknown');
  const last = trail.at(-1);
  if (last)
    return telling >= 0 && telling < trail.length - 1 && subjectOfTopic(trail[telling]!) === 'tender'
      ? `${trail[telling]} > ${last}`
      : last;

  const declared = outline.boxes.find(
    ({ tag, attributes }) => tag === 'meta' && /^ColumnName$/i.test(attributes.name ?? ''),
  );
  if (declared?.attributes.content) return tidy(declared.attributes.content);
  if (firstRowPiece === undefined) return null;
  const heading = headingBefore(outline, firstRowPiece);
  const named = tidy(outline.title).split(/\s?[-_|–—]\s?/)[0] ?? '';
  return heading ?? (isColumnName(named) ? named : null);
}

/** The name of the panel in which a piece of text stands. */
export function headingBefore({ pieces }: Outline, piece: number): string | null {
  const isHeading = (box: Box) =>
    box.length <= 2 * MAX_NAME_LENGTH && (/^(?:h\d|dt|caption)$/.test(box.tag) || /tit|head|\bhd\b/.test(box.names));
  const heading = pieces
    .slice(Math.max(0, piece - 8), piece)
    .findLast(({ text, box }) => isColumnName(text.trim()) && closest(box, isHeading, 2));
  return heading ? tidy(heading.text) : null;
}

function trailOf(outline: Outline, breadcrumb: Box): string[] {
  const pieces = piecesOf(outline, breadcrumb).map((piece) =>
    piece.gap === 'phrase' ? { ...piece, gap: 'line' as const } : piece,
  );
  const steps = joinPieces(pieces)
    .split(SEPARATOR)
    .map((step) => tidy(step).replace(TRANSLATION, ''));
  const start = steps.findLastIndex((step) => BREADCRUMB.occurIn(`${step}:`) || HOME.is(step));
  return steps.slice(start + 1).filter(isColumnName);
}
