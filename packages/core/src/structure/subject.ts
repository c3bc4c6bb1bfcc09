import { shareOf } from '../collections.ts';
import { matchesIn } from '../values/text.ts';
import type { PageAnalysis, Subject } from './types.ts';
import { fromWords, words } from './vocabulary.ts';

const NOTICE_KIND = words('notice-kind');
const ANNOUNCEMENT = words('announcement');
const NOTIFICATION = words('notification');
const TENDER_WORD = words('tender-word');
const PROJECT_WORD = words('project-word');
const STAGE_WORD = words('stage-word');
const NEVER_NOTICE = words('never-notice');
const OTHER_TOPIC = words('other-topic');
const TENDER_LIST = words('tender-list');
const OTHER_LIST = words('other-list');
const DEAD_END = words('dead-end');

const TIME_STEP = words('time-step');
const NOTICE_PHRASE = words('notice-phrase');
const PROJECT_LABEL = words('project-label');
/** A label before a colon, or alone in its cell. In a law or a news story the same words are parts of sentences. */
const labelsPattern = fromWords(
  () =>
    new RegExp(
      String.raw`(${words('notice-label').source()}|${PROJECT_LABEL.source()})(?:[^\n:：，。、]{0,5}[:：]|(?<=^.{0,12})[^\n，。；]{0,4}$)`,
      'gm',
    ),
);

const MAX_TITLE_LENGTH = 300;
const TRAILING_REMARKS = /(?:[（([【][^（()）[\]【】]{0,40}[）)\]】]|[.。…]){1,6}$/;

/** Chinese titles say what they are at the end, so an ending outweighs a word in the middle. */
export function subjectOfTitle(text: string): Subject {
  const whole = text.slice(0, MAX_TITLE_LENGTH).replace(/\s+/g, '');
  const title = whole.replace(TRAILING_REMARKS, '');
  if (NEVER_NOTICE.occurIn(title)) return 'other';
  if (NOTICE_KIND.end(title)) return 'tender';

  const hasTenderWord = TENDER_WORD.occurIn(whole);
  const isStageOfProject = PROJECT_WORD.occurIn(title) && STAGE_WORD.occurIn(title);
  const isAnnounced = ANNOUNCEMENT.end(title);
  if (OTHER_TOPIC.occurIn(title)) {
    const kindAtEnd = NOTICE_KIND.occurIn(whole.slice(-8)) || (isStageOfProject && hasTenderWord);
    if (isAnnounced && kindAtEnd) return 'tender';
    return PROJECT_WORD.end(title) || (isAnnounced && isStageOfProject) ? 'unknown' : 'other';
  }
  if (NOTICE_KIND.occurIn(whole) || (isAnnounced && (hasTenderWord || isStageOfProject))) return 'tender';
  if (hasTenderWord && (PROJECT_WORD.end(title) || (isStageOfProject && NOTIFICATION.end(title)))) return 'tender';
  return 'unknown';
}

/** What a list's name alone says. */
export function subjectOfTopic(topic: string | null): Subject {
  const name = topic?.replace(/\s+/g, '') ?? '';
  if (NOTICE_KIND.end(name)) return 'tender';
  if (OTHER_LIST.occurIn(name)) return 'other';
  return TENDER_LIST.occurIn(name) ? 'tender' : 'unknown';
}

/** `tender` when any row may be taken for a notice, `other` when none need be fetched, else `unknown`: decide row by row. */
export function subjectOfList(topic: string | null, rowTitles: string[]): Subject {
  const named = subjectOfTopic(topic);
  if (rowTitles.length === 0) return named;
  const subjects = rowTitles.map(subjectOfTitle);
  const tender = shareOf(subjects, (subject) => subject === 'tender');
  const other = shareOf(subjects, (subject) => subject === 'other');
  const projectShare = shareOf(rowTitles, mayNameNotice);

  if (named === 'tender') return other > 0.5 ? 'unknown' : 'tender';
  if (named === 'unknown' && projectShare >= 0.8 && tender > 0) return 'tender';
  if (named === 'other') return tender === 0 && projectShare < 0.5 ? 'other' : 'unknown';
  return tender === 0 && other >= 0.8 && rowTitles.length >= 5 && !mayAnnounce(topic ?? '') ? 'other' : 'unknown';
}

/** A list of general announcements may carry a notice tomorrow, though it has none today. */
export const mayAnnounce = (topic: string): boolean => ANNOUNCEMENT.occurIn(topic) || NOTIFICATION.occurIn(topic);

/** For a navigation link: `other` only where no tender list can lie behind it. */
export function subjectOfAnchor(text: string): Subject {
  const name = text.replace(/[^\p{L}]/gu, '');
  if (DEAD_END.is(name)) return 'other';
  return subjectOfTopic(name) === 'tender' ? 'tender' : 'unknown';
}

const namesProject = (title: string): boolean =>
  PROJECT_WORD.end(title.slice(0, MAX_TITLE_LENGTH).replace(TRAILING_REMARKS, ''));

/** Whether a title is a notice's, or the bare name of a project. */
export function mayNameNotice(title: string): boolean {
  const subject = subjectOfTitle(title);
  return subject === 'tender' || (subject === 'unknown' && namesProject(title));
}

/** Counts the different labels and phrases of a notice in a text. Grants and permits name projects too, so those labels alone count as one. */
export function countNoticeSigns(text: string): number {
  const compact = text.replace(/[^\S\n]+/g, '');
  const matches = matchesIn(compact, labelsPattern());
  const phrases = Number(NOTICE_PHRASE.occurIn(compact));
  if (matches.length === 0) return phrases;
  const labels = [...new Set(matches.map((match) => match[1] ?? ''))];
  const isOnlyProject = phrases === 0 && labels.every((label) => PROJECT_LABEL.is(label));
  return isOnlyProject ? Math.min(labels.length, 1) : labels.length + phrases;
}

/** The signs that a page's text must show, by the subject of its title and then of its list. */
const SIGNS_NEEDED: Record<Subject, Record<Subject, number>> = {
  tender: { tender: 0, unknown: 0, other: 2 },
  unknown: { tender: 0, unknown: 2, other: 4 },
  other: { tender: 2, unknown: 5, other: Infinity },
};

/** Whether a page should become a record. The less its title and list speak for it, the more its text must. */
export function isNotice(
  analysis: PageAnalysis,
  { listSubject = 'unknown', linkTitle }: { listSubject?: Subject | null; linkTitle?: string | null } = {},
): boolean {
  if (analysis.label !== 'detail') return false;
  const titles = [linkTitle, analysis.title].filter((title) => typeof title === 'string');
  const subjects = titles.map(subjectOfTitle);
  const title = subjects.find((subject) => subject !== 'unknown') ?? 'unknown';
  // The list that led here and the page's own breadcrumb each name a list. Where they disagree, neither counts.
  const listSubjects = new Set(
    [listSubject ?? 'unknown', subjectOfTopic(analysis.topic)].filter((each) => each !== 'unknown'),
  );
  const [ofList = 'unknown'] = listSubjects.size === 1 ? listSubjects : [];
  const projectBonus =
    title === 'unknown' &&
    analysis.noticeSigns > 0 &&
    titles.some((text) => namesProject(text) && subjectOfTitle(text) === 'unknown')
      ? 1
      : 0;
  return analysis.noticeSigns + projectBonus >= SIGNS_NEEDED[title][ofList];
}

/** Whether an anchor moves through a calendar: a day's number, an arrow, "next month". */
export const isTimeStep = (text: string): boolean => /^\d|^[<>«»‹›]+$/.test(text) || TIME_STEP.occurIn(text);
