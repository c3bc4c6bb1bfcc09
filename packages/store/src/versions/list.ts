import { valuesOf } from '@bidmine/core/reread';
import { z } from 'zod';
import { chinaTimeSql } from '../china-time.ts';
import { rows, type Sql } from '../database.ts';
import type { Version } from './history.ts';

export const versionSchema = z.object({
  version: z.int(),
  current: z.boolean().describe('Whether the record is this version'),
  status: z.enum(['accepted', 'held', 'set_aside']),
  reason: z.string().nullable().describe('Why it was held back'),
  fetchedAt: z.string(),
  changes: z
    .array(z.object({ field: z.string(), from: z.string().nullable(), to: z.string().nullable() }))
    .describe('How its values differ from those of the last version before it that was not held back'),
  record: z.record(z.string(), z.unknown()).nullable().describe('Without corrections; null if it could not be read'),
  body: z.string(),
});
export type ShownVersion = z.infer<typeof versionSchema>;

type Row = Omit<ShownVersion, 'changes' | 'record'> & Pick<Version, 'record'>;

function changesOf(before: Row | undefined, after: Row): ShownVersion['changes'] {
  if (!before?.record || !after.record) return [];
  const [from, to] = [before.record, after.record].map(
    (record) =>
      new Map([
        ['title', record.title ? [record.title] : []],
        ...valuesOf({ record, fields: record.fields, body: '' }),
      ]),
  );
  return [...new Set([...from!.keys(), ...to!.keys()])]
    .map((field) => ({ field, from: from!.get(field)?.join('; ') || null, to: to!.get(field)?.join('; ') || null }))
    .filter((change) => change.from !== change.to);
}

/** Oldest first. A notice whose page has never changed has none. */
export async function listVersions(sql: Sql, noticeId: number): Promise<ShownVersion[]> {
  const versions = await rows<Row>(
    sql,
    `SELECT v.version, v.version = n.version AS current, status, reason, ${chinaTimeSql('fetched_at')} AS "fetchedAt",
       record, body
     FROM notice_versions v JOIN notices n ON n.id = notice_id WHERE notice_id = $1 ORDER BY v.version`,
    [noticeId],
  );
  return versions.map((version, index) => {
    const before = versions.slice(0, index).findLast(({ status }) => status !== 'held');
    return { ...version, record: version.record && { ...version.record }, changes: changesOf(before, version) };
  });
}
