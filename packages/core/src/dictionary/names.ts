import { placesIn } from '../values/region.ts';
import { closeUp, trimPunctuation } from '../values/text.ts';
import { patternOf, without } from './lexicon.ts';
import type { Dictionary } from './types.ts';

const HAN_RUN = /[\u4e00-\u9fff·]+/g;
const PADDED_NAME =
  /(?<![\u4e00-\u9fff])([\u4e00-\u9fff]) (?:([\u4e00-\u9fff]) )?([\u4e00-\u9fff]{1,2})(?![\u4e00-\u9fff])/g;
const TWO_PADDED_NAMES =
  /(?<!\S)([\u4e00-\u9fff]) ([\u4e00-\u9fff]) ([\u4e00-\u9fff]) ([\u4e00-\u9fff])(?![\u4e00-\u9fff])/g;
const ASIDE = /[(（][^()（）]{0,30}[)）]/g;

/** A public body is often given without its organisation word, but always starts with its place. */
function namedAfterAPlace(text: string, dictionary: Dictionary): string | undefined {
  const [place] = patternOf(dictionary, 'organisation.unmarked').test(text) ? placesIn(text, dictionary) : [];
  return place && !place.short && text.startsWith(place.name) ? text : undefined;
}

function organisationIn(piece: string, dictionary: Dictionary): string | undefined {
  const text = without(closeUp(trimPunctuation(piece).replaceAll('\n', '')), dictionary, 'organisation.lead');
  const name =
    (patternOf(dictionary, 'organisation.company').exec(text) ??
      patternOf(dictionary, 'organisation.name').exec(text))?.[0] ?? namedAfterAPlace(text, dictionary);
  if (!name || patternOf(dictionary, 'organisation.not').test(name)) return undefined;
  // The organisation word may be the last of an aside.
  const isUnclosed = /[(（][^)）]*$/.test(name);
  if (!isUnclosed) return name;
  return /^[)）]/.test(text.slice(name.length)) ? text.slice(0, name.length + 1) : name.replace(/[(（][^)）]*$/, '');
}

/** The names in a text that hold an organisation word. A consortium gives each of its members. */
export function findOrganisations(text: string, dictionary: Dictionary): string[] {
  const pieces = without(text, dictionary, 'organisation.aside').split(patternOf(dictionary, 'organisation.separator'));
  return [...new Set(pieces.flatMap((piece) => organisationIn(piece, dictionary) ?? []))];
}

/** People's names: a surname with a given name or a title. Where only names are expected, the surname may be a rare one. */
export function findPersons(text: string, dictionary: Dictionary, expected = false): string[] {
  const surname = patternOf(dictionary, 'person.surname');
  const title = patternOf(dictionary, 'person.title');
  const other = patternOf(dictionary, 'person.not');
  const isName = (word: string) => {
    const bare = word.replace(title, '');
    if (word.includes('·')) return word.length <= 16;
    return (
      word.length >= 2 &&
      bare.length >= 1 &&
      bare.length <= (expected ? 4 : 3) &&
      !other.test(bare) &&
      (surname.test(bare) || (bare === word ? expected : bare.length === 1))
    );
  };
  // A title shows where a name ends, even when a department's name runs into it.
  const titledEnding = (word: string) => {
    const name = word.slice(-3);
    return word.length > 4 && name.replace(title, '').length === 1 && surname.test(name) ? [name] : [];
  };
  const words =
    text
      .replace(ASIDE, (aside) => (title.test(aside.slice(1, -1)) && aside.length <= 5 ? aside : ' '))
      .replace(TWO_PADDED_NAMES, '$1$2 $3$4')
      .replace(PADDED_NAME, '$1$2$3')
      .match(HAN_RUN) ?? [];
  return [...new Set(words.flatMap((word) => (isName(word) ? word : titledEnding(word))))];
}
