import { escapeText } from 'entities';
import type { Dictionary } from '../../dictionary/types.ts';
import { parsePage } from '../../page/parse.ts';
import { emptyRecord, FIELD_NAMES, FIELDS, namesOfKind, type FieldName, type TenderRecord } from '../../record.ts';
import { fold } from '../../values/text.ts';
import { clearField, fieldsAmong, fillGaps } from '../notice/merge.ts';
import { readNotice, type Hints, type NoticeReading } from '../notice/read.ts';
import { opensAsForm, documentPartsOf, startOfForms, type DocumentPart, type PartName } from './outline.ts';
import { linesOfParticulars, tickedOnly, withoutReferences } from './particulars.ts';
import {
  bodyOfPieces,
  markupOfPiece,
  piecesOfBody,
  piecesOfDocument,
  textOfPieces,
  type DocumentPiece,
} from './pieces.ts';
import { filePattern } from './vocabulary.ts';

export interface DocumentReading extends NoticeReading {
  /** It opens as a letter, a declaration or a contract does. */
  isForm: boolean;
}

const OF_A_RESULT = FIELD_NAMES.filter((name) => name !== 'noticeType' && 'boundToType' in FIELDS[name]);
const OF_A_CALL = FIELD_NAMES.filter((name) => !OF_A_RESULT.includes(name));
/** The parts that are read, in order, and the fields that each may give. */
const READ: [PartName, FieldName[]][] = [
  ['invitation', OF_A_CALL],
  ['sheet', OF_A_CALL.filter((name) => name !== 'publishedAt' && name !== 'items')],
  // A notice with no heading may stand before the first chapter.
  ['cover', OF_A_CALL],
  ['needs', fieldsAmong('items', 'lots', 'duration')],
  ['scoring', fieldsAmong('evaluation')],
];
/** Of a part, no more pieces are read. */
const MOST_PIECES = 300;
const COVER_LINES = 12;
const SHORTEST_PART = 20;
const SHORTEST_DOCUMENT = 8000;

/** A cover gives the project's name and the kind of document on lines of their own, often a character a line. */
function titleOnCover(cover: DocumentPiece[]): string | undefined {
  const lines = textOfPieces(cover)
    .replace(/[ \t]/g, '')
    .replace(/(?<=^.)\n(?=.$)/gm, '')
    .split('\n')
    .slice(0, COVER_LINES);
  const at = lines.findIndex((line) => filePattern('kind').test(line));
  if (at < 0) return undefined;
  const above = lines.slice(Math.max(0, at - 2), at).filter((line) => !filePattern('not-a-name').test(line));
  return [...above, lines[at]].join('');
}

function excerptOf(name: PartName, pieces: DocumentPiece[]): string {
  const rows = name === 'sheet' ? pieces.flatMap((piece) => piece.rows ?? []) : [];
  if (rows.length > 0) return markupOfPiece({ text: linesOfParticulars(rows).join('\n') });
  return pieces.map((piece) => markupOfPiece({ ...piece, text: withoutReferences(tickedOnly(piece.text)) })).join('');
}

