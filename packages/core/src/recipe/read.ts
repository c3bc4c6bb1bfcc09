import { decodeReply } from '../page/decode.ts';
import type { PageRequest, Reply } from '../page/reply.ts';
import type { Row } from '../structure/types.ts';
import { RecipeMismatchError, type HttpRecipe, type Recipe } from './schema.ts';
import { fill, fillRequest } from './template.ts';
import { valuesFor } from './variables.ts';

export function pageRequest(recipe: HttpRecipe, pageNumber: number, now: Date): PageRequest {
  const template = (pageNumber === 1 && recipe.first) || recipe.request;
  return fillRequest(template, valuesFor(recipe.variables, pageNumber, now));
}

export const firstRequest = (recipe: Recipe, now: Date): PageRequest =>
  recipe.mode === 'http' ? pageRequest(recipe, 1, now) : { url: recipe.page };

/** What tells a list from the others of its site, on any day. */
export function recipeKey(recipe: Recipe): string {
  const { method = 'GET', url, body = '' } = firstRequest(recipe, new Date(0));
  return [method, url, recipe.mode === 'http' ? body : recipe.press.join(' > ')].join(' ').trim();
}

export interface ListReply {
  request: PageRequest;
  reply: Reply;
  /** From 1. */
  pageNumber: number;
  now: Date;
}

export function readListPage(
  recipe: Recipe,
  { reply, pageNumber, now }: ListReply,
): { rows: Row[]; next: PageRequest | null } {
  if (recipe.mode !== 'http' || !recipe.rows) throw new RecipeMismatchError('The recipe names no rows.');
  const { rows: fields, notice } = recipe;
  const found: unknown = fields.path.split('.').reduce((value, key) => value?.[key], JSON.parse(decodeReply(reply)));
  if (!Array.isArray(found)) throw new RecipeMismatchError(`The reply has no rows at "${fields.path}".`);
  const rows = found.map((values: Record<string, string>) => ({
    title: values[fields.title] ?? '',
    date: null,
    url: notice?.url ? fill(notice.url, values) : null,
  }));
  return { rows, next: rows.length > 0 ? pageRequest(recipe, pageNumber + 1, now) : null };
}
