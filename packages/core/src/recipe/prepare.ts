import { unescape } from 'node:querystring';
import { decodeReply } from '../page/decode.ts';
import type { PageRequest, Reply } from '../page/reply.ts';
import { RecipeMismatchError, type Recipe } from './schema.ts';
import { fillRequest } from './template.ts';
import { valuesFor } from './variables.ts';

export type ReplyWithHeaders = Reply & { headers?: Record<string, string> };

/** The part of a cookie jar that recipes need. */
export interface Cookies {
  getCookiesSync(url: string, options: { allPaths: boolean }): { key: string; value: string }[];
}

/** Everything in a reply that can hold a token: its headers, then its text. */
export function issuingText(reply: ReplyWithHeaders): string {
  const headers = Object.entries(reply.headers ?? {}).map(([name, value]) => `${name}: ${value};\n`);
  return `${headers.join('')}\n${decodeReply(reply)}\n`;
}

export function between(text: string, after: string, before: string): string | undefined {
  const landmark = text.indexOf(after);
  const start = landmark + after.length;
  const end = text.indexOf(before, start);
  return landmark < 0 || end <= start ? undefined : text.slice(start, end);
}

/** Opens the session that a list needs and reads its tokens. The result serves for one reading of the list. */
export async function prepareRecipe<R extends Recipe>(
  recipe: R,
  fetch: (request: PageRequest) => Promise<ReplyWithHeaders>,
  cookies?: Cookies,
): Promise<R> {
  if (recipe.mode !== 'http' || !recipe.prepare) return recipe;
  const variables = { ...recipe.variables };
  for (const request of recipe.prepare) {
    const text = issuingText(await fetch(fillRequest(request, valuesFor(variables, 1, new Date()))));
    const jar = cookies?.getCookiesSync(request.url, { allPaths: true });
    for (const [name, variable] of Object.entries(variables)) {
      const issued = variable.kind === 'issued' && between(text, variable.after, variable.before);
      const value = variable.kind === 'cookie' ? jar?.find(({ key }) => key === variable.name)?.value : issued;
      if (value) variables[name] = { kind: 'fixed', value: variable.kind === 'cookie' ? unescape(value) : value };
    }
  }
  const missing = Object.keys(variables).find((name) => /^(?:issued|cookie)$/.test(variables[name]?.kind ?? ''));
  if (missing) throw new RecipeMismatchError(`${recipe.page} no longer issues {{${missing}}}.`);
  return { ...recipe, variables };
}