/** A tender document calls for bids, whatever its blank forms and its draft contract say of winners and prices. */
function readTenderDocument(
  pieces: DocumentPiece[],
  parts: DocumentPart[],
  hints: Hints,
  dictionary: Dictionary,
): NoticeReading {
  const piecesOf = ({ name, start, end }: DocumentPart) =>
    pieces.slice(start + Number(name !== 'cover'), end).slice(0, MOST_PIECES);
  const onCover = titleOnCover(piecesOf(parts[0]!));
  const invitation = parts.find(({ name }) => name === 'invitation');
  const heading =
    onCover ?? pieces[invitation?.start ?? -1]?.text.replace(filePattern('chapter'), '').trim() ?? hints.title ?? '';
  const record = emptyRecord();
  const unknownAttributes = [];
  for (const [name, fields] of READ) {
    const own = parts.filter((part) => part.name === name).map(piecesOf);
    for (const part of own.filter((each) => textOfPieces(each).length >= SHORTEST_PART).slice(0, 2)) {
      const reading = readNotice(
        parsePage(`<h1>${escapeText(heading)}</h1>${excerptOf(name, part)}`),
        undefined,
        hints,
        dictionary,
      );
      for (const field of namesOfKind('yuan')) {
        if (!filePattern('money').test(reading.record.evidence[field]?.text ?? '') && reading.record[field])
          clearField(reading.record, field);
      }
      fillGaps(record, reading.record, fields);
      if (name === 'invitation') unknownAttributes.push(...reading.unknownAttributes);
    }
  }
  const named =
    record.projectName && !fold(heading).includes(fold(record.projectName)) && filePattern('kind').exec(heading);
  record.title = hints.title ?? (named ? `${record.projectName}${named[0]}` : heading || null);
  if (record.title)
    record.evidence.title = { text: record.title, rule: hints.title ? 'list-row' : 'cover', confidence: 0.8 };
  record.noticeType = 'tender';
  record.evidence.noticeType = { text: heading, rule: 'tender-document', confidence: 0.95 };
  return { record, unknownAttributes, body: bodyOfPieces(pieces), bodyText: textOfPieces(pieces), pictures: [] };
}

/** Marks each value that is not plainly in the document's typed text. */
function markOcr({ evidence }: TenderRecord, pieces: DocumentPiece[]): void {
  if (!pieces.some(({ byOcr }) => byOcr)) return;
  const typed = fold(textOfPieces(pieces.filter(({ byOcr }) => !byOcr)));
  for (const each of Object.values(evidence)) {
    const value = fold(each.text.slice(each.text.search(/[:：]/) + 1));
    if (each.rule !== 'list-row' && !(value && typed.includes(value))) each.ocr = true;
  }
}

/** Reads a file as a notice: a tender document by its parts, and any other without the blank forms at its end. */
export function readDocumentAsNotice(
  html: string,
  url: string | undefined,
  hints: Hints,
  dictionary: Dictionary,
): DocumentReading {
  const read = (markup: string) => readNotice(parsePage(markup), url, hints, dictionary);
  const pieces = piecesOfDocument(html);
  const lines = pieces.map(({ text }) => text);
  const parts = documentPartsOf(lines);
  const end = startOfForms(lines);
  let reading: NoticeReading;
  if (parts.length > 0) reading = readTenderDocument(pieces, parts, hints, dictionary);
  else if (end === pieces.length) reading = read(html);
  else
    reading = {
      ...read(pieces.slice(0, end).map(markupOfPiece).join('')),
      body: bodyOfPieces(pieces),
      bodyText: textOfPieces(pieces),
    };
  markOcr(reading.record, pieces);
  return { ...reading, isForm: parts.length === 0 && opensAsForm(lines) };
}

/** A page may hold a whole tender document. Unless its headline says that it is something else, it is read as one. */
export function mindTenderDocument(page: NoticeReading, dictionary: Dictionary): NoticeReading {
  const { noticeType, evidence, title, publishedAt, attachments, attributes } = page.record;
  const isOtherKind = noticeType !== 'tender' && evidence.noticeType?.rule === 'headline';
  if (page.bodyText.length < SHORTEST_DOCUMENT || isOtherKind || !dictionary.givesTenderRecord) return page;
  const pieces = piecesOfBody(page.body);
  const parts = documentPartsOf(pieces.map(({ text }) => text));
  if (parts.length === 0) return page;
  const { record } = readTenderDocument(pieces, parts, { title, date: publishedAt }, dictionary);
  for (const name of ['title', 'publishedAt'] as const) clearField(record, name);
  fillGaps(record, page.record, ['title', 'publishedAt']);
  return { ...page, record: { ...record, attachments, attributes } };
}
