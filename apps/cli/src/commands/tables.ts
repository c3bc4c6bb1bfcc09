import { readFile } from 'node:fs/promises';
import { messageOf } from '@bidmine/core/errors';
import type { Command } from 'commander';
import { printError, printJson } from '../output.ts';

async function printTables(files: string[], { encoding }: { encoding?: string }): Promise<void> {
  const [{ documentFormat, readDocument }, { decodeReply }, { parseTree }, { readTables }, { describeTable }] =
    await Promise.all([
      import('@bidmine/core/documents/read'),
      import('@bidmine/core/page/decode'),
      import('@bidmine/core/page/parse'),
      import('@bidmine/core/tables/read'),
      import('@bidmine/core/tables/describe'),
    ]);
  for (const source of files) {
    try {
      const bytes = await readFile(source);
      const html = documentFormat(bytes) ? (await readDocument(bytes)).html : decodeReply({ bytes, encoding });
      await printJson({ source, tables: readTables(parseTree(html)).map(describeTable) });
    } catch (error) {
      printError(`${source}: ${messageOf(error)}`);
      process.exitCode = 1;
    }
  }
}

export function addTablesCommand(program: Command): void {
  program
    .command('tables')
    .description('print the tables of saved pages or documents as cells and records, one JSON line a file')
    .argument('<file...>', 'HTML, PDF, DOC, DOCX or XLSX files')
    .option('--encoding <name>', 'the encoding of HTML that declares none or a wrong one, such as gbk')
    .addHelpText('after', "\nExample:\n  bidmine tables award.html | jq '.tables[].records[]'")
    .action(printTables);
}
