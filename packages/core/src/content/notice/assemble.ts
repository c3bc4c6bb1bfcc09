import type { Method, NoticeType, TenderRecord } from '../../record.ts';
import { categorise } from '../category.ts';
import { chooseTotal } from './amounts.ts';
import { take, type Draft } from './draft.ts';
import { bestOf } from './facts.ts';
import { chooseItems } from './items.ts';
import { chooseMethod, chooseType } from './kind.ts';
import { chooseOutcome } from './outcome.ts';
import { chooseParties } from './parties.ts';
import { chooseRegion } from './place.ts';
import { choosePassage, chooseProjectName, chooseProjectNumber } from './project.ts';
import { choosePublication, type DateHints } from './published.ts';
import { findResults } from './results.ts';
import { chooseSchedule } from './schedule.ts';

/** Chooses the record's fields from the draft's facts, and notes the evidence for each in the draft. */
export function assemble(
  draft: Draft,
  dateHints: DateHints,
): Omit<TenderRecord, 'attachments' | 'attributes' | 'evidence'> {
  const parties = chooseParties(draft);
  const results = findResults(draft, parties);
  const noticeType = take<NoticeType>(draft, 'noticeType', chooseType(draft, results));
  const items = chooseItems(draft);
  const listsProjects = noticeType === 'intent' && items.length > 1;
  const projectName = take<string>(draft, 'projectName', listsProjects ? undefined : chooseProjectName(draft));
  const takesBids = noticeType === 'tender' || noticeType === 'change';
  const names = { title: draft.title || draft.bodyText, projectName, stated: draft.facts('category')[0]?.pair.value };
  const categorised = categorise(names, draft.dictionary.categories);
  if (categorised) draft.evidence.category = categorised.evidence;
  const { awardAmount, awards, candidates } = chooseOutcome(draft, results, noticeType);
  return {
    title: draft.title || null,
    projectName,
    projectNumber: take(draft, 'projectNumber', chooseProjectNumber(draft)),
    scope: take(draft, 'scope', choosePassage(draft, 'scope')),
    qualifications: take(draft, 'qualifications', choosePassage(draft, 'qualifications')),
    submissionPlace: take(draft, 'submissionPlace', takesBids ? bestOf(draft.facts('submissionPlace')) : undefined),
    noticeType,
    method: take<Method>(draft, 'method', chooseMethod(draft)),
    category: categorised?.category ?? null,
    publishedAt: take(draft, 'publishedAt', choosePublication(draft, dateHints)),
    ...chooseSchedule(draft, noticeType),
    budget: take(draft, 'budget', chooseTotal(draft, 'budget')),
    ceilingPrice: take(draft, 'ceilingPrice', chooseTotal(draft, 'ceilingPrice')),
    awardAmount,
    bidBond: take(draft, 'bidBond', chooseTotal(draft, 'bidBond')),
    region: chooseRegion(draft, { ...parties, projectName }),
    ...parties,
    awards,
    candidates,
    items,
  };
}
