import { patternOf, without } from '../../dictionary/lexicon.ts';
import { matchLabel } from '../../dictionary/match.ts';
import type { Dictionary } from '../../dictionary/types.ts';
import { isPlaceholder } from '../../dictionary/value.ts';
import type { Item } from '../../record.ts';
import { shorten, trimPunctuation } from '../../values/text.ts';
import { holds, take, type Choice, type Draft } from './draft.ts';
import { bestOf, inRow, standsIn, type Fact } from './facts.ts';

const LONGEST_PASSAGE = 2000;

const withoutKind = (text: string, dictionary: Dictionary) =>
  trimPunctuation(text.replace(patternOf(dictionary, 'title.afterName'), ''));

/** The headline less its badges and the words for its kind of notice. */
function nameInHeadline({ title, dictionary }: Draft): Choice | undefined {
  const bare = without(title, dictionary, 'title.badge').replace(patternOf(dictionary, 'title.beforeName'), '');
  const name = withoutKind(bare, dictionary);
  const isCutShort = /[(（][^)）]*$|[.…]$/.test(title);
  return name.length >= 4
    ? { values: [name], text: title, rule: 'headline', score: isCutShort ? 0.4 : 0.6 }
    : undefined;
}

/** A column of names or numbers lists items or other projects, unless it has only one value. */
function demoteColumns(facts: Fact[]): Fact[] {
  const isOnlyOne = new Set(facts.filter(inRow).map(({ values }) => values[0])).size === 1;
  return facts.map((fact) => (inRow(fact) ? { ...fact, score: fact.score * (isOnlyOne ? 0.65 : 0.3) } : fact));
}

export function chooseProjectName(draft: Draft): Choice | undefined {
  const stated = bestOf(demoteColumns(draft.facts('projectName')));
  const inHeadline = nameInHeadline(draft);
  if (!stated || stated.score <= (inHeadline?.score ?? 0.3)) return inHeadline;
  return { ...stated, values: [withoutKind(String(stated.values[0]), draft.dictionary) || String(stated.values[0])] };
}

export const chooseProjectNumber = (draft: Draft): Choice | undefined =>
  bestOf(demoteColumns(draft.facts('projectNumber')));

/** A field whose value may run on for paragraphs: its label's value, and everything in the section that it heads. */
export function choosePassage(draft: Draft, field: 'scope' | 'qualifications'): Choice | undefined {
  const { pairs, blocks, dictionary } = draft;
  const passages = pairs.flatMap((pair, position) => {
    const match = matchLabel(pair.label, dictionary).find((found) => found.field.name === field);
    return match ? [{ pair, position, match }] : [];
  });
  for (const { pair, position, match } of passages.sort((a, b) => b.match.score - a.match.score).slice(0, 5)) {
    const lines = [pair.value];
    let [block, length] = [pair.block, pair.value.length];
    for (
      let next = position + 1;
      next < pairs.length && length < LONGEST_PASSAGE && pair.separator !== 'header';
      next++
    ) {
      const { section, label, level, block: at } = pairs[next]!;
      const runsOn = pair.level === 0 && level !== 1 && (!label || level > 0) && section.length >= pair.section.length;
      if (!section.includes(pair.label) && !runsOn) break;
      if (at !== block) length += lines[lines.push(blocks[at]!.text) - 1]!.length;
      block = at;
    }
    const text = lines.join('\n').trim();
    if (!text || isPlaceholder(text, dictionary)) continue;
    return {
      values: [shorten(text, LONGEST_PASSAGE)],
      text: `${pair.label}：${text}`,
      rule: `label-${match.rule}`,
      score: match.score,
    };
  }
  return undefined;
}

const ITEM_DETAILS = ['brand', 'model', 'quantity', 'unitPrice', 'budget'];

/** What is bought: a table's rows, or runs of labelled lines. An intention's projects are its items. */
export function chooseItems(draft: Draft): Item[] {
  const groups: Fact[][] = [];
  for (const fact of draft.facts('itemName', ...ITEM_DETAILS)) {
    const last = groups.at(-1);
    const [first] = last ?? [];
    const sameRow = first && inRow(fact) && first.pair.block === fact.pair.block;
    const sameRun =
      first && !inRow(fact) && !inRow(first) && fact.field !== 'itemName' && fact.position - first.position < 8;
    if (last && (sameRow || sameRun)) last.push(fact);
    else groups.push([fact]);
  }
  const items: Item[] = [];
  for (const group of groups) {
    const best = (field: string) => bestOf(group.filter((fact) => fact.field === field));
    const name = best('itemName');
    if (!name || name.pair.inTotals || standsIn(name.pair, 'losers', draft.dictionary)) continue;
    const hasDetails = group.some(({ field }) => field !== 'itemName' && (inRow(name) || field !== 'budget'));
    if (!hasDetails && !holds(draft, 'label.item', name.pair.label)) continue;
    const read = <T extends string | number>(part: keyof Item, field: string = part) =>
      take<T>(draft, `items.${items.length}.${part}`, best(field));
    items.push({
      lot: name.pair.lot ?? null,
      name: read('name', 'itemName'),
      brand: read('brand'),
      model: read('model'),
      quantity: read('quantity'),
      unitPrice: read('unitPrice'),
      budget: read('budget'),
    });
  }
  return items;
}
