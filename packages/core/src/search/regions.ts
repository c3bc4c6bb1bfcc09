import { areaList } from '@vant/area-data';

const LEVELS = [
  { digits: 2, areas: Object.entries(areaList.province_list) },
  { digits: 4, areas: Object.entries(areaList.city_list) },
  { digits: 6, areas: Object.entries(areaList.county_list) },
];

function sharedLength(first: string, second: string): number {
  let length = 0;
  while (length < first.length && first[length] === second[length]) length++;
  return length;
}

function codesWithin(typed: string, parent: string): string[] {
  const levels = LEVELS.filter(({ digits }) => digits > parent.length).map(({ digits, areas }) =>
    areas
      .filter(([code, name]) => code.startsWith(parent) && sharedLength(name, typed) >= 2)
      .map(([code, name]) => ({ prefix: code.slice(0, digits), rest: typed.slice(sharedLength(name, typed)) })),
  );
  const named = levels.map((areas) => areas.filter(({ rest }) => rest === '')).find((areas) => areas.length > 0);
  return named?.map(({ prefix }) => prefix) ?? levels.flat().flatMap(({ prefix, rest }) => codesWithin(rest, prefix));
}

/**
 * The division-code prefixes that a typed region stands for; none if it is unknown. It may be a code, a name with or
 * without its ending, or several names from the province down. Where levels share a name, the highest is meant.
 */
export function regionPrefixes(typed: string): string[] {
  if (!/^(\d\d){1,3}$/.test(typed)) return [...new Set(codesWithin(typed, ''))];
  const prefix = typed.replace(/(00){1,2}$/, '');
  const known = LEVELS.some(({ areas }) => areas.some(([code]) => code === prefix.padEnd(6, '0')));
  return known ? [prefix] : [];
}
