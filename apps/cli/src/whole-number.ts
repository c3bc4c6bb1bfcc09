import { InvalidArgumentError } from 'commander';

/** Reads an id or a count from the command line. An id may be typed as it is printed, with its `#`. */
export function parseWholeNumber(typed: string): number {
  if (!/^#?0*[1-9]\d{0,14}$/.test(typed)) throw new InvalidArgumentError('Give a whole number above 0.');
  return Number(typed.replace('#', ''));
}
