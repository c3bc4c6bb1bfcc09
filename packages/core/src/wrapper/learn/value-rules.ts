import { startsOf } from '../apply.ts';
import type { LandmarkRule, Rule } from '../file.ts';
import { pastInlineTags } from '../landmarks.ts';
import { termsOf, type Step } from '../steps.ts';
import { stretchOf, tokensOf, type TokenSpan, type Stretch, type View } from '../sequence.ts';
import { isBlock, isInline, isTag, type Token } from '../tokens.ts';
import { learnEndRules } from './end-rules.ts';
import { FRAGILITY, fragilityOfPlace, fragilityOfStart } from './fragility.ts';
import { best, tryRules, type CandidateRule, type Lesson } from './lesson.ts';
import { findsValueAlone, isNumeric, learnLooseFilter, learnPattern } from './pattern-rules.ts';
import { learnStartRules, type Goal, type StartRule } from './start-rules.ts';

const MOST_PLACES = 8;
const CONTEXT_LENGTH = 5;
const STARTS_PER_PLACE = 6;
const AT_ANY_TAG: Step[][] = [['SkipUntil({tag})'], ['SkipUntil({block})']];
const WORD_PROCESSOR_TAGS = /^(?:<span>|<font>|<\w+:\w+>)$/;

const inView = ({ region }: Lesson, span: TokenSpan, view: View): Stretch => stretchOf({ ...region, ...span }, view);
const tokenAt = ({ region }: Lesson, order: number): Token | undefined => region.sequenceIn('attributes').tokens[order];

/** The answers that a view shows: not those in attributes, unless it is the view of attributes. */
const answersIn = (lesson: Lesson, view: View): Stretch[] =>
  lesson.answers.map((span) => inView(lesson, span, view)).filter(({ from, to }) => from < to);

function goalOf(stretch: Stretch, values: Stretch[]): Goal {
  const landings = new Set<number>();
  for (const { from } of values) {
    for (let place = from; place >= stretch.from && pastInlineTags(stretch, place) === from; place--)
      landings.add(place);
  }
  return { stretch, landings };
}

/** Inline tags that mean nothing, all through the value's line, show text that was pasted from a word processor. */
function isPasted({ sequence, from, to }: Stretch): boolean {
  const { tokens } = sequence;
  let [start, end] = [from, to];
  while (start > 0 && !isBlock(tokens[start - 1]!)) start--;
  while (end < tokens.length && !isBlock(tokens[end]!)) end++;
  const line = tokens.slice(start, end);
  return line.filter((token) => isInline(token) && WORD_PROCESSOR_TAGS.test(token.terms[0]!)).length >= 2;
}

/** The views in which to learn from a place, each with what it adds to a rule's fragility. */
function viewsFor(lesson: Lesson, span: TokenSpan): [View, number][] {
  if (tokenAt(lesson, span.from)!.inAttribute) return [['attributes', 0]];
  const pasted = isPasted(inView(lesson, span, 'markup'));
  return [
    ['markup', pasted ? FRAGILITY.lesserView : 0],
    ['text', pasted ? 0 : FRAGILITY.lesserView],
  ];
}

/** A value's likeliest places: one for each context, and first those that fill their element or follow a colon. */
function likeliestPlaces(lesson: Lesson): TokenSpan[] {
  const scores = new Map<string, { span: TokenSpan; score: number }>();
  for (const span of lesson.answers) {
    const { sequence, from, to } = inView(lesson, span, 'markup');
    const before = sequence.tokens.slice(Math.max(0, from - CONTEXT_LENGTH), from);
    const context = before.map(({ terms }) => terms[0]).join();
    const isLabelled = before.findLast((token) => !isTag(token))?.terms[0] === ':';
    const edges = [before.at(-1), sequence.tokens[to]].filter((token) => !token || isTag(token)).length;
    const merits = edges + Number(isLabelled) * 1.5 + Number(lesson.preferred.includes(span));
    const score = merits - fragilityOfPlace(tokenAt(lesson, span.from)!) / 2;
    if (!scores.has(context)) scores.set(context, { span, score });
  }
  return best([...scores.values()], MOST_PLACES, ({ score }) => score)
    .map(({ span }) => span)
    .sort((one, other) => one.from - other.from);
}

