import { InvalidArgumentError } from 'commander';

export const wholeNumber =
  (least: number, most = Number.MAX_SAFE_INTEGER) =>
  (typed: string): number => {
    const value = /^\d+$/.test(typed.trim()) ? Number(typed) : NaN;
    if (value >= least && value <= most) return value;
    const range = most === Number.MAX_SAFE_INTEGER ? `of ${least} or more` : `from ${least} to ${most}`;
    throw new InvalidArgumentError(`Give a whole number ${range}.`);
  };

const SECONDS_IN = { s: 1, m: 60, h: 3600, d: 86_400 };

/** A length of time, in seconds. A bare number is refused, since it could be minutes as well. */
export function duration(typed: string): number {
  const [, count, unit] = /^(\d+(?:\.\d+)?) ?([smhd])(?:ec|in|our|ay)?s?$/.exec(typed.trim().toLowerCase()) ?? [];
  if (!unit) throw new InvalidArgumentError('Give a time with its unit, such as 30s, 5m, 6h or 1d.');
  return Number(count) * SECONDS_IN[unit as keyof typeof SECONDS_IN];
}

export const repeated = (typed: string, earlier: string[] = []): string[] => [...earlier, typed];

export const delayMs = wholeNumber(0, 600_000);
