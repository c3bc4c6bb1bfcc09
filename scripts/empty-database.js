import { existsSync } from 'node:fs';
import { mkdir, rename, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { gzipSync } from 'node:zlib';

/**
 * The path of an archive of a new PGlite database. Making one takes several seconds and most of a gigabyte, so it is
 * made once here, and a first start only unpacks it.
 */
export async function emptyDatabase(pgliteVersion) {
  const path = `node_modules/.cache/bidmine/empty-database-${pgliteVersion}.tar.gz`;
  if (existsSync(path)) return path;

  const { PGlite } = await import('@electric-sql/pglite');
  const database = await PGlite.create();
  await database.exec('CHECKPOINT');
  const archive = await database.dumpDataDir('none');
  await database.close();

  await mkdir(dirname(path), { recursive: true });
  await writeFile(`${path}.${process.pid}`, gzipSync(await archive.arrayBuffer()));
  await rename(`${path}.${process.pid}`, path);
  return path;
}
