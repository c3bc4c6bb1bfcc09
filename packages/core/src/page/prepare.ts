/** The parser compares each attribute of a tag with all those before it. */
const MAX_ATTRIBUTES = 2000;

/** Marks a `br` that the page's author did not write. */
export const ADDED_BREAK = 'data-bidmine-cell';

/** Most tags call for nothing, and a match for each would cost a fifth of the parsing. */
const ORDINARY_TAGS =
  /(?:<(?!\/?t(?:able|[rdh])\b|script|style|textarea|title|xmp)\/?[a-z](?:[^<>=]{0,99}="[^"]{0,999}"){0,9}[^<>=]{0,99}>[^<]*){1,500}/;
const ANY_TAG =
  /<!--[^]*?(?:-->|$)|<(script|style|textarea|title|xmp)\b[^]*?(?:<\/\1|$)|<(\/?[a-z][^\s/>]*)(?:[^>=]+|=\s*"[^"]*"|=\s*'[^']*'|=){0,9999}/gi;
const TAG = new RegExp(`${ORDINARY_TAGS.source}|${ANY_TAG.source}`, 'gi');
const TABLE_TAG = /^\/?t(?:able|[rdh])$/i;
const BETWEEN_ATTRIBUTES = /(?:=\s*"[^"]*"|=\s*'[^']*'|[\s/])+/;
const TABLE_PART_FIRST = /^[^<]*(?:<(?:!|input|script|\/)[^<]*){0,20}<(?:t[rdh]|tbody|thead)[\s>]/i;

const isCrowded = (tag: string) =>
  tag.length > MAX_ATTRIBUTES && tag.split(BETWEEN_ATTRIBUTES, MAX_ATTRIBUTES + 1).length > MAX_ATTRIBUTES;

/**
 * A browser ignores rows and cells that are in no table, and runs their texts together. Markup that starts with them
 * is read as a fragment, which keeps them. Elsewhere, as in a notice pasted without its `<table>`, they break the line.
 */
export function prepareMarkup(source: string): { html: string; isFragment: boolean; excess?: string } {
  const isFragment = TABLE_PART_FIRST.test(source) && !/<\/body/i.test(source);
  let [html, copied, openTables] = ['', 0, Number(isFragment)];
  for (const { 0: tag, 2: name = '', index } of source.matchAll(TAG)) {
    if (name && isCrowded(tag))
      return {
        html: html + source.slice(copied, index),
        isFragment,
        excess: `a tag has over ${MAX_ATTRIBUTES} attributes`,
      };
    if (!TABLE_TAG.test(name)) continue;
    if (/table/i.test(name)) openTables = Math.max(0, openTables + (name.startsWith('/') ? -1 : 1));
    else if (openTables === 0) {
      html += `${source.slice(copied, index)}<br ${ADDED_BREAK}="">`;
      copied = index;
    }
  }
  return { html: html + source.slice(copied), isFragment };
}
