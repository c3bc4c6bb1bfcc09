import type { Sql } from '../database.ts';
import { clearWarnings, raiseWarning } from '../sites/warnings.ts';

/** Whether a wrapper still matched a page. */
export interface WrapperCheck {
  siteId: number;
  subject: string;
  /** What to tell the operator; null if it matched. */
  failure: string | null;
}

export const warningSubject = (pattern: string, field: string): string => `${pattern} ${field}`;

/** A wrapper's warning stands from a page that it fails on until the next one that it matches. */
export async function recordWrapperChecks(sql: Sql, checks: WrapperCheck[]): Promise<void> {
  const latest = new Map(checks.map((check) => [`${check.siteId} ${check.subject}`, check]));
  // One order for all extractors, so that two cannot wait for each other's rows.
  for (const key of [...latest.keys()].sort()) {
    const { siteId, subject, failure } = latest.get(key)!;
    if (failure) await raiseWarning(sql, siteId, { kind: 'wrapper', subject, message: failure });
    else await clearWarnings(sql, siteId, ['wrapper'], subject);
  }
}
