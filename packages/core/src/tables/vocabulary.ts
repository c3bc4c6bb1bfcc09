import { readFileSync } from 'node:fs';
import { load } from 'cheerio/slim';
import { installPath } from '../install-path.ts';

function loadVocabulary() {
  const xml = readFileSync(installPath('packages/core/dictionaries/tables.xml'), 'utf8');
  const $ = load(xml, { xml: true });
  const words = (tag: string) => new Set($(tag).text().trim().split(/\s+/));
  return {
    attributeEndings: words('attribute-endings'),
    attributeBeginnings: words('attribute-beginnings'),
    valueEndings: words('value-endings'),
    valueMarks: [...words('value-marks')],
    values: words('values'),
    labelHeaders: words('label-headers'),
    totals: words('totals'),
  };
}

let loaded: ReturnType<typeof loadVocabulary> | undefined;

export const vocabulary = () => (loaded ??= loadVocabulary());
