import { sameEndpoint, type Exchange } from '../observed.ts';
import type { HttpRecipe } from '../schema.ts';
import { draftOf } from './moving-values.ts';
import { locate, textOfRequest, withText } from './request-text.ts';

const PART = /\{\{[^{}]*\}\}|%[\dA-F]{2}|[\w.-]+|[^]/gi;

/**
 * A recipe for a column that has no rows to learn from yet: that of the tab beside it, with this column's request.
 * Null unless the requests differ only in words that the way to a notice does not repeat.
 */
export function siblingRecipe(recipe: HttpRecipe, exchange: Exchange, now: Date): HttpRecipe | null {
  const { request } = draftOf(exchange, now);
  if (recipe.first || !sameEndpoint(recipe.request, request)) return null;
  const model = textOfRequest(recipe.request).match(PART) ?? [];
  const own = textOfRequest(request).match(PART) ?? [];
  if (model.length !== own.length) return null;

  const parts = model.map((part, index) => (part.startsWith('{{') ? part : own[index]!));
  const replaced = model.filter((part, index) => part !== parts[index]);
  const { url = '', request: body } = recipe.notice ?? {};
  const wayToNotice = [{ url }, ...(body ? [body] : [])]
    .map(textOfRequest)
    .join()
    .replace(/\{\{[^{}]*\}\}/g, '');
  if (replaced.length === 0 || replaced.some((part) => locate(wayToNotice, part))) return null;
  return { ...recipe, request: withText(recipe.request, parts.join('')) };
}
