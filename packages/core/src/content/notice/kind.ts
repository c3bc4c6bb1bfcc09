import { everywhere, kindIn, patternOf, without } from '../../dictionary/lexicon.ts';
import type { Method, NoticeType } from '../../record.ts';
import { holds, type Choice, type Draft } from './draft.ts';
import { bestOf, isSentence } from './facts.ts';
import type { Result } from './results.ts';

const TYPES = ['termination', 'change', 'intent', 'contract', 'other', 'candidates', 'award', 'tender'] as const;
const METHODS = ['single_source', 'consultation', 'negotiation', 'inquiry', 'invited', 'open', 'other'] as const;
/** A headline names its kind at its end. Before that, such words belong to the project's name. */
const ENDING = 14;
const OPENING_LINES = 12;

const chosen = (
  value: NoticeType | Method | undefined,
  text: string,
  rule: string,
  score: number,
): Choice | undefined => value && { values: [value], text, rule, score };

function typeInHeading(text: string, draft: Draft): NoticeType | undefined {
  const { dictionary } = draft;
  const bare = without(text, dictionary, 'title.round');
  const ending = holds(draft, 'title.kind', bare.slice(-ENDING)) ? bare.slice(-ENDING) : bare.slice(-4);
  const [kindWords, badge] = ['title.afterName', 'title.badge'].map(
    (name) => patternOf(dictionary, name).exec(bare)?.[0],
  );
  return [kindWords, ending, badge].map((part) => kindIn(part ?? '', dictionary, 'type', TYPES)).find(Boolean);
}

function statedType(draft: Draft): Choice | undefined {
  const subheadings = draft.blocks
    .slice(0, OPENING_LINES)
    .filter(({ text }) => holds(draft, 'title.subheading', text.replaceAll(' ', '')));
  const headings = [
    draft.title,
    ...draft.facts('noticeType').map(({ pair }) => pair.value),
    ...subheadings.map(({ text }) => text.replaceAll(' ', '')),
  ];
  const choices = headings.flatMap(
    (text, index) =>
      chosen(typeInHeading(text, draft), text, index === 0 ? 'headline' : 'heading', index === 0 ? 0.95 : 0.8) ?? [],
  );
  return choices[0];
}

/** By the headline where it is plain, but judged by content: a 中标公示 that only ranks candidates is `candidates`. */
export function chooseType(draft: Draft, results: Result[], bodyText: string): Choice | undefined {
  const stated = statedType(draft);
  const [type] = stated?.values ?? [];
  const winner = bestOf(results.filter(({ standing }) => standing === 'winner').map(({ fact }) => fact));
  const candidate = results.find(({ standing }) => standing === 'candidate')?.fact;
  const byContent = (kind: NoticeType) => {
    const text = patternOf(draft.dictionary, `content.${kind}`).exec(bodyText)?.[0];
    return text === undefined ? undefined : chosen(kind, text, 'content', 0.7);
  };
  const ranksOnly =
    candidate && (!winner || byContent('candidates'))
      ? chosen('candidates', candidate.text, 'names-candidates', 0.8)
      : undefined;
  if (type === 'award') return ranksOnly ?? (winner ? stated : (byContent('termination') ?? stated));
  const deadline = draft.facts('bidDeadline', 'documentsFrom')[0];
  const isUnsure =
    type === 'tender' && !deadline && (winner ?? candidate) && !holds(draft, 'method.single_source', draft.title);
  if (stated && !isUnsure) return stated;
  return (
    byContent('contract') ??
    ranksOnly ??
    (winner && chosen('award', winner.text, 'names-a-winner', 0.7)) ??
    byContent('change') ??
    byContent('termination') ??
    (deadline && chosen('tender', deadline.text, 'sets-a-deadline', 0.7)) ??
    byContent('intent') ??
    byContent('tender')
  );
}

export function chooseMethod(draft: Draft, bodyText: string): Choice | undefined {
  const { dictionary } = draft;
  const methodsIn = (text: string) => {
    const own = without(text, dictionary, 'method.boilerplate');
    return METHODS.filter((method) => holds(draft, `method.${method}`, own));
  };
  const from = (text: string, shown: string, rule: string, score: number) => {
    const methods = methodsIn(text);
    return methods.length === 1 || (methods.length === 2 && methods[1] === 'other')
      ? chosen(methods[0], shown, rule, score)
      : undefined;
  };
  const facts = draft.facts('method');
  const stated = (fromSentence: boolean) =>
    facts
      .filter((fact) => isSentence(fact) === fromSentence)
      .map((fact) => from(String(fact.values[0]).slice(0, 30), fact.text, fact.rule, fact.score))
      .find(Boolean);
  const byWording = () => {
    const text = without(bodyText, dictionary, 'method.boilerplate');
    const mentions = METHODS.map((method) => ({
      method,
      found: text.match(everywhere(patternOf(dictionary, `wording.${method}`))) ?? [],
    }));
    const most = mentions.reduce((best, other) => (other.found.length > best.found.length ? other : best));
    return most.found[0] === undefined ? undefined : chosen(most.method, most.found[0], 'wording', 0.5);
  };
  const headline = from(draft.title.slice(-2 * ENDING), draft.title, 'headline', 0.9);
  // Sites call any public notice 公开招标, so a label outranks only that in a headline.
  return (
    (headline?.values[0] === 'open' ? undefined : headline) ?? stated(false) ?? headline ?? stated(true) ?? byWording()
  );
}
