import { hasChildren, isTag, isText, type AnyNode, type Element } from 'domhandler';
import { escapeText } from 'entities';
import { parsePage, UNSHOWN_TAGS, wholeRoot } from '../../page/parse.ts';
import { tidy } from '../../values/text.ts';
import type { TableView } from '../blocks.ts';
import { textOfBody, type BodyBlock } from '../notice/body.ts';

/** The attribute of a paragraph or a table that was read by OCR. */
export const OCR_MARK = 'data-ocr';

/** A paragraph or a table of a document. */
export interface DocumentPiece {
  /** A line for each paragraph or row, with tabs between cells. */
  text: string;
  rows?: TableView;
  byOcr: boolean;
}

const HOLDERS = new Set(['html', 'body', 'div', 'section', 'article', 'center', 'form', 'ol', 'ul']);
const LINE_ENDS = new Set(['p', 'br', 'li', 'div', 'tr', 'h1', 'h2', 'h3', 'h4', 'h5', 'h6']);

function rawText(node: AnyNode): string {
  if (isText(node)) return node.data.replaceAll('\n', ' ');
  if (!isTag(node) || UNSHOWN_TAGS.has(node.name)) return '';
  return node.children.map(rawText).join('') + (LINE_ENDS.has(node.name) ? '\n' : node.name === 'td' ? ' ' : '');
}

const linesIn = (node: AnyNode) => rawText(node).split('\n').map(tidy).filter(Boolean).join('\n');

function rowsIn(element: Element): TableView {
  const children = element.children.filter(isTag);
  if (element.name !== 'tr') return children.flatMap(rowsIn);
  const spanOf = (cell: Element, name: string) => Number(cell.attribs[name]) || 1;
  return [
    children.map((cell) => ({
      text: linesIn(cell),
      rowspan: spanOf(cell, 'rowspan'),
      colspan: spanOf(cell, 'colspan'),
    })),
  ];
}

function piecesIn(node: AnyNode): DocumentPiece[] {
  if (hasChildren(node) && (!isTag(node) || HOLDERS.has(node.name))) return node.children.flatMap(piecesIn);
  const byOcr = isTag(node) && OCR_MARK in node.attribs;
  const rows = isTag(node) && node.name === 'table' ? rowsIn(node) : undefined;
  const text = rows ? textOfBody([{ kind: 'table', rows }]) : linesIn(node);
  return text.trim() ? [{ text, rows, byOcr }] : [];
}

export const piecesOfDocument = (html: string): DocumentPiece[] => piecesIn(wholeRoot(parsePage(html)));

export const textOfPieces = (pieces: DocumentPiece[]): string => pieces.map(({ text }) => text).join('\n');

export const bodyOfPieces = (pieces: DocumentPiece[]): BodyBlock[] =>
  pieces.map(({ text, rows }) => (rows ? { kind: 'table', rows } : { kind: 'paragraph', text }));

export const piecesOfBody = (body: BodyBlock[]): DocumentPiece[] =>
  body.map((block) => ({
    text: textOfBody([block]),
    rows: block.kind === 'table' ? block.rows : undefined,
    byOcr: false,
  }));

const markupOfText = (text: string) => escapeText(text).replaceAll('\n', '<br>');
const markupOfRow = (row: TableView[number]) =>
  `<tr>${row.map(({ text, rowspan, colspan }) => `<td rowspan="${rowspan}" colspan="${colspan}">${markupOfText(text)}`).join('')}`;

export const markupOfPiece = ({ text, rows }: Pick<DocumentPiece, 'text' | 'rows'>): string =>
  rows ? `<table>${rows.map(markupOfRow).join('')}</table>` : `<p>${markupOfText(text)}</p>`;
