import { findDataRows, type DataRows } from './data/data-rows.ts';
import { statedInData } from './data/stated.ts';
import { valueAt, walk, type Data } from './data/unwrap.ts';
import { normaliseUrl } from './identity.ts';
import { noticeInData, type DataNotice } from './json-notice.ts';
import { contentDigest } from './markup/article.ts';
import { bodyUrlOf } from './markup/body-url.ts';
import { outlineOf } from './markup/outline.ts';
import { plainText } from './markup/text.ts';
import { findPaging } from './pager/paging.ts';
import { nextGroupIn } from './pager/scripts.ts';
import { refusalInData } from './refusal.ts';
import { countNoticeSigns, subjectOfList, subjectOfTitle } from './subject.ts';
import { blankAnalysis, type KnownContext, type PageAnalysis, type Stated } from './types.ts';

const TOTAL_NAME = /total|^(?:row|record|page|all|data)?_?count$|recordnum/i;
const MIN_OWN_TEXT = 60;

/** Analyses a JSON, JSONP or XML reply. How an API pages is for a recipe to say, unless the reply names its next part. */
export function analyseData(data: Data, text: string, { url, now, expected }: KnownContext): PageAnalysis {
  const values = [...walk(data)].filter(([, path]) => !path.some((key) => /^\d+$/.test(key)));
  const hasTotal = values.some(([, path]) => TOTAL_NAME.test(path.at(-1) ?? ''));
  const found = findDataRows(data, { base: url, now });
  const mayBeNotice = !found || expected === 'detail' || (expected !== 'list' && !hasTotal);
  const notice = mayBeNotice ? noticeInData(data, now) : null;
  if (notice && (!found || outweighsRows(notice, found, expected === 'detail'))) return describeDetail(notice, url);

  if (found) {
    const next = nextGroupIn(text, url);
    const titles = found.rows.map(({ title }) => title);
    return {
      ...blankAnalysis('list'),
      rows: found.rows,
      subject: subjectOfList(null, titles),
      next: next ? { url: next } : null,
      stated: { ...statedInMarkup(valueAt(data, found.path), url), ...statedInData(data, found.path) },
    };
  }
  const refusal = refusalInData(data);
  if (refusal) return { ...blankAnalysis('blocked'), refusal };
  const hasEmptyArray = values.some(([value]) => Array.isArray(value) && value.length === 0);
  const isEmptyList = expected === 'list' ? hasEmptyArray || hasTotal : !expected && hasEmptyArray && hasTotal;
  return blankAnalysis(isEmptyList ? 'list' : 'other');
}

/** Rows that come as markup may bring their pager, or an empty one whose attribute holds the total. */
function statedInMarkup(markup: Data | undefined, url: string): Stated {
  if (typeof markup !== 'string') return {};
  const outline = outlineOf(markup);
  const { rows, pages } = findPaging(outline, url, url, undefined).stated;
  const [count, ...others] = outline.boxes.flatMap(({ attributes }) => attributes.count?.match(/^\d{1,9}$/) ?? []);
  return { rows: rows ?? (count && others.length === 0 ? Number(count) : undefined), pages };
}

/** A notice has arrays too, of lots, files and related reading, and its text may hold a table of dated rows. */
function outweighsRows(
  { title, bodyPath }: DataNotice,
  { path, fields, rows }: DataRows,
  isExpected: boolean,
): boolean {
  if (bodyPath === null) return isExpected && rows.length < 3;
  const isInRows = path.length === 0 || `${bodyPath}.`.startsWith(`${path.join('.')}.`);
  if (!isInRows) return isExpected || title !== null;
  if (fields) return isExpected || rows.length === 1;
  return isExpected || (title !== null && !rows.some((row) => row.url));
}

function describeDetail({ title, body, files }: DataNotice, url: string): PageAnalysis {
  const outline = outlineOf(body);
  const text = plainText(outline);
  const pdf = files.find(({ address }) => /\.pdf/i.test(address));
  const pointsTo = () => bodyUrlOf(outline, url) ?? (pdf ? normaliseUrl(pdf.address, url) : null);
  return {
    ...blankAnalysis('detail'),
    title,
    subject: subjectOfTitle(title ?? ''),
    noticeSigns: countNoticeSigns(text),
    bodyUrl: text.length < MIN_OWN_TEXT ? pointsTo() : null,
    fingerprint: contentDigest([title, text, ...files.map(({ name }) => name)].join('\n')),
  };
}
