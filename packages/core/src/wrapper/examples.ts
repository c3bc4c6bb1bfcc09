import { InputError, messageOf } from '../errors.ts';
import type { Fields } from '../record.ts';

/** One line of an examples file. */
export interface ExampleLine {
  line: number;
  file: string;
  fields: Fields;
}

const MAX_NESTING = 8;
const SHAPE = '{"file": "page.html", "fields": {"name": ["value"]}}';

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** A lone value stands for a list of one, and null or "" for none. */
function readFields(fields: Record<string, unknown>, where: string, parent: string[]): Fields {
  const entries = Object.entries(fields).map(([name, given]) => {
    const path = [...parent, name];
    const fault = (cause: string) => new InputError(`${where}, field ${path.join('.')}: ${cause}`);
    if (!name || name === '__proto__') throw fault('choose another name');
    if (path.length > MAX_NESTING) throw fault(`lists are nested past the limit of ${MAX_NESTING}`);
    const values = [given].flat().flatMap((value): Fields[string] => {
      if (value === null) return [];
      if (typeof value === 'string' || typeof value === 'number') return [String(value).trim()].filter(Boolean);
      if (!isObject(value)) throw fault(`${JSON.stringify(value)} is neither text nor an object of fields`);
      const tuple = readFields(value, where, path);
      if (Object.values(tuple).flat().length === 0) throw fault('one of its objects has no value at all');
      return [tuple];
    });
    return [name, values] as const;
  });
  return Object.fromEntries(entries);
}

function parseLine(text: string, where: string): Omit<ExampleLine, 'line'> {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new InputError(`${where}: not JSON (${messageOf(error)}); write each example on one line, as ${SHAPE}`);
  }
  if (!isObject(json) || typeof json.file !== 'string')
    throw new InputError(`${where}: "file" is missing; write ${SHAPE}`);
  if (!isObject(json.fields)) throw new InputError(`${where}: "fields" is missing; write ${SHAPE}`);
  return { file: json.file, fields: readFields(json.fields, where, []) };
}

export function parseExamples(text: string, fileName: string): ExampleLine[] {
  const examples = text
    .split(/\r\n?|\n/)
    .flatMap((line, index) =>
      line.trim() ? [{ line: index + 1, ...parseLine(line, `${fileName}, line ${index + 1}`) }] : [],
    );
  if (examples.every(({ fields }) => Object.values(fields).flat().length === 0)) {
    throw new InputError(`${fileName} gives no values; write one line a page, as ${SHAPE}`);
  }
  return examples;
}
