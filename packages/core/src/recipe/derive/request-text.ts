import type { PageRequest } from '../../page/reply.ts';
import { applyFilters } from '../template.ts';

const FIXED_HEADERS = new Set(['referer', 'origin', 'accept', 'content-type', 'x-requested-with']);
const SEPARATOR = '\0';

const varyingHeaders = ({ headers = {} }: PageRequest) =>
  Object.entries(headers).filter(([name]) => !FIXED_HEADERS.has(name));

/** All that can vary in a request, as one text. It makes a path, query, form, JSON body and header all alike to derive. */
export function textOfRequest(request: PageRequest): string {
  const headers = varyingHeaders(request).map(([name, value]) => `${name}: ${value}`);
  return [request.url.slice(originOf(request).length), request.body ?? '', ...headers].join(SEPARATOR);
}

/** The reverse of textOfRequest. */
export function withText(request: PageRequest, text: string): PageRequest {
  const [path = '', body = '', ...lines] = text.split(SEPARATOR);
  const varying = lines.map((line) => [line.slice(0, line.indexOf(': ')), line.slice(line.indexOf(': ') + 2)]);
  const headers = { ...request.headers, ...(Object.fromEntries(varying) as Record<string, string>) };
  return {
    url: originOf(request) + path,
    ...(request.method && { method: request.method, body }),
    ...(Object.keys(headers).length > 0 && { headers }),
  };
}

const originOf = ({ url }: PageRequest): string => /^\w+:\/\/[^/?]*/.exec(url)?.[0] ?? '';

/** The ways in which a script may write a value into a request, given the text that comes before it. */
export function encodingsAfter(before: string): string[][] {
  const isInJson = before.endsWith('"') || /": ?$/.test(before);
  const isInHeader = before.split(SEPARATOR).length > 2;
  const usual = isInJson ? ['json'] : isInHeader ? [] : ['url'];
  return [usual, [], ['url'], ['form'], ['route'], ['uri'], ['url', 'url'], ['base64', 'url'], ['base64']];
}

/** Whether a stretch of a text is a whole word. An escape such as `%3A` ends a word. */
export function isWholeWord(text: string, start: number, end: number): boolean {
  const before = text.slice(Math.max(0, start - 3), start);
  return (!/[\w%]$/.test(before) || /%[\dA-F]{2}$/i.test(before)) && !/^\w/.test(text.slice(end, end + 1));
}

/** Where and how a value stands in a text as a whole word. */
export function locate(text: string, value: string): { start: number; end: number; filters: string[] } | undefined {
  for (const written of new Set([value, applyFilters(value, ['url']), applyFilters(value, ['json'])])) {
    for (let start = text.indexOf(written); written && start >= 0; start = text.indexOf(written, start + 1)) {
      const end = start + written.length;
      const filters = encodingsAfter(text.slice(0, start)).find((each) => applyFilters(value, each) === written);
      if (filters && isWholeWord(text, start, end)) return { start, end, filters };
    }
  }
  return undefined;
}

/** The name of the parameter whose value starts at a position. */
export function nameBefore(text: string, position: number): string {
  const before = text.slice(Math.max(0, position - 80), position).replace(/%[\dA-F]{2}|\{\{[^{}]*\}\}/gi, ' ');
  return before.match(/[A-Za-z][\w-]*/g)?.at(-1) ?? '';
}

/** A name for a variable that none has yet. */
export function freeName(wanted: string, taken: object): string {
  let name = wanted;
  for (let number = 2; name in taken; number++) name = `${wanted}${number}`;
  return name;
}
