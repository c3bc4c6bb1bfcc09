import { decodeReply } from '../page/decode.ts';
import type { Reply } from '../page/reply.ts';
import { analyseData } from './analyse-data.ts';
import { analyseMarkup } from './analyse-markup.ts';
import { unwrap } from './data/unwrap.ts';
import { contentDigest } from './markup/article.ts';
import { outlineOfReply } from './markup/outline.ts';
import { plainText } from './markup/text.ts';
import { withQueriesOf } from './query-encoding.ts';
import { refusalOfStatus } from './refusal.ts';
import { subjectOfTitle } from './subject.ts';
import { blankAnalysis, type PageAnalysis, type PageContext } from './types.ts';

/** The first bytes of PDF, of old Office files, of ZIP (so also DOCX and XLSX), and of RTF and RAR. */
const DOCUMENT_SIGNATURES = ['%PDF-', '\xd0\xcf\x11\xe0', 'PK\x03\x04', '{\\rtf', 'Rar!'];
const PICTURE_SIGNATURES = ['\xff\xd8\xff', '\x89PNG', 'GIF8'];
const MAX_ERROR_TEXT = 3000;

const startsWithAny = (bytes: Buffer, signatures: string[]) =>
  signatures.some((signature) => bytes.toString('latin1', 0, signature.length) === signature);

/** Whether a reply is a document or a picture, and no page. */
export const isFileReply = ({ bytes }: Reply): boolean =>
  startsWithAny(bytes, [...DOCUMENT_SIGNATURES, ...PICTURE_SIGNATURES]);

/** Labels a reply and reads its structure: rows, next page, links, and whether the site refused it. */
export function analysePage(reply: Reply & { url: string }, context: PageContext = {}): PageAnalysis {
  const { url, status = 200, bytes } = reply;
  if (status >= 400) {
    const outline = outlineOfReply(reply);
    const refusal = refusalOfStatus(status, `${outline.title}\n${plainText(outline)}`.slice(0, MAX_ERROR_TEXT));
    return { ...blankAnalysis(refusal ? 'blocked' : 'other'), refusal };
  }

  if (isFileReply(reply)) {
    if (context.expected !== 'detail' && startsWithAny(bytes, PICTURE_SIGNATURES)) return blankAnalysis('other');
    return {
      ...blankAnalysis('detail'),
      subject: subjectOfTitle(context.linkTitle ?? ''),
      fingerprint: contentDigest(bytes),
    };
  }

  const text = decodeReply(reply);
  const data = unwrap(text);
  const known = { ...context, url, now: context.now ?? new Date() };
  return withQueriesOf(reply, () =>
    data === undefined ? analyseMarkup(outlineOfReply(reply, text), known) : analyseData(data, text, known),
  );
}
