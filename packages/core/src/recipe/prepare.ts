import { decodeReply } from '../page/decode.ts';
import type { PageRequest, Reply } from '../page/reply.ts';
import { RecipeMismatchError, type Recipe } from './schema.ts';
import { fillRequest } from './template.ts';
import { valuesFor } from './variables.ts';

export type ReplyWithHeaders = Reply & { headers?: Record<string, string> };

/** Everything in a reply that can hold a token: its cookies and other headers, then its text. */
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
  now = new Date(),
): Promise<R> {
  if (recipe.mode !== 'http' || !recipe.prepare) return recipe;
  const variables = { ...recipe.variables };
  for (const request of recipe.prepare) {
    const text = issuingText(await fetch(fillRequest(request, valuesFor(variables, 1, now))));
    for (const [name, variable] of Object.entries(variables)) {
      const value = variable.kind === 'issued' && between(text, variable.after, variable.before);
      if (value) variables[name] = { kind: 'fixed', value };
    }
  }
  const missing = Object.keys(variables).find((name) => variables[name]?.kind === 'issued');
  if (missing) throw new RecipeMismatchError(`${recipe.page} no longer issues {{${missing}}}.`);
  return { ...recipe, variables };
}
