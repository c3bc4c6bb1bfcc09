import { crossCheck } from '../checks/cross-checks.ts';
import type { Dictionary } from '../dictionary/types.ts';
import { unpackTree, type PackedTree } from '../page/packed.ts';
import { parsePage, type PageTree } from '../page/parse.ts';
import type { Reply } from '../page/reply.ts';
import type { TenderRecord } from '../record.ts';
import { withQueriesOf } from '../structure/query-encoding.ts';
import { withDictionary } from '../structure/vocabulary.ts';
import { addFiles, type AttachedFile } from './files/add.ts';
import { mindTenderDocument, readDocumentAsNotice } from './files/document.ts';
import { linkedPictures } from './notice/attachments.ts';
import type { UnknownAttribute } from './notice/attributes.ts';
import type { BodyBlock } from './notice/body.ts';
import { hasNoBody, lacksKeyFields } from './notice/merge.ts';
import { readNotice, type Hints, type NoticeReading } from './notice/read.ts';
import { sourceOfText, type Source } from './source.ts';

/** Raised whenever a change to the code can change a record. */
export const EXTRACTOR_VERSION = '5';

export interface NoticeInput {
  /** Without one, only text is read: documents need more than the core has. */
  readSource?: (reply: Reply) => Source | Promise<Source>;
  page: Reply;
  hints?: Hints;
  /** The page's tree, if the crawler has left it. */
  packed?: PackedTree;
}

/** What a page says by itself. `addFiles` completes it from its attachments. */
export interface Extraction {
  tree: PageTree;
  record: TenderRecord;
  bodyText: string;
  body: BodyBlock[];
  /** Labels that the dictionary lacks, found by the separators that its known labels use. */
  unknownAttributes: UnknownAttribute[];
  warnings: string[];
  /** The notice is pictures. Those that the page links to are among its attachments. */
  scan: boolean;
  /** The page's own bytes hold pictures that OCR has yet to read. */
  wantsOcr: boolean;
  /** The page lacks key fields that one of `record.attachments` may hold. */
  wantsAttachments: boolean;
}

/** A picture may be the notice if the page has less text than this, and lacks key fields. */
const LONGEST_CAPTION = 300;

/** An archive is read as its likeliest document, which the others complete. */
function readArchive(
  [main, ...others]: AttachedFile[],
  read: (html: string) => NoticeReading,
  dictionary: Dictionary,
): NoticeReading {
  const reading = read(main!.html);
  return {
    ...reading,
    record: addFiles({ record: reading.record, body: reading.bodyText }, others, dictionary).record,
  };
}

/**
 * Throws an InputError for a page that is empty, binary or past a limit.
 * The result's strings are slices of the page: to keep one for long, copy it, as posting it from a thread does.
 */
export async function extractNotice(
  { page, readSource = sourceOfText, hints = {}, packed }: NoticeInput,
  dictionary: Dictionary,
): Promise<Extraction> {
  const source = await withDictionary(dictionary, () => readSource(page));
  const options = { located: page.forWrapper };
  const tree = (packed && unpackTree(packed, source.html, options)) ?? parsePage(source.html, options);
  const readDocument = (html: string) => readDocumentAsNotice(html, page.url, hints, dictionary);
  const readPage = () => readNotice(tree, page.url, hints, dictionary);
  let reading: NoticeReading;
  if (source.members?.length) reading = readArchive(source.members, readDocument, dictionary);
  else if (source.isDocument && dictionary.givesTenderRecord) reading = readDocument(source.html);
  else reading = mindTenderDocument(withQueriesOf(page, readPage), dictionary);

  const { record, body, bodyText, unknownAttributes } = reading;
  crossCheck(record);
  const isWanting = lacksKeyFields(record) || (hasNoBody(bodyText, record) && !record.buyer);
  const isCaption = bodyText.length - (record.title?.length ?? 0) < LONGEST_CAPTION;
  const pictures = isWanting && isCaption && dictionary.givesTenderRecord && !source.isDocument ? reading.pictures : [];
  const scan = source.scan || (pictures.length > 0 && record.attachments.length === 0 && hasNoBody(bodyText, record));
  record.attachments.push(...linkedPictures(pictures, page.url, record.attachments));
  return {
    tree,
    record,
    body,
    bodyText,
    unknownAttributes,
    warnings: source.warnings,
    scan,
    wantsOcr: Boolean(source.wantsOcr) || pictures.some(({ address }) => address.startsWith('data:')),
    wantsAttachments: isWanting && record.attachments.length > 0,
  };
}
