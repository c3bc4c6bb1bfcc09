import { OPS, Util } from 'pdfjs-dist/legacy/build/pdf.mjs';
import type { PDFOperatorList } from 'pdfjs-dist/types/src/display/api.js';
import { joinRulings, SNAP, type Rules } from './geometry.ts';

type Matrix = number[];
type Point = [x: number, y: number];

// pdf.js packs a path as a code, then that step's coordinates: move, line, curve, quadratic curve, close.
const COORDINATES = [2, 2, 6, 4, 0];
const [MOVE, CLOSE] = [0, 4];
const FILLS = new Set<number>([OPS.fill, OPS.eoFill]);

function subpaths(path: ArrayLike<number>, matrix: Matrix): Point[][] {
  const found: Point[][] = [];
  for (let at = 0; at < path.length;) {
    const code = path[at]!;
    at += 1 + (COORDINATES[code] ?? 0);
    if (code === MOVE) found.push([]);
    const points = found.at(-1) ?? [];
    const point: Point = [path[at - 2]!, path[at - 1]!];
    Util.applyTransform(point, matrix);
    points.push(code === CLOSE ? (points[0] ?? point) : point);
  }
  return found;
}

/** Adds the shape that holds these points, if it is thin enough to be a line. */
function addIfThin(points: Point[], rules: Rules): void {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points) {
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
  }
  if (bottom - top <= SNAP) rules.horizontal.push({ at: (top + bottom) / 2, from: left, to: right });
  if (right - left <= SNAP) rules.vertical.push({ at: (left + right) / 2, from: top, to: bottom });
}

/** The lines drawn on a page, whether stroked or filled as thin boxes. */
export function drawnRules({ fnArray, argsArray }: PDFOperatorList, pageMatrix: Matrix): Rules {
  const rules: Rules = { horizontal: [], vertical: [] };
  const saved: Matrix[] = [];
  let matrix = pageMatrix;
  fnArray.forEach((operator, index) => {
    const args = argsArray[index];
    if (operator === OPS.save || operator === OPS.paintFormXObjectBegin) saved.push(matrix);
    if (operator === OPS.restore || operator === OPS.paintFormXObjectEnd) matrix = saved.pop() ?? matrix;
    if (operator === OPS.transform) matrix = Util.transform(matrix, args);
    if (operator === OPS.paintFormXObjectBegin && args[0]) matrix = Util.transform(matrix, args[0]);
    if (operator !== OPS.constructPath) return;
    const [paint, [path]] = args as [number, [ArrayLike<number> | null]];
    if (paint === OPS.endPath || !path) return;
    for (const points of subpaths(path, matrix)) {
      if (FILLS.has(paint)) addIfThin(points, rules);
      else points.slice(1).forEach((point, step) => addIfThin([points[step]!, point], rules));
    }
  });
  return { horizontal: joinRulings(rules.horizontal), vertical: joinRulings(rules.vertical) };
}
