import { normaliseUrl } from '../identity.ts';
import type { Outline } from '../markup/outline.ts';
import { callsIn } from '../markup/targets.ts';
import { evaluate } from './handlers.ts';

/** A pager that a script draws. */
export interface ScriptPager {
  current: number;
  pageCount: number | undefined;
  /** Null where the script does not show how addresses are made. */
  urlOf: (page: number) => string | null;
  position: number;
}

const PAGER_CALL = /(?<!function\s{1,3})(?<![\w$])[\w$]{0,20}pag(?:e|er|ing)[\w$]{0,12}\s?\([^(){}]{3,200}\)/gi;
const PAGER_LIBRARY =
  /\.pagination\s?\(|laypage|\.paging\s?\(|createPage|\bPager\s?\(|pageCount|totalPages?\b|countPage/i;
const EXTENSION = /^\.?[sjx]?html?$/;
const LOCATION = /location(?:\.href\s{0,3}=|\s{0,3}=|\.(?:replace|assign)\s?\()\s{0,3}([^;\n}]{1,300})/g;

/** `pageNumber` is what the caller knows of the page's place. */
export function findScriptPager({ scripts }: Outline, url: string, pageNumber: number | undefined): ScriptPager | null {
  const all = scripts.map(({ source }) => source).join('\n');
  let fallback: ScriptPager | null = null;
  for (const { box, source } of scripts) {
    if (!/pag/i.test(source)) continue;
    const pager = numberedFiles(source, all, url) ?? countedPager(source, url, pageNumber);
    if (pager?.urlOf(pager.current + 1)) return { ...pager, position: box.firstPiece };
    if (pager) fallback ??= { ...pager, position: box.firstPiece };
  }
  return fallback;
}

function setting(source: string, name: string): string | undefined {
  return new RegExp(String.raw`(?<![\w$])(?:${name})['"]?\s{0,3}[:=]\s{0,3}(?:parseInt\()?['"]?([\w.-]+)`, 'i').exec(
    source,
  )?.[1];
}

function numberSetting(source: string, name: string): number | undefined {
  const value = new RegExp(
    String.raw`(?<![\w$])(?:${name})['"]?\s{0,3}[:=]\s{0,3}(?:parseInt\()?['"]?(\d{1,9})\b`,
    'i',
  ).exec(source)?.[1];
  return value === undefined ? undefined : Number(value);
}

/** `createPageHTML(25, 0, "index", "html")` in any order of arguments, and the same settings by name. */
function numberedFiles(source: string, allScripts: string, url: string): Omit<ScriptPager, 'position'> | null {
  const call = [...source.matchAll(PAGER_CALL)]
    .flatMap(([text]) => callsIn(text))
    .find(({ values }) => values.some((value) => EXTENSION.test(value)));
  const values =
    call?.values.map((value) => String(numberSetting(allScripts, value.replace(/\W/g, '') || '-') ?? value)) ?? [];
  const extensionAt = values.findIndex((value) => EXTENSION.test(value));
  const file = /\/([^/]+?)(?:_(\d+))?\.([sjx]?html?)$/.exec(new URL(url).pathname);
  const byName =
    setting(source, 'prefix') ??
    (/countPage/.test(source) ? (/['"](\w+?)_?['"]\s?\+/.exec(source)?.[1] ?? file?.[1] ?? 'index') : undefined);
  const prefix = call
    ? (values.slice(0, extensionAt).findLast((value) => /^[a-z][\w-]*$/i.test(value)) ?? file?.[1] ?? 'index')
    : byName;
  const extension = call
    ? values[extensionAt]
    : (setting(source, 'suffix') ?? /['"]\.?([sjx]?html?)\\?['"]/.exec(source)?.[1]);
  const numbers = call
    ? values.filter((value) => /^\d+$/.test(value)).map(Number)
    : [
        numberSetting(source, 'size|countPage|pageCount|total'),
        numberSetting(source, 'current|currentPage|pageIndex'),
      ].filter((number) => number !== undefined);
  if (!prefix || !extension || numbers.length < 2) return null;

  // The address tells which number is the current page: the first file is page 0 or 1, and `index_3` is page 3.
  const inAddress = file?.[1] === prefix && file[2] ? Number(file[2]) : undefined;
  const shown = inAddress ?? Math.min(...numbers);
  const rest = numbers.toSpliced(numbers.includes(shown) ? numbers.lastIndexOf(shown) : 1, 1);
  const pageCount = rest[0] ?? 1;
  // From a later page the two ways of counting look alike, except that only one of them has a file `_1`.
  const countsFromOne =
    inAddress === undefined ? shown === 1 : inAddress > 1 && (inAddress === pageCount || extensionAt > 3);
  const offset = countsFromOne ? 0 : 1;
  const urlOf = (page: number) => normaliseUrl(`${prefix}_${page - offset}.${extension.replace('.', '')}`, url);
  return { current: shown + offset, pageCount, urlOf };
}

/** A pager widget that is given its totals, and whose callback may build each page's address. */
function countedPager(
  source: string,
  url: string,
  pageNumber: number | undefined,
): Omit<ScriptPager, 'position'> | null {
  if (!PAGER_LIBRARY.test(source)) return null;
  const size = numberSetting(source, 'pageSize|limit|perPage|items_per_page');
  const total = numberSetting(source, 'total|count|totalCount|totalRecords?|recordCount|totalSize');
  const pageCount =
    numberSetting(source, 'pageCount|totalPages?|pages|countPage') ??
    (size && total !== undefined ? Math.ceil(total / size) : undefined);
  const { pathname, search } = new URL(url);
  const inAddress = /[?&]\w*pag\w*=(\d+)/i.exec(search)?.[1] ?? /[/_]([1-9]\d{0,3})\.s?html?$/.exec(pathname)?.[1];
  const current = pageNumber ?? Number(inAddress ?? 1);

  const expressions = [...source.matchAll(LOCATION)].map(([, expression = '']) =>
    expression.split('(').length < expression.split(')').length ? expression.replace(/\)\s*$/, '') : expression,
  );
  const built = expressions.filter((expression) => expression.includes('+'));
  // Static files may stop at some depth, from which a second form of address takes over.
  const staticDepth = Number(/(?:index|page|curr)\w{0,9}\s?<\s?(\d+)/i.exec(source)?.[1] ?? Infinity);
  const urlOf = (page: number) => {
    const expression = (page > staticDepth ? built[1] : undefined) ?? built[0];
    if (!expression) return null;
    const variables = expression.replace(/'[^']*'|"[^"]*"/g, '').match(/[a-z_$][\w$.]*/gi) ?? [];
    const counter = variables.find(
      (name) => /pag|cur|index|num|^[npi]$/i.test(name) && !/url|path|name|categ/i.test(name),
    );
    const scope = new Map(
      variables.flatMap((name): [string, string][] => {
        const literal = new RegExp(String.raw`\b${name.replace(/[$.]/g, '\\$&')}\s?=\s?['"]([^'"]*)['"]\s?[;,\n]`).exec(
          source,
        )?.[1];
        return literal === undefined ? [] : [[name, literal]];
      }),
    );
    if (counter) scope.set(counter, String(/\+\s?1\s?\)/.test(expression) ? page - 1 : page));
    const address = counter && evaluate(expression, scope);
    return address ? normaliseUrl(address, url) : null;
  };
  return { current, pageCount, urlOf };
}

/** The address of the next group of rows, in an XML island or reply of the jpage kind. */
export function nextGroupIn(text: string, url: string): string | null {
  const address = /<nextgroup>[^]{0,40}?href=["']([^"']{1,2000})["']/i.exec(text)?.[1];
  return address ? normaliseUrl(address.replaceAll('&amp;', '&'), url) : null;
}
