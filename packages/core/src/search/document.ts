import { splitStandardText } from '../content/files/index.ts';
import { amountOf, namesOfKind, type TenderRecord } from '../record.ts';
import { foldedClauses, stockTest, type Boilerplate, type StockTest } from './boilerplate.ts';
import { addTextKeys, amountBand, distinctInOrder, endBand, facetKey, type Key } from './keys.ts';
import { subjectLinesOf } from './subject.ts';
import { foldEach, foldForSearch } from './words.ts';

/** What the index holds for one notice, in forms that leave a worker thread cheaply. Its texts are folded lines. */
export interface SearchDocument {
  /** What is bought: the title and project, the lots and items, and the scope. */
  subject: string;
  /** The buyer, the suppliers and the agency. */
  parties: string;
  /**
   * The buyer, the suppliers, the rest of the notice, its attachments, their standard chapters, the site's boilerplate,
   * the qualifications and the duration.
   */
  text: string;
  /** In order, which costs the index least. */
  keys: Int32Array;
  /** Of the boilerplate that was set apart. */
  edition: number;
}

/** A longer body is searched only this far. */
export const MAX_BODY_CHARACTERS = 200_000;
/** And so much of a notice's attachments, each distinct line counting once. */
const MAX_FILE_CHARACTERS = 200_000;

type Searchable = Partial<TenderRecord>;

/** A run of letters or digits brings its own spaces. */
const joinFolded = (pieces: string[]): string => pieces.join(' ').replace(/ {2,}/g, ' ');

function facetKeys(record: Searchable): Key[] {
  const amount = amountOf(record);
  const code = record.region?.code;
  return [
    facetKey('type', record.noticeType ?? 'other'),
    ...(['category', 'method', 'evaluation'] as const).flatMap((name) =>
      record[name] ? facetKey(name, record[name]) : [],
    ),
    ...(['consortium', 'smeOnly'] as const).flatMap((name) => (record[name] ? facetKey('says', name) : [])),
    ...(code ? [2, 4, 6].map((digits) => facetKey('region', code.slice(0, digits))) : []),
    ...(typeof amount === 'number' ? [facetKey('amount', amountBand(amount))] : []),
    ...(record.contractEnd ? [facetKey('ends', endBand(parseInt(record.contractEnd)))] : []),
  ];
}

function splitBoilerplate(text: string, isStock: StockTest) {
  const split = { own: [] as string[], stock: [] as string[] };
  for (const clause of foldedClauses(text)) split[isStock(clause) ? 'stock' : 'own'].push(clause);
  return split;
}

/** What is particular to the project goes first, so that a limit cuts the standard chapters. */
function fileLines(texts: string[], body: string, isStock: StockTest): [own: string, standard: string] {
  if (texts.length === 0) return ['', ''];
  const parts = texts.map(splitStandardText);
  const seen = new Set(body.split('\n'));
  let room = MAX_FILE_CHARACTERS;
  const [own = '', standard = ''] = (['own', 'standard'] as const).map((kind) => {
    const fresh = parts.flatMap((part) => part[kind]).filter((line) => !seen.has(line) && seen.add(line));
    const text = fresh.join('\n').slice(0, room);
    room -= text.length;
    return text;
  });
  const split = splitBoilerplate(own, isStock);
  return [joinFolded(split.own), joinFolded([foldForSearch(standard), ...split.stock])];
}

/** Pure, so it can run off the main thread. `body` is the notice's plain text. */
export function searchDocument(
  record: Searchable,
  body: string,
  fileTexts: string[] = [],
  boilerplate: Boilerplate | null = null,
): SearchDocument {
  const isStock = stockTest(boilerplate?.clauses);
  const foldLine = (values: Parameters<typeof foldEach>[0]) => joinFolded(foldEach(values));
  const buyer = foldLine([record.buyer?.name]);
  const agency = foldLine([record.agency?.name]);
  const suppliers = foldLine([...(record.awards ?? []), ...(record.candidates ?? [])].flatMap((row) => row.suppliers));
  const searched = body.slice(0, MAX_BODY_CHARACTERS);
  const subjectLines = subjectLinesOf(record, searched, isStock);
  const subject = subjectLines.map(joinFolded).join(' \n ');

  // A field may come from an attachment, a list's row or a correction, and so be missing from the body.
  const fields = [
    ...namesOfKind('text', 'passage').map((name) => record[name]),
    ...(record.attachments ?? []).map(({ name }) => name),
  ].filter((field) => field && !searched.includes(field));
  const page = splitBoilerplate([...fields, searched].join('\n'), isStock);
  const ownText = joinFolded(page.own);
  const { province, city, county } = record.region ?? {};
  const facts = [...subjectLines.flat(), agency, ...foldEach([province, city, county])];
  const [files, standard] = fileLines(fileTexts, searched, isStock);
  const own = [buyer, suppliers, joinFolded([...facts.filter((fact) => !ownText.includes(fact)), ownText]), files];

  const keys = facetKeys(record);
  addTextKeys(keys, own.join(' \n '), 'text');
  addTextKeys(keys, standard, 'standard');
  addTextKeys(keys, subject, 'subject');
  addTextKeys(keys, buyer, 'buyer');
  addTextKeys(keys, suppliers, 'supplier');
  addTextKeys(keys, agency, 'agency');
  const apart = [standard, joinFolded(page.stock), foldLine([record.qualifications]), foldLine([record.duration])];
  return {
    subject,
    parties: [buyer, suppliers, agency].join('\n'),
    text: [...own, ...apart].join(' \n '),
    keys: distinctInOrder(keys),
    edition: boilerplate?.edition ?? 0,
  };
}
