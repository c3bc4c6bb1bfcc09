import type { Canvas } from '@napi-rs/canvas';
import { joinRulings, type Page, type Ruling, type Run } from '../pdf/geometry.ts';
import { heightOf, inkOf, widthOf, type Area, type Mask } from './bitmap.ts';
import { removeSeals, skewOf, turned } from './clean.ts';
import { findLines, recogniseLine, type RecognisedLine } from './models.ts';

/** Below this, a line is handwriting, a stain or a drawing more often than it is print. */
const LEAST_CERTAINTY = 0.7;
const UPRIGHT_CERTAINTY = 0.85;
/** The stages that lay out a PDF's page measure in points, with text of about this size. */
const TEXT_POINTS = 12;
const MOST_LINES = 600;

export interface RecognisedPage {
  page: Page;
  /** How many lines were seen, and could not be made out. */
  illegible: number;
}

const middleOf = (numbers: number[]) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1] ?? 0;

/** Unbroken runs of ink too long to be part of a character. Each may waver by a pixel. */
function rulingsOf({ width, height, on }: Mask, shortest: number, isUpright: boolean): Ruling[] {
  const [lanes, length, across, along] = isUpright ? [width, height, 1, width] : [height, width, width, 1];
  const found: Ruling[] = [];
  for (let at = 0; at < lanes - 1; at++) {
    for (let to = 0, from = 0; to <= length; to++) {
      if (to < length && (on[at * across + to * along] || on[(at + 1) * across + to * along])) continue;
      if (to - from >= shortest) found.push({ at, from, to });
      from = to + 1;
    }
  }
  return found;
}

/** The finder may run the texts of neighbouring cells together. */
function splitAtRulings(line: Area, vertical: Ruling[]): Area[] {
  const crossing = vertical.filter(
    ({ at, from, to }) => at > line.left && at < line.right && from < line.top + 4 && to > line.bottom - 4,
  );
  const edges = [line.left - 2, ...crossing.map(({ at }) => at), line.right + 2];
  const parts = edges.slice(1).map((right, index) => ({ ...line, left: edges[index]! + 2, right: right - 2 }));
  return parts.filter((part) => crossing.length === 0 || widthOf(part) > heightOf(part) / 2);
}

/** Straightens a picture that is askew, on its side or upside down, and finds its lines. */
async function setUpright(given: Canvas): Promise<{ canvas: Canvas; lines: Area[] }> {
  const attempt = async (degrees: number) => {
    const rough = turned(given, degrees);
    const canvas = turned(rough, -skewOf(rough));
    const lines = await findLines(canvas);
    const longest = lines.toSorted((a, b) => widthOf(b) - widthOf(a)).slice(0, 3);
    let certainty = 0;
    for (const line of longest) {
      const start = { ...line, right: Math.min(line.right, line.left + 8 * heightOf(line)) };
      certainty += (await recogniseLine(canvas, start)).certainty / longest.length;
    }
    const isOnItsSide = lines.filter((line) => heightOf(line) > 2 * widthOf(line)).length > lines.length / 3;
    return { canvas, lines, isOnItsSide, certainty: isOnItsSide ? 0 : certainty };
  };
  let best = await attempt(0);
  for (const degrees of best.isOnItsSide ? [90, 270] : [180]) {
    if (best.certainty >= UPRIGHT_CERTAINTY || best.lines.length === 0) break;
    const other = await attempt(degrees);
    if (other.certainty > best.certainty) best = other;
  }
  return best;
}

/** Sizes are told from the room that the characters take, and those near the usual one are made equal to it. */
function runsOf(lines: (Area & RecognisedLine)[]): { runs: Run[]; points: number } {
  const sizeOf = (line: Area & RecognisedLine) => {
    const ems = line.text.length - 0.45 * line.text.replace(/[^ -~]/g, '').length;
    return Math.min(heightOf(line), (widthOf(line) - heightOf(line) / 4) / ems);
  };
  const usual = middleOf(lines.flatMap((line) => Array.from(line.text, () => sizeOf(line))));
  const points = TEXT_POINTS / (usual || TEXT_POINTS);
  const runs = lines.map((line) => {
    const isLarger = line.text.length > 3 && sizeOf(line) > usual * 1.25;
    const size = isLarger ? TEXT_POINTS * 1.5 : TEXT_POINTS;
    const [left, right] = [line.left * points + size / 8, line.right * points - size / 8];
    return { text: line.text, left, right, y: ((line.top + line.bottom) / 2) * points + size / 3, size };
  });
  return { runs, points };
}

/** Reads a picture of a page into the runs of text and drawn lines that a PDF's page would give. */
export async function readPicture(picture: Canvas): Promise<RecognisedPage> {
  removeSeals(picture);
  const { canvas, lines } = await setUpright(picture);
  const ink = inkOf(canvas);
  const lineHeight = middleOf(lines.map(heightOf)) || Infinity;
  const [horizontal, vertical] = [rulingsOf(ink, 2.5 * lineHeight, false), rulingsOf(ink, 1.3 * lineHeight, true)];
  const areas = lines.flatMap((line) => splitAtRulings(line, vertical));
  const read = [];
  for (const area of areas.slice(0, MOST_LINES)) read.push({ ...area, ...(await recogniseLine(canvas, area)) });
  const { runs, points } = runsOf(read.filter(({ text, certainty }) => text && certainty >= LEAST_CERTAINTY));
  const inPoints = (rulings: Ruling[]) =>
    joinRulings(rulings.map(({ at, from, to }) => ({ at: at * points, from: from * points, to: to * points })));
  const rules = { horizontal: inPoints(horizontal), vertical: inPoints(vertical) };
  const unsure = read.filter((line) => line.certainty < LEAST_CERTAINTY && widthOf(line) > 3 * heightOf(line));
  return {
    page: { width: canvas.width * points, height: canvas.height * points, runs, rules },
    illegible: unsure.length + areas.length - read.length,
  };
}
