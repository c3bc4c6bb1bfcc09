import { onceEach } from '../../collections.ts';
import { escapeRegExp } from '../../values/text.ts';
import type { Outline } from './outline.ts';
import { callsIn } from './targets.ts';

/** The values of a function's parameters and variables. */
export type Scope = Map<string, string>;

/** What a click handler does, as far as reading it tells. A page's scripts are never run here. */
export interface Effects {
  /** The body of the function that it calls, where the page defines one. */
  definition: string | undefined;
  /** Each address that it may open; undefined for one that cannot be worked out. */
  locations: (string | undefined)[];
  /** Each address that it gives to a frame or a link. */
  sources: (string | undefined)[];
  formAction: string | undefined;
  /** What it writes into fields, with the expression that finds each. */
  fields: { place: string; value: string }[];
}

interface Definition {
  parameters: string[];
  body: string;
}

const MAX_FUNCTION_LENGTH = 2000;
const FUNCTION =
  /(?:\bfunction\s{1,9}([\w$]{1,60})|(?<![\w$])([\w$]{1,60})\s?=\s?function)\s?\(([^()]{0,200})\)\s{0,20}\{/g;
const EXPRESSION = String.raw`(?:'[^'\n]*'|"[^"\n]*"|\([^()\n]*\)|[^;,\n}'"()]){1,300}`;
const ASSIGNMENT = new RegExp(String.raw`([^;{}\n=]{1,120})=(?!=)\s{0,3}(${EXPRESSION})`, 'g');
const NAVIGATING_CALL = new RegExp(String.raw`(?:location\.(?:assign|replace)|window\.open)\s?\((${EXPRESSION})`, 'g');
const SETTING_CALL = /\.(?:val\(|attr\(\s?['"](value|action|src|href)['"]\s?,)/g;
const TERM = /'[^']*'|"[^"]*"|\w*\([^()]*\)|[^+\s]+/g;

export function effectsOf(outline: Outline, handler: string): Effects {
  const defined = definitionsIn(outline);
  const call = callsIn(handler).find(({ name }) => defined.has(name));
  const definition = call && defined.get(call.name);
  const given = (definition?.parameters ?? []).map((name, index) => [name, call?.values[index] ?? ''] as const);
  const scope: Scope = new Map(given.filter(([, value]) => !/^(?:this|event)\b/.test(value)));

  const effects: Effects = {
    definition: definition?.body,
    locations: [],
    sources: [],
    formAction: undefined,
    fields: [],
  };
  for (const [, left = '', expression = ''] of asAssignments(definition?.body ?? handler).matchAll(ASSIGNMENT)) {
    const value = evaluate(expression, scope);
    const place = left.trim();
    const [, variable, appends] = /(?:^|\s)([\w$]+)\s?(\+)?$/.exec(place) ?? [];
    if (/location(?:\.href|\.search)?$/.test(place)) effects.locations.push(value);
    else if (/\.(?:src|href)$/.test(place)) effects.sources.push(value);
    else if (place.endsWith('.action')) effects.formAction = value;
    else if (place.endsWith('.value') && value !== undefined) effects.fields.push({ place, value });
    else if (variable && !definition?.parameters.includes(variable)) {
      // A variable that is set twice depends on a branch, which reading cannot follow.
      if (value === undefined || appends || scope.get(variable)) scope.delete(variable);
      else scope.set(variable, value);
    }
  }
  return effects;
}

/** The address that a function in the page builds from a handler's ids, if it has only one to choose from. */
export function addressBuiltBy(outline: Outline, handler: string): string | undefined {
  const { locations, sources } = effectsOf(outline, handler);
  const [address, ...others] = locations.length > 0 ? locations : sources;
  const ids = callsIn(handler).flatMap(({ values }) => values);
  return others.length === 0 && ids.some((id) => id !== '' && address?.includes(id)) ? address : undefined;
}

/** Rewrites the calls that navigate or fill a field as assignments, so that one pattern reads them all. */
const asAssignments = (source: string): string =>
  source
    .replace(NAVIGATING_CALL, 'location=$1;')
    .replace(/(\[\w+)=/g, '$1 ')
    .replace(SETTING_CALL, (_, property: string | undefined) => `.${property ?? 'value'}=`);

/** The expressions that a script assigns to the location. */
export const locationsIn = (source: string): string[] =>
  [...asAssignments(source).matchAll(new RegExp(String.raw`location(?:\.href)?\s{0,3}=(?!=)(${EXPRESSION})`, 'g'))].map(
    (match) => match[1] ?? '',
  );

/** The value of literals and known variables joined by `+`, where a term may be `(n - 1)` or `encodeURIComponent(id)`. */
export function evaluate(expression: string, scope: Scope): string | undefined {
  const values = (expression.match(TERM) ?? []).map((term) => {
    if (/^['"]/.test(term)) return term.slice(1, -1);
    const [, wrapper, name = term, offset] = /^(\w*)\(\s?([\w$.]+)\s?([+-]\s?\d+)?\s?\)$/.exec(term) ?? [];
    const value = /^\d+$/.test(name) ? name : scope.get(name);
    if (value === undefined || (wrapper && !/^(?:encodeURI|parseInt|Number)/.test(wrapper))) return undefined;
    if (offset) return String(Number(value) + Number(offset.replace(' ', '')));
    return wrapper === 'encodeURIComponent' ? new URLSearchParams({ '': value }).toString().slice(1) : value;
  });
  return values.length > 0 && !values.includes(undefined) ? values.join('') : undefined;
}

/** The literal that a script gives to a variable or a setting of one of these names. */
export function settingIn(source: string, names: string[], literal: RegExp): string | undefined {
  const name = `(?<![\\w$])(?:${names.map(escapeRegExp).join('|')})['"]?`;
  return new RegExp(String.raw`${name}\s{0,3}[:=]\s{0,3}(?:parseInt\()?${literal.source}`, 'i').exec(source)?.[1];
}

const definitionsIn = onceEach((outline: Outline): Map<string, Definition> => {
  const found = new Map<string, Definition>();
  for (const { source } of outline.scripts) {
    for (const { 0: header, 1: declared, 2: assigned, 3: list = '', index } of source.matchAll(FUNCTION)) {
      const rest = source.slice(index + header.length, index + header.length + MAX_FUNCTION_LENGTH);
      const parameters = list.split(',').map((name) => name.trim());
      found.set(declared ?? assigned ?? '', { parameters, body: rest.slice(0, endOfBlock(rest)) });
    }
  }
  return found;
});

function endOfBlock(source: string): number | undefined {
  let depth = 1;
  for (const { 0: brace, index } of source.matchAll(/[{}]/g)) {
    depth += brace === '{' ? 1 : -1;
    if (depth === 0) return index;
  }
  return undefined;
}
