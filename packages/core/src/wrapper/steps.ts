/** `SkipTo(x)` consumes tokens through the landmark x; `SkipUntil(x)` stops before it; `BackTo(x)` goes back to before the last x. */
export type Step = `SkipTo(${string})` | `SkipUntil(${string})` | `BackTo(${string})`;

export const skipTo = (terms: string[]): Step => `SkipTo(${terms.join(' ')})`;
export const skipUntil = (terms: string[]): Step => `SkipUntil(${terms.join(' ')})`;
export const backTo = (terms: string[]): Step => `BackTo(${terms.join(' ')})`;
export const goesBack = (step: Step): boolean => step.startsWith('BackTo');
export const consumes = (step: Step): boolean => step.startsWith('SkipTo');
export const termsOf = (step: string): string[] => step.slice(step.indexOf('(') + 1, -1).split(' ');
