import { decodeReply } from '../page/decode.ts';
import type { PageRequest, Reply } from '../page/reply.ts';
import { analysePage } from '../structure/analyse.ts';
import { readRows } from '../structure/data/row-arrays.ts';
import { statedInData } from '../structure/data/stated.ts';
import { flatten, unwrap, valueAt } from '../structure/data/unwrap.ts';
import { withQueriesOf } from '../structure/query-encoding.ts';
import type { Row, RowContext, Stated } from '../structure/types.ts';
import { routeRow } from './notice.ts';
import { RecipeMismatchError, type HttpRecipe, type Recipe, type RowsRule } from './schema.ts';
import { fillRequest, type Values } from './template.ts';
import { valuesFor } from './variables.ts';

export interface ListReply {
  request: PageRequest;
  reply: Reply;
  /** From 1. */
  pageNumber: number;
  now: Date;
}

export interface ListPage {
  /** The reply has no place for rows, not even an empty one: the end of the list, or an error. */
  isShapeless?: boolean;
  rows: Row[];
  next: PageRequest | null;
  stated?: Stated;
}

export function pageRequest(recipe: HttpRecipe, pageNumber: number, now: Date, cursors: Values = {}): PageRequest {
  const template = (pageNumber === 1 && recipe.first) || recipe.request;
  return fillRequest(template, { ...valuesFor(recipe.variables, pageNumber, now), ...cursors });
}

export const firstRequest = (recipe: Recipe, now: Date): PageRequest =>
  recipe.mode === 'http' ? pageRequest(recipe, 1, now) : { url: recipe.page };

/** What tells a list from the others of its site, on any day. */
export function recipeKey(recipe: Recipe): string {
  const { method = 'GET', url, body = '' } = firstRequest(recipe, new Date(0));
  if (recipe.mode === 'browser') return [method, url, ...recipe.press, recipe.within].filter(Boolean).join(' ');
  // One reply may hold several lists, and a session may remember which list's page opened it.
  return [method, url, body, recipe.rows?.path, recipe.prepare?.at(-1)?.url].filter(Boolean).join(' ');
}

/** Whether the recipe itself says how to ask for a next page. If not, only a pager in the reply's markup can. */
export const hasPaging = ({ variables }: HttpRecipe): boolean =>
  Object.values(variables).some(({ kind }) => kind === 'counter' || kind === 'cursor');

/** Whether any page can be asked for without reading the one before it. */
export const countsPages = (recipe: HttpRecipe): boolean =>
  hasPaging(recipe) && !Object.values(recipe.variables).some(({ kind }) => kind === 'cursor');

/** Reads one page of a list. Throws RecipeMismatchError when the reply is not what the recipe describes. */
export function readListPage(recipe: Recipe, page: ListReply): ListPage {
  if (recipe.mode !== 'http') throw new RecipeMismatchError('This list can only be read in the browser.');
  const { request, reply, pageNumber, now } = page;
  const isOwnPage = pageNumber === 1 && recipe.first !== undefined && unwrap(decodeReply(reply)) === undefined;
  const context = { base: (!isOwnPage && recipe.base) || reply.url || request.url, now };
  const found = recipe.rows && !isOwnPage ? readData(recipe.rows, page, context) : readMarkup(page, context);

  if (recipe.awaitsRows && found.rows.length > 0) throw new RecipeMismatchError('The list has its first rows.');

  if (found.isShapeless) return found;

  const values = valuesFor(recipe.variables, pageNumber, now);
  const rows = found.rows.map((row) => routeRow(row, recipe.notice, values));
  if (rows.length > 0 && !rows.some((row) => row.url ?? row.request)) {
    throw new RecipeMismatchError("The list's rows no longer lead to notices.");
  }
  if (!hasPaging(recipe)) return { ...found, rows };
  const cursors = cursorsIn(recipe, reply, found.rows);
  const goesOn = rows.length > 0 && Object.values(cursors).every(Boolean);
  return { ...found, rows, next: goesOn ? pageRequest(recipe, pageNumber + 1, now, cursors) : null };
}

function readData(rule: RowsRule, { reply, pageNumber }: ListReply, context: RowContext): ListPage {
  const text = decodeReply(reply);
  const data = unwrap(text);
  // Past the last page, services send anything from an empty array to no data at all.
  const isPastEnd = pageNumber > 1 && (data !== undefined || /^(?:null)?$/.test(text.trim()));
  const found = valueAt(data, rule.path ? rule.path.split('.') : []);
  if (found === undefined && !isPastEnd) throw new RecipeMismatchError(`The reply has no rows at "${rule.path}".`);
  if (found === undefined) return { rows: [], next: null, isShapeless: true };
  const records = [found].flat().filter(Boolean);
  const rows = withQueriesOf(reply, () => readRows(records, rule, context));
  if (rows.length < records.length / 2) throw new RecipeMismatchError(`The rows have no title in "${rule.title}".`);
  return { rows, next: null, stated: statedInData(data, rule.path.split('.')) };
}

function readMarkup({ request, reply, pageNumber, now }: ListReply, { base }: RowContext): ListPage {
  const { label, rows, next, stated } = analysePage(
    { ...reply, url: base },
    { now, request, pageNumber, expected: 'list' },
  );
  if (label !== 'list' && pageNumber === 1) throw new RecipeMismatchError('The reply holds no list.');
  return { rows, next, stated };
}

function cursorsIn({ variables }: HttpRecipe, reply: Reply, rows: Row[]): Values {
  const cursors: Values = {};
  for (const [name, variable] of Object.entries(variables)) {
    if (variable.kind !== 'cursor') continue;
    const values = variable.in === 'reply' ? flatten(unwrap(decodeReply(reply)) ?? null) : rows.at(-1)?.values;
    cursors[name] = values?.[variable.path];
  }
  return cursors;
}
