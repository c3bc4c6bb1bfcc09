import { readFileSync } from 'node:fs';
import { parseXml } from '../dictionary/xml.ts';
import { installPath } from '../install-path.ts';

const path = installPath('packages/core/dictionaries/projects.xml');
const { children } = parseXml(readFileSync(path, 'utf8'), path);

function patternNamed(name: string): RegExp {
  const element = children.find((child) => child.name === name);
  if (!element) throw new Error(`${path} has no <${name}>`);
  return new RegExp(element.text.replace(/\s/g, ''));
}

export const LOT = patternNamed('lot');
export const ROUND = patternNamed('round');
export const BADGES = patternNamed('badges');
export const NAME_ENDING = patternNamed('name-ending');
export const PLACEHOLDER = patternNamed('placeholder');
