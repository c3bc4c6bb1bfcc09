import { filePattern } from './vocabulary.ts';

const NAMED_PARTS = ['sheet', 'invitation', 'instructions', 'scoring', 'contract', 'forms', 'needs'] as const;

/** `sheet` is the table of particulars (前附表) that heads the instructions to bidders. */
export type PartName = (typeof NAMED_PARTS)[number] | 'cover' | 'contents' | 'other';

/** The parts that are much the same in every tender document, and state nothing of this one. */
export const STANDARD_PARTS: PartName[] = ['contents', 'instructions', 'contract', 'forms'];

/** The lines from `start`, its heading, up to but not including `end`. */
export interface DocumentPart {
  name: PartName;
  start: number;
  end: number;
}

interface Heading {
  at: number;
  name: PartName;
  /** 章, 部分 or the like, if it is numbered as one. */
  unit: string | undefined;
}

const LONGEST_HEADING = 40;
const PAGE_OF_AN_ENTRY = /(?:[.…·]{3,}|\D)-?\d{1,3}-?$/;
const OWN_NUMBER = /^(?:[(（]?[\d一二三四五六七八九十]{1,2}[)）、.]|附表?[\d一]?[:：])/;
/** A form's heading this near the top is the document's own. */
const OPENING_LINES = 4;

const closedUp = (line: string) => (line.length > 3 * LONGEST_HEADING ? '' : line.replace(/\s/g, ''));

function headingAt(line: string, at: number): Heading | undefined {
  const text = closedUp(line);
  if (!text || text.length > LONGEST_HEADING || /[。；;，]|[:：]./.test(text.slice(5)) || PAGE_OF_AN_ENTRY.test(text))
    return undefined;
  if (filePattern('contents').test(text)) return { at, name: 'contents', unit: undefined };
  const [number = '', unit] = filePattern('chapter').exec(text) ?? [];
  const words = text.slice(number.length).replace(OWN_NUMBER, '');
  const name = NAMED_PARTS.find((part) => filePattern(`part-${part}`).test(words));
  return name || unit ? { at, name: name ?? 'other', unit } : undefined;
}

/** A table of contents, or the clause that lists the document's parts, has chapters with nothing between them. */
function withoutListings(headings: Heading[]): Heading[] {
  const runs: Heading[][] = [];
  for (const heading of headings) {
    const run = runs.at(-1) ?? [];
    // The first chapter may follow its own entry's list at once.
    const startsAgain = heading.name === 'invitation' && run.at(-1)?.name !== 'invitation' && run.length > 2;
    if (run.at(-1)?.at === heading.at - 1 && !startsAgain) run.push(heading);
    else runs.push([heading]);
  }
  const isListing = (run: Heading[]) =>
    new Set(run.map(({ name }) => name)).size > 3 || run.filter(({ unit }) => unit).length > 3;
  return runs.flatMap((run) => (isListing(run) ? run.filter(({ name }) => name === 'contents') : run));
}

/** Where chapters are numbered, a bare heading is only a section of one. Word's automatic numbers are not in the text. */
function chaptersAmong(headings: Heading[]): Heading[] {
  const numbered = headings.filter(({ unit, name }) => unit && name !== 'other');
  const isAlwaysKept = ({ name }: Heading) => name === 'sheet' || name === 'contents';
  const sheetAt = headings.find(({ name }) => name === 'sheet' || name === 'instructions')?.at ?? 0;
  const isFirstPart = ({ name, at }: Heading) => name === 'invitation' && at < sheetAt;
  if (numbered.length < 2)
    return headings.filter((heading) => heading.at >= sheetAt || isAlwaysKept(heading) || isFirstPart(heading));
  const isChapter = ({ unit }: Heading) => unit === numbered[0]!.unit;
  return headings.filter(
    (heading) => isChapter(heading) || isAlwaysKept(heading) || isFirstPart(heading) || heading.name === 'instructions',
  );
}

/** The instructions often follow their table with no heading but that of their first clause. */
function splitSheet(sheet: DocumentPart, lines: string[]): DocumentPart[] {
  const isFirstClause = (line: string) => filePattern('first-clause').test(closedUp(line));
  const start = sheet.start + lines.slice(sheet.start, sheet.end).findIndex(isFirstClause);
  return start > sheet.start
    ? [
        { ...sheet, end: start },
        { name: 'instructions', start, end: sheet.end },
      ]
    : [sheet];
}

/** The parts of a tender document, in order; none for any other text. */
export function documentPartsOf(lines: string[]): DocumentPart[] {
  if (lines.slice(0, OPENING_LINES).some((line) => filePattern('amendment').test(closedUp(line)))) return [];
  const headings = chaptersAmong(withoutListings(lines.flatMap((line, at) => headingAt(line, at) ?? [])));
  const has = (...names: PartName[]) => headings.some(({ name }) => names.includes(name));
  const signs = [has('invitation'), has('sheet', 'instructions'), has('scoring'), has('contract'), has('forms')];
  const isNumbered = headings.some(({ unit }) => unit);
  if (!has('sheet') && signs.filter(Boolean).length < (isNumbered ? 2 : 4)) return [];
  const starts = [{ name: 'cover' as const, at: 0 }, ...headings];
  const parts = starts.map(({ name, at }, index) => ({ name, start: at, end: starts[index + 1]?.at ?? lines.length }));
  return parts.flatMap((part) => (part.name === 'sheet' ? splitSheet(part, lines) : part));
}

function startsForm(lines: string[], at: number): boolean {
  const isHeading = (line: string) => filePattern('form').test(closedUp(line));
  const isOpening = (line: string) => filePattern('form-opening').test(line.slice(0, 200));
  if (!isHeading(lines[at]!)) return false;
  const next = lines.slice(at + 1, at + 4).find((line) => isHeading(line) || isOpening(line));
  return next !== undefined && !isHeading(next);
}

/** Where the blank forms and draft contracts after a notice begin. */
export function startOfForms(lines: string[]): number {
  if (opensAsForm(lines)) return lines.length;
  const at = lines.findIndex((_, index) => index >= OPENING_LINES && startsForm(lines, index));
  return at < 0 ? lines.length : at;
}

export const opensAsForm = (lines: string[]): boolean =>
  lines.slice(0, OPENING_LINES).some((_, at) => startsForm(lines, at));
