import pg from 'pg';

/** A pool, or one client inside a transaction. */
export type Sql = Pick<pg.ClientBase, 'query'>;

// Ids, counts and amounts in yuan all fit a double.
pg.types.setTypeParser(pg.types.builtins.INT8, Number);
pg.types.setTypeParser(pg.types.builtins.NUMERIC, Number);

export async function rows<Row>(sql: Sql, text: string, values: unknown[] = []): Promise<Row[]> {
  return (await sql.query(text, values)).rows as Row[];
}

export async function firstRow<Row>(sql: Sql, text: string, values: unknown[] = []): Promise<Row | undefined> {
  return (await rows<Row>(sql, text, values))[0];
}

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
