import { findDataRows } from './data/data-rows.ts';
import { flatten, walk, type Data } from './data/unwrap.ts';
import { normaliseUrl } from './identity.ts';
import { noticeInData, type DataNotice } from './json-notice.ts';
import { countNoticeSigns, digestOf } from './markup/article.ts';
import { bodyUrlOf } from './markup/body-url.ts';
import { outlineOf } from './markup/outline.ts';
import { plainText } from './markup/text.ts';
import { nextGroupIn } from './pager/scripts.ts';
import { refusalInData } from './refusal.ts';
import { subjectOfColumn, subjectOfTitle } from './subject.ts';
import { blankAnalysis, type KnownContext, type PageAnalysis } from './types.ts';

const TOTAL_NAME = /total|count|recordnum/i;
const MIN_OWN_TEXT = 60;

/** Analyses a JSON, JSONP or XML reply. How an API pages is for a recipe to say, unless the reply names its next part. */
export function analyseData(data: Data, text: string, { url, now, expected }: KnownContext): PageAnalysis {
  const found = findDataRows(data, { base: url, now });
  const rows = found?.rows ?? [];
  const hasTotal = Object.keys(flatten(data)).some((path) => TOTAL_NAME.test(path) && !/\.\d+\./.test(path));
  const notice = expected === 'list' && found ? null : noticeInData(data, now);

  // A notice's own arrays hold its lots, files and related reading, and its text may have a table of dated rows.
  const standsApart =
    notice?.body &&
    notice.title &&
    !rows.some(({ title }) => title === notice.title) &&
    !hasTotal &&
    (found?.fields
      ? !Object.values(rows[0]?.values ?? {}).some((value) => value.length > 200)
      : !rows.some((row) => row.url));
  const isOnlyRow = rows.length === 1 && notice?.body && (expected === 'detail' || !hasTotal);
  const isDetail = !found || standsApart || isOnlyRow || (expected === 'detail' && (rows.length < 3 || !hasTotal));
  if (notice && isDetail && (notice.body || notice.files.length > 0)) return detailOf(notice, url);

  if (found) {
    const next = nextGroupIn(text, url);
    const subject = subjectOfColumn(
      null,
      rows.map(({ title }) => title),
    );
    return { ...blankAnalysis('list'), items: rows, subject, next: next ? { url: next } : null };
  }
  const refusal = refusalInData(data);
  if (refusal) return { ...blankAnalysis('blocked'), refusal };
  const hasEmptyArray = [...walk(data)].some(([value]) => Array.isArray(value) && value.length === 0);
  const isEmptyList =
    expected === 'list' ? hasEmptyArray || hasTotal : expected !== 'detail' && hasEmptyArray && hasTotal;
  return blankAnalysis(isEmptyList ? 'list' : 'other');
}

function detailOf({ title, body, files }: DataNotice, url: string): PageAnalysis {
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
    fingerprint: digestOf([title, text, ...files.map(({ name }) => name)].join('\n')),
  };
}
