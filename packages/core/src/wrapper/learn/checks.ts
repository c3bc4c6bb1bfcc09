import { InputError } from '../../errors.ts';
import type { Fields } from '../../record.ts';
import { agree, everyValue, firstDifference, isText, isTuple, type Example } from './given.ts';

/** How one field's rules do on the examples. */
export interface Coverage {
  /** Its path in the hierarchical tree, such as `lots.items.name`. */
  field: string;
  rules: number;
  examples: number;
  /** The examples that the rules do not reproduce. */
  misses: Miss[];
}

export interface Miss {
  source: string;
  given: Fields[string];
  found: Fields[string];
}

export const faultIn = (source: string, field: string, cause: string): InputError =>
  new InputError(`${source}, field ${field}: ${cause}`);

/** Refuses examples that cannot all be right. */
export function checkConsistency(examples: Example[]): void {
  const shapes = new Map<string, { source: string; nested: boolean }>();
  for (const [index, { source, html, fields }] of examples.entries()) {
    for (const [field, value] of everyValue(fields)) {
      const first = shapes.get(field) ?? { source, nested: isTuple(value) };
      shapes.set(field, first);
      if (first.nested !== isTuple(value)) {
        throw faultIn(
          source,
          field,
          `contradicts ${first.source}, which gives ${first.nested ? 'objects' : 'text'}; give text or objects throughout`,
        );
      }
    }
    for (const earlier of examples.slice(0, index).filter((other) => other.html === html)) {
      const field = firstDifference(fields, earlier.fields);
      if (field)
        throw faultIn(source, field, `contradicts ${earlier.source}, which gives the same page other values; keep one`);
    }
  }
}

function describe(values: Fields[string]): string {
  if (values.length === 0) return 'nothing';
  return values.every(isText) ? values.map((value) => JSON.stringify(value)).join(', ') : `a list of ${values.length}`;
}

export const describeMiss = (field: string, { source, given, found }: Miss): string =>
  `${source}, field ${field}: the example gives ${describe(given)}, but the rules that fit the others find ${describe(found)}`;

const isWhollyWrong = ({ given, found }: Miss) =>
  !given.filter(isText).some((value) => agree([value], found.slice(0, 1)));

/** Rules that fail on half of a field's examples are not worth saving. */
export function checkCoverage(coverage: Coverage[]): void {
  const failed = coverage.find(({ examples, misses }) => 2 * misses.filter(isWhollyWrong).length >= examples);
  if (!failed) return;
  throw new InputError(
    `${describeMiss(failed.field, failed.misses.find(isWhollyWrong)!)}; the examples contradict each other, or their pages differ in template`,
  );
}