const isLabel = (step: Step | undefined) => !!step && termsOf(step).some((term) => /^\p{L}/u.test(term));

/** Gives a start rule its end and its filter. A strict filter is tried as well, for where the landmarks go wrong. */
function complete({ steps: start, fragility: ofStart }: StartRule, reads: View, lessons: Lesson[]): CandidateRule[] {
  const values = lessons.flatMap((lesson) => {
    const answers = answersIn(lesson, reads).sort((one, other) => other.to - one.to);
    const stretch = stretchOf(lesson.region, reads);
    for (const from of startsOf(stretch, start, true)) {
      const value = answers.find((answer) => answer.from === from);
      if (value)
        return [{ value, stretch: { ...stretch, from }, earliest: value.to, latest: pastTags(stretch, value.to) }];
    }
    return [];
  });
  if (values.length === 0) return [];
  const { end, fragility: ofEnd } = learnEndRules(values, AT_ANY_TAG);
  const fragility = ofStart + ofEnd;
  const examples = values.map(({ value }) => tokensOf(value));
  const rule: LandmarkRule = {
    kind: 'landmark',
    reads,
    start,
    end,
    filter: learnLooseFilter(examples),
    retry: isLabel(start[0]),
  };
  if (examples.length === 1) return [{ rule, fragility }];
  const needsPattern = ofStart > FRAGILITY.weak && examples.length > 2 && isNumeric(examples);
  return [
    { rule, fragility },
    {
      rule: { ...rule, filter: learnPattern(examples), retry: true },
      fragility: fragility + FRAGILITY.strictFilter * (needsPattern ? -1 : 1),
    },
  ];
}

function pastTags({ sequence, to }: Stretch, from: number): number {
  let place = from;
  while (place < to && isTag(sequence.tokens[place]!)) place++;
  return place;
}

/** Landmark rules drawn from the seed, in a group for each place where its value stands. */
export function proposeLandmarkRules(seed: Lesson, lessons: Lesson[], field: string): CandidateRule[][] {
  return likeliestPlaces(seed).map((span, rank) =>
    viewsFor(seed, span).flatMap(([view, fragilityOfView]) => {
      const [stretch, value] = [stretchOf(seed.region, view), inView(seed, span, view)];
      const ofPlace = fragilityOfView + fragilityOfPlace(tokenAt(seed, span.from)!) + FRAGILITY.laterInPage * rank;
      const starts = learnStartRules(
        {
          seed: goalOf(stretch, [value]),
          goals: lessons.map((lesson) => goalOf(stretchOf(lesson.region, view), answersIn(lesson, view))),
          fragilityOf: (steps) => fragilityOfStart(steps, { stretch, valueStart: value.from, data: seed.data, field }),
        },
        STARTS_PER_PLACE,
      );
      return starts.flatMap((start) =>
        complete(start, view, lessons).map(({ rule, fragility }) => ({
          rule,
          fragility: fragility + ofPlace,
        })),
      );
    }),
  );
}

/** The seed's own pattern, widened by each further example that it can take in without a mistake. */
export function proposePatternRule(seed: Lesson, lessons: Lesson[]): Rule {
  const reads = tokenAt(seed, seed.answers[0]!.from)!.inAttribute ? 'attributes' : 'text';
  const valueOf = (lesson: Lesson) => tokensOf(inView(lesson, lesson.preferred[0]!, reads));
  const ruleFor = (values: Token[][]) => ({ kind: 'pattern', reads, pattern: learnPattern(values) }) as const;
  const taken = [valueOf(seed)];
  for (const lesson of lessons.filter((other) => other !== seed && other.answers.length > 0)) {
    const value = valueOf(lesson);
    const wider = value.length > 0 && ruleFor([...taken, value]);
    if (wider && findsValueAlone(wider.pattern) && tryRules([wider], lessons).wrong.length === 0) taken.push(value);
  }
  return ruleFor(taken);
}
