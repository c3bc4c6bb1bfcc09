import type { PageAnalysis, Subject } from './types.ts';
import { words } from './vocabulary.ts';

const NOTICE_KIND = words('notice-kind');
const ANNOUNCEMENT = words('announcement');
const NOTIFICATION = words('notification');
const TENDER_WORD = words('tender-word');
const PROJECT_WORD = words('project-word');
const STAGE_WORD = words('stage-word');
const NEVER_NOTICE = words('never-notice');
const OTHER_TOPIC = words('other-topic');
const TENDER_COLUMN = words('tender-column');
const OTHER_COLUMN = words('other-column');
const DEAD_END = words('dead-end');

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

/** What a column's name alone says. */
export function subjectOfTopic(topic: string | null): Subject {
  const name = topic?.replace(/\s+/g, '') ?? '';
  if (OTHER_COLUMN.occurIn(name)) return 'other';
  return TENDER_COLUMN.occurIn(name) ? 'tender' : 'unknown';
}

/** `tender` when any row may be taken for a notice, `other` when none need be fetched, else `unknown`: decide row by row. */
export function subjectOfColumn(topic: string | null, rowTitles: string[]): Subject {
  const named = subjectOfTopic(topic);
  if (rowTitles.length === 0) return named;
  const subjects = rowTitles.map(subjectOfTitle);
  const shareOf = (subject: Subject) => subjects.filter((each) => each === subject).length / subjects.length;
  const [tender, other] = [shareOf('tender'), shareOf('other')];
  const projects = rowTitles.filter(
    (title, index) => subjects[index] === 'tender' || (subjects[index] === 'unknown' && namesProject(title)),
  );
  const projectShare = projects.length / rowTitles.length;

  if (named === 'tender') return other > 0.5 ? 'unknown' : 'tender';
  if (named === 'unknown' && projectShare >= 0.8 && tender > 0) return 'tender';
  if (named === 'other') return tender === 0 && projectShare < 0.5 ? 'other' : 'unknown';
  // A column of general announcements may carry a notice tomorrow, though it has none today.
  const mayAnnounce = ANNOUNCEMENT.occurIn(topic ?? '') || NOTIFICATION.occurIn(topic ?? '');
  return tender === 0 && other >= 0.8 && rowTitles.length >= 5 && !mayAnnounce ? 'other' : 'unknown';
}

/** For a navigation link: `other` only where no tender list can lie behind it. */
export function subjectOfAnchor(text: string): Subject {
  const name = text.replace(/[^\p{L}]/gu, '');
  if (DEAD_END.is(name)) return 'other';
  return subjectOfTopic(name) === 'tender' ? 'tender' : 'unknown';
}

const namesProject = (title: string): boolean =>
  PROJECT_WORD.end(title.slice(0, MAX_TITLE_LENGTH).replace(TRAILING_REMARKS, ''));

/** The signs that a page's text must show, by the subject of its title and then of its column. */
const SIGNS_NEEDED: Record<Subject, Record<Subject, number>> = {
  tender: { tender: 0, unknown: 0, other: 2 },
  unknown: { tender: 0, unknown: 2, other: 4 },
  other: { tender: 2, unknown: 5, other: Infinity },
};

/** Whether a page should become a record. The less its title and column speak for it, the more its text must. */
export function isNotice(
  analysis: PageAnalysis,
  { columnSubject = 'unknown', linkTitle }: { columnSubject?: Subject | null; linkTitle?: string | null } = {},
): boolean {
  if (analysis.label !== 'detail') return false;
  const titles = [linkTitle, analysis.title].filter((title) => typeof title === 'string');
  const subjects = titles.map(subjectOfTitle);
  const title = subjects.find((subject) => subject !== 'unknown') ?? 'unknown';
  const column = columnSubject && columnSubject !== 'unknown' ? columnSubject : subjectOfTopic(analysis.topic);
  const projectBonus = title === 'unknown' && titles.some(namesProject) ? 1 : 0;
  return analysis.noticeSigns + projectBonus >= SIGNS_NEEDED[title][column];
}
