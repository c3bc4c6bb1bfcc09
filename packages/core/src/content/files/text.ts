import { documentPartsOf, STANDARD_PARTS } from './outline.ts';
import { piecesOfDocument, textOfPieces } from './pieces.ts';

/** A line for each paragraph or table row, with tabs between cells. */
export const textOfDocument = (html: string): string => textOfPieces(piecesOfDocument(html));

/** A file's lines: those about its own project, and those of the chapters that every tender document has. */
export function splitStandardText(text: string): { own: string[]; standard: string[] } {
  const lines = text.split('\n');
  const standard = documentPartsOf(lines).filter(({ name }) => STANDARD_PARTS.includes(name));
  const isStandard = (_: string, at: number) => standard.some(({ start, end }) => at >= start && at < end);
  return { own: lines.filter((line, at) => !isStandard(line, at)), standard: lines.filter(isStandard) };
}
