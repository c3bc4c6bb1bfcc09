import { createHash } from 'node:crypto';
import pg from 'pg';

/** A pool, or one client inside a transaction. */
export type Sql = Pick<pg.ClientBase, 'query'>;

// Ids, counts and amounts in yuan all fit a double.
pg.types.setTypeParser(pg.types.builtins.INT8, Number);
pg.types.setTypeParser(pg.types.builtins.NUMERIC, Number);

const PREPARE_AFTER_RUNS = 5;
const MOST_STATEMENTS = 1000;
const statements = new Map<string, { runs: number; name?: string }>();

/** A statement that runs often gets a name, so that the server parses and plans it once. */
function preparedName(text: string): string | undefined {
  const statement = statements.get(text) ?? { runs: 0 };
  if (statements.size < MOST_STATEMENTS) statements.set(text, statement);
  // The embedded database shares names between processes, so a name must follow from the text alone.
  if (++statement.runs === PREPARE_AFTER_RUNS) statement.name = createHash('sha256').update(text).digest('base64url');
  return statement.name;
}

export const preparedQuery = (text: string, values: unknown[] = []): pg.QueryConfig => ({
  name: values.length > 0 ? preparedName(text) : undefined,
  text,
  values,
});

/** Call `sql.query` instead where the best plan depends on the values, since this may settle on one plan for all. */
export async function rows<Row>(sql: Sql, text: string, values: unknown[] = []): Promise<Row[]> {
  return (await sql.query(preparedQuery(text, values))).rows as Row[];
}

export async function firstRow<Row>(sql: Sql, text: string, values: unknown[] = []): Promise<Row | undefined> {
  return (await rows<Row>(sql, text, values))[0];
}

/** Runs the statements as one, to save round trips. */
export const together = (statements: string[]): string =>
  `WITH ${statements.map((statement, index) => `step${index} AS (${statement})`).join()} SELECT`;

/** The embedded database has one session, so `work` must not await the pool or a queue. */
export async function inTransaction<Result>(pool: pg.Pool, work: (sql: Sql) => Promise<Result>): Promise<Result> {
  const client = await pool.connect();
  try {
    await client.query('BEGIN');
    const result = await work(client);
    await client.query('COMMIT');
    client.release();
    return result;
  } catch (error) {
    // Closing the connection rolls back, and works when the connection is what failed.
    client.release(true);
    throw error;
  }
}
