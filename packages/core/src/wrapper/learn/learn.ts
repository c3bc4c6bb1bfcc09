import { InputError } from '../../errors.ts';
import type { Fields } from '../../record.ts';
import { applyNode, findTuples } from '../apply.ts';
import { WRAPPER_VERSION, type ListNode, type Wrapper } from '../file.ts';
import { regionOfPage, stretchOf, type Region } from '../sequence.ts';
import { learnList, type ListExample } from './list-node.ts';
import { isSameValue, occurrencesOf } from './occurrences.ts';
import { placeTuples } from './place-tuples.ts';
import { learnValueNode } from './value-node.ts';

export interface Example {
  /** How messages name it, such as `examples.jsonl, line 3 (lamp.html)`. */
  source: string;
  html: string;
  /** A field left out says nothing; one with no values says that the page lacks it. */
  fields: Fields;
}

/** How one field's rules do on the examples. */
export interface Coverage {
  /** Its path in the hierarchical tree, such as `lots.items.name`. */
  field: string;
  rules: number;
  examples: number;
  /** The examples that the rules do not reproduce. */
  misses: { source: string; given: Fields[string]; found: Fields[string] }[];
}

/** A page, or one tuple in it. */
interface Part {
  source: string;
  region: Region;
  fields: Fields;
  data: Set<number>;
}

const isText = (value: string | Fields): value is string => typeof value === 'string';
const isTuple = (value: string | Fields): value is Fields => !isText(value);
const valuesOf = (fields: Fields, name: string) => (Object.hasOwn(fields, name) ? fields[name]! : []);

export function* leavesOf(fields: Fields, path: string[] = []): Generator<[field: string, value: string]> {
  for (const [name, values] of Object.entries(fields)) {
    for (const value of values) {
      if (isText(value)) yield [[...path, name].join('.'), value];
      else yield* leavesOf(value, [...path, name]);
    }
  }
}

/** Texts may come in any order; tuples are in the page's order, and are judged by their own fields. */
export function agree(given: Fields[string], found: Fields[string]): boolean {
  const isIn = (values: Fields[string]) => (text: string) =>
    values.filter(isText).some((other) => isSameValue(text, other));
  if (given.some(isTuple) || found.some(isTuple)) return given.length === found.length;
  return given.filter(isText).every(isIn(found)) && found.filter(isText).every(isIn(given));
}

/** A value this common is not what tells data from the template. */
const MOST_PLACES_OF_DATA = 20;

function partOf({ source, html, fields }: Example): Part {
  const region = regionOfPage(html);
  const data = new Set<number>();
  for (const [field, value] of leavesOf(fields)) {
    const places = occurrencesOf(region, value);
    if (places.length === 0) {
      throw new InputError(
        `${source}, field ${field}: ${JSON.stringify(value)} is not in the page; copy it as the page writes it`,
      );
    }
    for (const { from, to } of places.length > MOST_PLACES_OF_DATA ? [] : places) {
      for (let order = from; order < to; order++) data.add(order);
    }
  }
  return { source, region, fields, data };
}

function learnListNode(parts: Part[], path: string[], coverage: Coverage[]): ListNode {
  const [name, field] = [path.at(-1)!, path.join('.')];
  const tuplesOf = (part: Part) => valuesOf(part.fields, name).filter(isTuple);
  const filled = parts.filter((part) => tuplesOf(part).length > 0);
  const examples = filled.map((part): ListExample => {
    const tuples = placeTuples(part.region, tuplesOf(part));
    if (!tuples)
      throw new InputError(
        `${part.source}, field ${field}: the page does not have these one after another; list them in the page's order`,
      );
    return { stretch: stretchOf(part.region, 'markup'), tuples, data: part.data };
  });
  const empty = parts.filter((part) => !filled.includes(part)).map(({ region }) => stretchOf(region, 'markup'));
  const list = learnList(examples, empty, name);
  if (!list)
    throw new InputError(
      `${filled[0]!.source}, field ${field}: nothing in the page parts one of these from the next; check that each has its own values`,
    );
  const children = filled.flatMap((part, index) => {
    const regions = findTuples(part.region, list);
    const { stretch, tuples } = examples[index]!;
    return tuplesOf(part).flatMap((fields, position) => {
      const { order } = stretch.sequence.tokens[tuples[position]!.from]!;
      const region = regions.find(({ from, to }) => from <= order && order < to);
      return region ? [{ ...part, region, fields }] : [];
    });
  });
  if (children.length === 0)
    throw new InputError(`${filled[0]!.source}, field ${field}: no landmark leads to this list`);
  return { kind: 'list', ...list, fields: learnFields(children, path, coverage) };
}

function learnFields(parts: Part[], parent: string[], coverage: Coverage[]): Wrapper['fields'] {
  const names = new Set(parts.flatMap(({ fields }) => Object.keys(fields)));
  const nodes = [...names].map((name) => {
    const path = [...parent, name];
    // In a tuple, a field that is left out is missing.
    const known = parts.filter(({ fields }) => parent.length > 0 || Object.hasOwn(fields, name));
    const report: Coverage = { field: path.join('.'), rules: 0, examples: known.length, misses: [] };
    coverage.push(report);
    const node = known.some(({ fields }) => valuesOf(fields, name).some(isTuple))
      ? learnListNode(known, path, coverage)
      : learnValueNode(
          known.map((part) => ({ ...part, values: valuesOf(part.fields, name).filter(isText) })),
          name,
          parent.length === 0,
        );
    report.rules = node.kind === 'list' ? node.start.length : node.rules.length;
    report.misses = known
      .map(({ source, region, fields }) => ({ source, given: valuesOf(fields, name), found: applyNode(region, node) }))
      .filter(({ given, found }) => !agree(given, found));
    return [name, node] as const;
  });
  return Object.fromEntries(nodes);
}

/** Learns a wrapper by LPWI: induction from landmarks and patterns. */
export function learnWrapper(examples: Example[]): { wrapper: Wrapper; coverage: Coverage[] } {
  const coverage: Coverage[] = [];
  const fields = learnFields(examples.map(partOf), [], coverage);
  return { wrapper: { version: WRAPPER_VERSION, fields }, coverage };
}
