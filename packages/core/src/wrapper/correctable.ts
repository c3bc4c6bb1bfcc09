import { matchLabel } from '../dictionary/match.ts';
import type { Dictionary, Field } from '../dictionary/types.ts';
import { fieldNamed } from '../dictionary/value.ts';
import { InputError } from '../errors.ts';
import { fold } from '../values/text.ts';

const OWN_NAME = (
  'projectName projectNumber noticeType method category region budget ceilingPrice awardAmount bidBond publishedAt ' +
  'documentsFrom documentsUntil bidDeadline openingAt awardDate submissionPlace scope qualifications'
).split(' ');

const contact = (path: string) => ({
  [`${path}.0.name`]: 'person',
  [`${path}.0.phones`]: 'phone',
  [`${path}.0.email`]: 'email',
});
const party = (name: string) => ({
  [`${name}.name`]: name,
  [`${name}.address`]: 'address',
  ...contact(`${name}.contacts`),
});

/** Each path in the record, and the dictionary's field whose rules its values obey. 0 stands for any position. */
const RULED_BY: Record<string, string> = {
  title: '',
  ...Object.fromEntries(OWN_NAME.map((name) => [name, name])),
  ...party('buyer'),
  ...party('agency'),
  ...contact('projectContacts'),
  'awards.0.suppliers': 'winner',
  'awards.0.amount': 'awardAmount',
  'awards.0.rate': 'rate',
  'awards.0.lot': 'lot',
  'candidates.0.suppliers': 'candidate',
  'candidates.0.amount': 'bid',
  'candidates.0.lot': 'lot',
  'items.0.name': 'itemName',
  'items.0.brand': 'brand',
  'items.0.model': 'model',
  'items.0.quantity': 'quantity',
  'items.0.unitPrice': 'unitPrice',
  'items.0.budget': 'budget',
};

export const CORRECTABLE_FIELDS = Object.keys(RULED_BY);

/** The prefix of the fields that a site's wrapper, or a dictionary for another subject, gives. */
export const OTHER_FIELDS = 'fields.';

const atFirstPosition = (path: string) => path.replace(/\.(?:0|[1-9]\d{0,2})\./, '.0.');

export const rulesOf = (path: string, dictionary: Dictionary): Field | undefined =>
  fieldNamed(
    path.startsWith(OTHER_FIELDS) ? path.slice(OTHER_FIELDS.length) : (RULED_BY[atFirstPosition(path)] ?? ''),
    dictionary,
  );

/** A field's path, given that or its SQL column, its name in the dictionary, or its label in a notice. */
export function pathOf(name: string, dictionary: Dictionary, otherFields: string[]): string {
  const paths = dictionary.givesTenderRecord ? CORRECTABLE_FIELDS : [];
  const others = otherFields.map((other) => OTHER_FIELDS + other);
  if (paths.includes(atFirstPosition(name))) return name;
  const ruledBy = (field: string | undefined) => {
    const ruled = [...paths, ...others].filter((path) => field && rulesOf(path, dictionary)?.name === field);
    return ruled.find((path) => path === field) ?? (ruled.length === 1 ? ruled[0] : undefined);
  };
  const path =
    [...paths, ...others].find((known) => fold(known) === fold(name)) ??
    others.find((known) => fold(known) === fold(OTHER_FIELDS + name)) ??
    ruledBy(name) ??
    ruledBy(matchLabel(name, dictionary).find(({ rule }) => rule === 'keyword' || rule === 'synonym')?.field.name);
  if (path) return path;
  throw new InputError(`there is no field "${name}"; use one of ${[...paths, ...otherFields].join(', ')}`);
}
