import type { NoticeType, TenderRecord } from '../../record.ts';
import { findDates, parseDate } from '../../values/date.ts';
import { holds, take, type Choice, type Draft } from './draft.ts';
import { bestOf, inRow, isSentence, type Fact } from './facts.ts';

type Dates = Pick<
  TenderRecord,
  'publishedAt' | 'documentsFrom' | 'documentsUntil' | 'bidDeadline' | 'openingAt' | 'awardDate'
>;

/** What is known of a page's date apart from its text. */
export interface DateHints {
  meta?: string;
  listRow?: string;
  /** Whether the first block is the headline. */
  hasHeadline: boolean;
}

const LINES_OF_BYLINE = 4;

const dayOf = (time: unknown) => String(time).slice(0, 10);
const hasTime = (time: unknown) => String(time).length > 10;

function dated(text: string | undefined, rule: string, score: number): Choice[] {
  const date = text && parseDate(text);
  return date ? [{ values: [date], text, rule, score }] : [];
}

/** A line that is little more than a date. */
function isDateLine(text: string, draft: Draft): boolean {
  const date = text.length < 120 ? findDates(text)[0] : undefined;
  if (!date) return false;
  const before = text.slice(0, date.start);
  return holds(draft, 'page.beforeDate', before) && (text.length - date.end < 3 || holds(draft, 'page.byline', text));
}

function choosePublication(draft: Draft, { meta, listRow, hasHeadline }: DateHints): Choice | undefined {
  const { blocks } = draft;
  const byline = hasHeadline
    ? blocks
        .slice(1, LINES_OF_BYLINE)
        .find(
          (block, index) =>
            block.kind === 'line' && !/[:：]$/.test(blocks[index]!.text) && isDateLine(block.text, draft),
        )
    : undefined;
  const signOff = blocks.findLast(
    (block, index) =>
      index > 2 &&
      block.kind === 'line' &&
      !block.role &&
      !/[:：]$|(?:时间|日期)$/.test(blocks[index - 1]!.text) &&
      isDateLine(block.text, draft),
  );
  const choices = [
    ...draft
      .facts('publishedAt')
      .filter((fact) => !inRow(fact) && !fact.rule.startsWith('continued'))
      .map((fact) =>
        fact.pair.block < LINES_OF_BYLINE + 2
          ? { ...fact, score: Math.max(fact.score, 0.85) }
          : { ...fact, score: fact.score * 0.8 },
      ),
    ...dated(byline?.text, 'byline', 0.85),
    ...dated(meta, 'meta-tag', 0.84),
    ...dated(listRow, 'list-row', 0.82),
    ...dated(signOff?.text, 'sign-off', 0.4),
  ];
  return choices.reduce<Choice | undefined>(
    (best, choice) => (best && best.score >= choice.score ? best : choice),
    undefined,
  );
}

/** A deadline given as a period is its end. */
function endOf(fact: Fact): Fact {
  const isPeriod = fact.values.length > 1 && holds_period.test(fact.text);
  return isPeriod
    ? {
        ...fact,
        values: fact.values
          .slice(1, fact.values.length > 2 && dayOf(fact.values[1]) === dayOf(fact.values[2]) ? 3 : 2)
          .slice(-1),
      }
    : fact;
}
const holds_period = /[\d日分时秒起)）] ?(?:至|到|[—~～]|-{1,2}(?= ?\d\d?[:：]| ?\d{4}))/;

/** The best fact, or one that agrees with it on the day and also gives the time. */
function mostExact(facts: Fact[]): Fact | undefined {
  const best = bestOf(facts);
  if (!best || hasTime(best.values[0])) return best;
  return facts.find(({ values: [time] }) => hasTime(time) && dayOf(time) === best.values[0]) ?? best;
}

function chooseDeadline(draft: Draft, field: 'bidDeadline' | 'openingAt', type: NoticeType | null): Fact | undefined {
  const facts = draft.facts(field).map((fact) => (field === 'bidDeadline' ? endOf(fact) : fact));
  if (type !== 'change') return mostExact(facts);
  // A correction gives the old time and the new. A deadline is only ever put back, so the new one is the later.
  const moved = draft
    .facts('newDeadline')
    .filter(({ text }) => field === 'bidDeadline' || holds(draft, 'label.opening', text));
  const stated = [...facts.filter((fact) => fact.score > 0.5), ...moved];
  return stated.reduce<Fact | undefined>(
    (latest, fact) => (latest && String(latest.values[0]) >= String(fact.values[0]) ? latest : fact),
    undefined,
  );
}

function chooseEndOfSale(draft: Draft, sale: Fact | undefined): Choice | undefined {
  const stated = bestOf(draft.facts('documentsUntil'));
  const last = sale?.values.slice(0, 4).find((time) => dayOf(time) > dayOf(sale.values[0]));
  if (stated || !sale || !last) return stated;
  // Opening hours after the last day are not the moment at which the sale ends.
  const hasHours = sale.values.filter((time) => dayOf(time) === dayOf(last)).length > 1;
  return { ...sale, values: [hasHours ? dayOf(last) : last] };
}

export function chooseDates(draft: Draft, type: NoticeType | null, hints: DateHints): Dates {
  const sales = draft
    .facts('documentsFrom')
    .filter(
      (fact) =>
        fact.values.length > 1 || !holds(draft, 'value.onlyAnEnd', isSentence(fact) ? fact.text : fact.pair.value),
    );
  const sale = bestOf(
    sales.map((fact) => (fact.values.length > 1 ? { ...fact, score: Math.max(fact.score, 0.6) + 0.2 } : fact)),
  );
  const endsOnly = draft.facts('documentsFrom').find((fact) => !sales.includes(fact));
  const opening = chooseDeadline(draft, 'openingAt', type);
  // By law, bids are opened at the deadline.
  const byOpening =
    opening && (type === 'tender' || type === 'change') ? { ...opening, rule: 'opening-time', score: 0.6 } : undefined;
  const stated = chooseDeadline(draft, 'bidDeadline', type);
  const deadline =
    stated && (hasTime(stated.values[0]) || dayOf(opening?.values[0]) !== stated.values[0])
      ? stated
      : (byOpening ?? stated);
  const isDecided = type === 'award' || type === 'contract' || type === 'candidates';
  return {
    publishedAt: take(draft, 'publishedAt', choosePublication(draft, hints)),
    documentsFrom: take(draft, 'documentsFrom', sale),
    documentsUntil: take(draft, 'documentsUntil', chooseEndOfSale(draft, sale) ?? endsOnly),
    bidDeadline: take(draft, 'bidDeadline', deadline),
    openingAt: take(draft, 'openingAt', opening),
    awardDate: take(draft, 'awardDate', isDecided ? bestOf(draft.facts('awardDate')) : undefined),
  };
}
