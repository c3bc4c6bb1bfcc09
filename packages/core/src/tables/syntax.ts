import type { Cell, TableOptions } from './types.ts';
import { vocabulary } from './vocabulary.ts';

export type Syntax = 'empty' | 'number' | 'measure' | 'code' | 'prose' | 'proper' | 'words';

/** What a cell's own text and format say, before its neighbours are heard. */
export interface Clue {
  syntax: Syntax;
  /** Positive for an attribute and negative for a value; 3 is near certain. */
  lean: number;
}

export type Clues = (cell: Cell) => Clue;

const LONGEST_NAME = 40;
const HAN = /[\u4e00-\u9fff]/;
const NO_VALUE = /^[-—–－_/\\.*]*$/;
const NUMBER = /^[-+(（¥￥$]?[\d０-９][\d０-９,，.%％)）]*$/;
const NUMBERING = /^(?:[(（][\d一二三四五六七八九十]{1,3}[)）]|[\d一二三四五六七八九十]{1,3}[、.．](?!\d))/;
const ASIDE = /[(（][^(（)）]*[)）]|[%％*]/g;

function endingLength(name: string, endings: Set<string>): number {
  for (let length = Math.min(3, name.length); length > 0; length--) if (endings.has(name.slice(-length))) return length;
  return 0;
}

function wordClue(name: string): Clue {
  const { attributeEndings, attributeBeginnings, valueEndings, values } = vocabulary();
  if (values.has(name)) return { syntax: 'proper', lean: -2 };
  const [attribute, value] = [endingLength(name, attributeEndings), endingLength(name, valueEndings)];
  if (value > attribute && name.length > 2) return { syntax: 'proper', lean: -2 };
  let lean = [-0.3, 1, 2, 2][attribute]!;
  if (attributeBeginnings.has(name.slice(0, 2))) lean = Math.max(lean, 0.5) + 0.5;
  if (name.length > 10) lean -= (name.length - 10) / 8;
  if (/[\dA-Za-z]/.test(name)) lean -= 0.7;
  return { syntax: 'words', lean };
}

function textClue(text: string, { isAttribute }: TableOptions): Clue {
  if (text.length > LONGEST_NAME) return { syntax: 'prose', lean: -3 };
  if (NO_VALUE.test(text)) return { syntax: 'empty', lean: text ? -1 : 0 };
  if (NUMBER.test(text)) return { syntax: 'number', lean: -3 };
  if (/[:：]$/.test(text) || isAttribute?.(text)) return { syntax: 'words', lean: 3 };
  const name = text.replace(NUMBERING, '').replace(ASIDE, '') || text;
  if (!HAN.test(name)) return { syntax: 'code', lean: /\d/.test(name) ? -2.5 : -0.7 };
  if (/[，。；;□√☑]/.test(name)) return { syntax: 'prose', lean: -2.5 };
  const clue = wordClue(name);
  return /\d/.test(name) && clue.lean < 1 ? { syntax: 'measure', lean: -2 } : clue;
}

export function readClues(cells: Cell[], options: TableOptions): Clues {
  const filled = cells.filter((cell) => cell.text);
  // Emphasis says something only where it sets some cells apart.
  const emphasisCounts = filled.some((cell) => !cell.emphasised);
  const clues = new Map<Cell, Clue>();
  for (const cell of cells) {
    const clue = textClue(cell.text.slice(0, LONGEST_NAME * 4).replace(/\s/g, ''), options);
    if (cell.emphasised && emphasisCounts) clue.lean += cell.element.name === 'th' ? 3 : 1;
    clues.set(cell, clue);
  }
  return (cell) => clues.get(cell)!;
}
