import { onceEach } from '../collections.ts';
import type { NoticeFacts } from './facts.ts';
import { pageAddress } from './page-links.ts';
import { withoutBuyer } from './subjects.ts';
import { digestOf } from './text-print.ts';
import { dayOfNotice } from './timeline.ts';

/** Two notices are compared only if they hold the same key, and one of them seeks it. */
export interface LinkKey {
  key: string;
  sought: boolean;
}

/** A shorter subject, such as 物业服务, is anybody's. */
export const SHORTEST_OWN_SUBJECT = 8;

/** Half a year, as a number. */
const periodOf = (day: string) => Number(day.slice(0, 4)) * 2 + (Number(day.slice(5, 7)) > 6 ? 1 : 0);

function computeKeys(notice: NoticeFacts): LinkKey[] {
  const { owner, siteId, publishedAt, type, subjects, plans } = notice;
  const keys = new Map<string, boolean>();
  const add = (sought: boolean, ...parts: string[]) => {
    const key = digestOf(...parts);
    if (key) keys.set(key, sought || Boolean(keys.get(key)));
  };
  for (const number of [...notice.numbers, ...notice.stems, ...notice.cited]) {
    add(true, 'number', number);
    // Hundreds of buyers have a 2026-001.
    add(true, 'number', number, owner ?? '');
  }
  for (const subject of [...subjects, ...plans.map((plan) => plan.subject)]) {
    const bare = withoutBuyer(subject, owner ?? '');
    if (owner) add(true, 'subject', owner + bare);
    if (subject.length >= SHORTEST_OWN_SUBJECT) add(!owner, 'subject', subject);
    add(!owner, 'site', String(siteId), bare);
  }
  if (type === 'tender') add(false, 'called', String(siteId), dayOfNotice(publishedAt) ?? '');
  if (notice.numbers.length === 0) add(true, 'called', String(siteId), notice.calledOn ?? '');
  add(true, 'words', notice.title ?? '', notice.words ?? '');
  add(false, 'page', pageAddress(notice.url) ?? '');
  for (const address of notice.links) add(true, 'page', address);

  // A re-tender, or a tender that was planned, may be named a little differently.
  if (owner && publishedAt && ['intent', 'tender', 'termination'].includes(type)) {
    const steps = type === 'intent' ? [0, 1, 2] : type === 'tender' && notice.round > 1 ? [0, -1] : [];
    add(false, 'buyer', owner, String(periodOf(publishedAt)));
    for (const step of steps) add(true, 'buyer', owner, String(periodOf(publishedAt) + step));
  }
  return [...keys].map(([key, sought]) => ({ key, sought }));
}

export const linkKeysOf = onceEach(computeKeys);
