import { decodeReply } from '../../page/decode.ts';
import type { Reply } from '../../page/reply.ts';
import { analysePage } from '../analyse.ts';
import { unwrap } from '../data/unwrap.ts';
import { DOCUMENT_FILE } from '../identity.ts';
import { articleOf } from '../markup/article.ts';
import { outlineOfReply } from '../markup/outline.ts';

type Fetched = Reply & { url: string };

/** With fewer of a notice's labels, a page's text may be only the frame round a picture or a file. */
const TELLING_SIGNS = 3;
const MOST_STAMPED_LINES = 3;

/** What a page shows or offers besides its text. A query may hold a token, so it counts only where the text says little. */
function filesOf(reply: Fetched, isTelling: boolean): string {
  if (unwrap(decodeReply(reply)) !== undefined) return isTelling ? '' : reply.bytes.toString('latin1');
  return outlineOfReply(reply)
    .boxes.flatMap(({ tag, attributes: { href = '', src = '' } }) => {
      if (isTelling) return DOCUMENT_FILE.exec(href) ? href.split(/[?;]/)[0]!.split('/').slice(-1) : [];
      return /down|file|attach/i.test(href) || DOCUMENT_FILE.test(href)
        ? [href]
        : tag === 'script' || !src
          ? []
          : [src];
    })
    .join(' ');
}

/** Whether two replies give one notice: the same text, and the same files and pictures. */
export function isSameNotice(one: Fetched, other: Fetched): boolean {
  const [a, b] = [analysePage(one, { expected: 'detail' }), analysePage(other, { expected: 'detail' })];
  if (a.label !== 'detail' || a.fingerprint === null || a.fingerprint !== b.fingerprint) return false;
  const isTelling = a.noticeSigns >= TELLING_SIGNS;
  return one.bytes.equals(other.bytes) || filesOf(one, isTelling) === filesOf(other, isTelling);
}

const linesOf = (reply: Fetched) => articleOf(outlineOfReply(reply)).lines;
const withoutNumbers = (line: string) => line.replace(/\d+/g, '0');

/** The places of the lines that differ between two pages, if they differ in nothing but a few lines' numbers. */
export function renumberedLines(one: Fetched, other: Fetched): string | null {
  const [a, b] = [linesOf(one), linesOf(other)];
  const places = [...a.keys()].filter((at) => a[at] !== b[at]);
  const isSlight = a.length === b.length && places.length > 0 && places.length <= MOST_STAMPED_LINES;
  const isOnlyNumbers = isSlight && places.every((at) => withoutNumbers(a[at]!) === withoutNumbers(b[at]!));
  return isOnlyNumbers && filesOf(one, true) === filesOf(other, true) ? places.join() : null;
}

/** An address without whatever may be an id or a token. Two addresses that one template made have the same shape. */
export function addressShape(url: string): string {
  const { pathname, searchParams } = new URL(url);
  const path = pathname.replace(/[^/]*(?:[\d%]|[^/]{12})[^/]*/g, '*').replace(/\*.*/, '*');
  return `${path}?${[...searchParams.keys()]
    .filter((name) => name.length < 12)
    .sort()
    .join()}`;
}
