/** The tree of token classes: each wildcard, and the wider one above it. */
const WIDER: Record<string, string> = {
  '{block}': '{tag}',
  '{inline}': '{tag}',
  '{tag}': '{any}',
  '{capitalised}': '{word}',
  '{upper}': '{word}',
  '{lower}': '{word}',
  '{han}': '{word}',
  '{word}': '{alphanumeric}',
  '{number}': '{alphanumeric}',
  '{alphanumeric}': '{text}',
  '{punctuation}': '{text}',
  '{text}': '{any}',
};

const DIGITS = /^\{digits:\d+\}$/;

export const isWildcard = (term: string): boolean => term.length > 2 && term.startsWith('{');

export const isKnownWildcard = (term: string): boolean => term in WIDER || term === '{any}' || DIGITS.test(term);

/** A wildcard and all those above it, narrowest first. */
export function widening(wildcard: string): string[] {
  const wider = DIGITS.test(wildcard) ? '{number}' : WIDER[wildcard];
  return wider ? [wildcard, ...widening(wider)] : [wildcard];
}

export function narrowestWildcard(text: string): string {
  if (/^\p{Nd}/u.test(text)) return `{digits:${text.length}}`;
  if (/^\p{sc=Han}/u.test(text)) return '{han}';
  if (!/^\p{L}/u.test(text)) return '{punctuation}';
  if (!/^\p{Lu}/u.test(text)) return '{lower}';
  return text.length > 1 && text === text.toUpperCase() ? '{upper}' : '{capitalised}';
}
