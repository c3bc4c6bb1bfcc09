import { InputError, messageOf, UsageError } from '@bidmine/core/errors';
import type { Counts } from '@bidmine/store/backup/format';
import type { Command } from 'commander';
import { createWriteStream, existsSync } from 'node:fs';
import { open, rename, rm } from 'node:fs/promises';
import type { Writable } from 'node:stream';
import { printLine } from '../output.ts';
import { stopSignal } from '../stop-signal.ts';
import { withConnection } from '../with-store.ts';

export function describeCounts(counts: Counts): string {
  const count = (table: string) => `${table}: ${(counts[`public.${table}`] ?? 0).toLocaleString('en')}`;
  return ['sites', 'pages', 'notices'].map(count).join(', ');
}

async function backUpTo(output: Writable): Promise<Counts> {
  const { writeBackup } = await import('@bidmine/store/backup/write');
  return withConnection(({ pool }) => writeBackup(pool, output, stopSignal()));
}

async function backUpToFile(file: string, replace: boolean): Promise<void> {
  if (!replace && existsSync(file)) throw new InputError(`${file} exists. Choose another name, or add --force.`);
  // The name appears only once the file is whole. It holds cookies and webhook secrets, so only its owner may read it.
  const draft = `${file}.${process.pid}.partial`;
  const handle = await open(draft, 'wx', 0o600).catch((error: unknown) => {
    throw new InputError(`cannot write ${file}: ${messageOf(error)}. Choose a place that you can write to.`);
  });
  try {
    const counts = await backUpTo(createWriteStream('', { fd: handle.fd, autoClose: false }));
    await handle.sync();
    await rename(draft, file);
    await printLine(`Backed up to ${file} (${describeCounts(counts)}).`);
  } finally {
    await handle.close();
    await rm(draft, { force: true });
  }
}

export function addBackupCommand(program: Command): void {
  program
    .command('backup')
    .description('save the whole database to one file')
    .argument('<file>', 'where to write it, or - for standard output')
    .option('--force', 'replace the file if it exists')
    .addHelpText(
      'after',
      `
It works while the service runs. The file holds secrets, such as cookies and webhook keys.

Example:
  bidmine backup bidmine-2026-01-05.jsonl.gz`,
    )
    .action(async (file: string, { force = false }: { force?: boolean }) => {
      if (file !== '-') return backUpToFile(file, force);
      if (process.stdout.isTTY) throw new UsageError('a backup is not text. Give a file name, or redirect the output.');
      await backUpTo(process.stdout);
    });
}
