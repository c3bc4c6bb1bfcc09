import type { PageRequest } from '../../page/reply.ts';
import { normaliseUrl } from '../identity.ts';
import type { Box, Outline } from '../markup/outline.ts';
import { callsIn, handlerOf, targetOf, type Call } from '../markup/targets.ts';
import { fieldsOf, formAround, submit } from './forms.ts';

/** The values of a function's parameters and local variables. */
type Scope = Map<string, string>;

const PAGE_FIELD = /page(?!.?(?:size|count|total|rows))|^(?:p|pn|pg|cp)$/i;
const NOT_PAGE_FIELD = /size|count|total|per|max/i;
const ASSIGNMENT = /([^;{}\n=]{1,120})=(?!=)\s{0,3}((?:'[^'\n]*'|"[^"\n]*"|[^;\n}'"]){1,300})/g;
const SETTER = /([^;{}\n]{1,120}?)\.(?:val\(|attr\(\s?['"](value|action)['"]\s?,)([^;\n]{1,200})\)/g;
const MAX_FUNCTION_LENGTH = 2000;

/** The request that a click on a pager's control sends, as far as the page's own markup and scripts tell. */
export function requestOfControl(outline: Outline, control: Box, page: number, url: string): PageRequest | null {
  const target = targetOf(control, url);
  const handler = handlerOf(control);
  if (target && !(handler && target === url)) return { url: target };
  if (control.tag === 'option') return requestOfOption(outline, control, page, url);

  const form = formAround(control);
  const { name, type, value = '' } = control.attributes;
  if (form && name && !handler && type !== 'button')
    return submit(
      outline,
      form,
      type === 'image' ? { [`${name}.x`]: '1', [`${name}.y`]: '1' } : { [name]: value },
      url,
    );
  return requestOfScript(outline, control, handler, page, url);
}

function requestOfOption(outline: Outline, option: Box, page: number, url: string): PageRequest | null {
  const value = option.attributes.value ?? String(page);
  const select = option.parent;
  const script = (select?.attributes.onchange ?? '').replace(/this\.(?:options\[[\w.]{1,30}\]\.)?value/g, `'${value}'`);
  const form = formAround(option);
  const name = select?.attributes.name;
  if (form && name && /^[\w.]*submit\(\)/.test(script.trim())) return submit(outline, form, { [name]: value }, url);
  return requestOfScript(outline, option, script, page, url);
}

function requestOfScript(
  outline: Outline,
  control: Box,
  script: string,
  page: number,
  url: string,
): PageRequest | null {
  const calls = callsIn(script);
  const forms = outline.boxes.filter(({ tag }) => tag === 'form');
  const postback = calls.find(({ name }) => /__doPostBack|WebForm_PostBackOptions/.test(name));
  if (postback) {
    const form = formAround(control) ?? forms[0];
    const [target = '', argument = ''] = postback.values;
    return form ? submit(outline, form, { __EVENTTARGET: target, __EVENTARGUMENT: argument }, url) : null;
  }

  const { source, scope } = calls.map((call) => definitionOf(outline, call)).find(Boolean) ?? {
    source: script,
    scope: new Map<string, string>(),
  };
  const effects = effectsOf(source, scope);
  if (effects.location) {
    const target = normaliseUrl(effects.location, url);
    return target ? { url: target } : null;
  }

  // A handler that is defined in another file is taken to submit the form that has a page field.
  const isDefinedElsewhere = source === script && calls.some(({ values }) => values.includes(String(page)));
  if (!/submit\s?\(/.test(source) && !isDefinedElsewhere) return null;
  for (const form of forms) {
    const fields = fieldsOf(outline, form);
    const changes = fields.flatMap(({ attributes: { name = '', id } }): [string, string][] => {
      const set = effects.fields.find(([place]) =>
        place.split(/[^\w.$-]+/).some((word) => [name, id].some((each) => each && `.${word}.`.includes(`.${each}.`))),
      );
      return set ? [[name, set[1]]] : [];
    });
    const pageField = fields
      .map(({ attributes }) => attributes.name ?? '')
      .find((name) => PAGE_FIELD.test(name) && !NOT_PAGE_FIELD.test(name));
    const isNamed = [form.attributes.name, form.attributes.id].some((name) => name && source.includes(name));
    if (changes.length > 0 || (effects.action && (isNamed || forms.length === 1)))
      return submit(outline, form, Object.fromEntries(changes), url, effects.action);
    if (pageField) return submit(outline, form, { [pageField]: String(page) }, url);
  }
  return null;
}

/** The body of a function defined in the page, with its parameters bound to the call's arguments. */
function definitionOf({ scripts }: Outline, { name, values }: Call): { source: string; scope: Scope } | undefined {
  const escaped = name.replace(/[$.]/g, '\\$&');
  const header = new RegExp(
    String.raw`(?:function\s+${escaped}|\b${escaped}\s?=\s?function)\s?\(([^()]{0,200})\)\s{0,20}\{`,
  );
  for (const { source } of scripts) {
    const match = header.exec(source);
    if (!match) continue;
    const rest = source.slice(match.index + match[0].length).slice(0, MAX_FUNCTION_LENGTH);
    let depth = 1;
    const end = [...rest.matchAll(/[{}]/g)].find(([brace]) => (depth += brace === '{' ? 1 : -1) === 0)?.index;
    const parameters = (match[1] ?? '')
      .split(',')
      .map((parameter, index): [string, string] => [parameter.trim(), values[index] ?? '']);
    return { source: rest.slice(0, end), scope: new Map(parameters) };
  }
  return undefined;
}

/** What a script assigns to the location, to a form's action and to fields. It is read, never run. */
function effectsOf(source: string, scope: Scope) {
  const effects = {
    location: undefined as string | undefined,
    action: undefined as string | undefined,
    fields: [] as [string, string][],
  };
  const given = new Set(scope.keys());
  const locations: string[] = [];
  const plain = source
    .replace(/location\.(?:assign|replace)\s?\(([^;\n]{1,300})\)/g, 'location=$1')
    .replace(
      SETTER,
      (_, place: string, property = 'value', value: string) =>
        `${place.replaceAll('=', ' ')}.${property as string}=${value}`,
    );
  for (const [, left = '', expression = ''] of plain.matchAll(ASSIGNMENT)) {
    const value = evaluate(expression, scope);
    const place = left.trim();
    const variable = /(?:^|\s)([\w$]+)$/.exec(place)?.[1];
    if (value === undefined) continue;
    if (/location(?:\.href|\.search)?$/.test(place))
      locations.push(...(/\+|^[\w$]+\s*$/.test(expression) || given.size === 0 ? [value] : []));
    else if (place.endsWith('.action')) effects.action = value;
    else if (place.endsWith('.value')) effects.fields.push([place, value]);
    else if (variable && !given.has(variable)) scope.set(variable, value);
  }
  effects.location = locations[0];
  return effects;
}

/** The value of literals and known variables joined by `+`, where one may be `(n - 1)`. */
export function evaluate(expression: string, scope: Scope): string | undefined {
  const terms = expression.trim().match(/'[^']*'|"[^"]*"|\([^()]*\)|[^+\s]+/g) ?? [];
  const values = terms.map((term) => {
    if (/^['"]/.test(term)) return term.slice(1, -1);
    const [, name = term, offset] = /^\(\s?([\w$.]+)\s?([+-]\s?\d+)?\s?\)$/.exec(term) ?? [];
    const value = /^\d+$/.test(name) ? name : scope.get(name);
    return offset && value ? String(Number(value) + Number(offset.replace(' ', ''))) : value;
  });
  return values.length > 0 && !values.includes(undefined) ? values.join('') : undefined;
}
