import { readFileSync } from 'node:fs';
import { DomUtils, parseDocument } from 'htmlparser2';
import { installPath } from '../install-path.ts';

function loadVocabulary() {
  const xml = readFileSync(installPath('packages/core/dictionaries/tables.xml'), 'utf8');
  const document = parseDocument(xml, { xmlMode: true });
  const words = (tag: string) =>
    new Set(DomUtils.textContent(DomUtils.getElementsByTagName(tag, document)).trim().split(/\s+/));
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
