import { unescape } from 'node:querystring';
import type { PageRequest } from '../page/reply.ts';
import { normaliseUrl } from '../structure/identity.ts';
import { noticeInData } from '../structure/json-notice.ts';
import { contentDigest } from '../structure/markup/article.ts';
import type { Row } from '../structure/types.ts';
import type { NoticeRoute } from './schema.ts';
import { fill, fillRequest, namesIn, textsOf, type Values } from './template.ts';

/** A row's own values, as `row.FIELD`, and its day as `date`. */
export function rowValues({ values = {}, date }: Row): Values {
  const named = Object.entries(values).map(([name, value]) => [`row.${name}`, value]);
  return { ...(Object.fromEntries(named) as Values), ...(date && { date }) };
}

/**
 * The parts of an address: `link.NAME` for a parameter, `link.1` for the last step of its path or route, `link.2` for
 * the one before, and `link.1.1` for the last number in `link.1`.
 */
export function linkValues(url: string | null): Values {
  if (!url) return {};
  const { pathname, searchParams, hash } = new URL(url);
  const [route = '', routeQuery] = hash.slice(1).split('?');
  const values: Values = {};
  for (const [name, value] of [...searchParams, ...new URLSearchParams(routeQuery)]) values[`link.${name}`] = value;
  const steps = `${pathname.replace(/\.[a-z]{2,5}$/, '')}/${route}`.split('/').filter(Boolean).map(unescape).reverse();
  for (const [index, step] of steps.entries()) {
    values[`link.${index + 1}`] = step;
    const numbers = (step.match(/\d+/g) ?? []).reverse();
    if (numbers.length <= 3) numbers.forEach((number, nth) => (values[`link.${index + 1}.${nth + 1}`] = number));
  }
  return values;
}

export const canFill = (templates: string[], values: Values): boolean =>
  templates.flatMap(namesIn).every((name) => values[name] !== undefined);

/** The text, as markup, that a row's own values hold. */
export const textInRow = ({ values = {} }: Row): string => noticeInData(values, new Date())?.body ?? '';

/** With no address to know it by, a notice is known by its title, date and text. */
function givenRequest(row: Row): PageRequest {
  const digest = contentDigest([row.title, row.date, textInRow(row)].join('\n'));
  return { url: `urn:row:${digest}`, given: JSON.stringify({ ...row.values, title: row.title }) };
}

/** Gives a row the address and request of its notice. A row's own link stands, unless the template reworks it. */
export function routeRow(row: Row, route: NoticeRoute | undefined, variables: Values = {}): Row {
  const own = { ...variables, ...rowValues(row) };
  let { url } = row;
  if (route?.url && (!url || route.url.includes('{{link.'))) {
    const values = { ...own, ...linkValues(url) };
    if (canFill([route.url], values)) url = normaliseUrl(fill(route.url, values));
  }
  if (route?.inRow && textInRow(row)) return { title: row.title, url, date: row.date, request: givenRequest(row) };
  const values = { ...own, ...linkValues(url) };
  const request = route?.request && canFill(textsOf(route.request), values) && fillRequest(route.request, values);
  return { title: row.title, url, date: row.date, ...(request && { request }) };
}
