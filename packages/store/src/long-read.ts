import pLimit from 'p-limit';
import type { Pool } from 'pg';
import type { Connection } from './connection.ts';
import { firstRow } from './database.ts';

/** With so many, giving all rows, or adding them all up for one page, takes a fraction of a second. */
const FEW_NOTICES = { all: 2000, page: 50_000 };

/** Each copy is a database in this process's memory. */
const whenRoom = pLimit(2);

/** Reads from every notice. Where that would hold the embedded database's one session for long, `read` is given a copy. */
export async function readAcrossNotices<Result>(
  connection: Connection,
  giving: keyof typeof FEW_NOTICES,
  read: (pool: Pool) => Promise<Result>,
): Promise<Result> {
  const { pool, embedded } = connection;
  const isLong = embedded && (await firstRow(pool, `SELECT FROM notices OFFSET ${FEW_NOTICES[giving]} LIMIT 1`));
  return isLong ? whenRoom(() => connection.apart(read)) : read(pool);
}
