import { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import yazl from 'yazl';
import type { CellValue, Sheet } from './columns.ts';
import { linksPart, rowXml, sheetEnd, sheetPath, sheetStart, workbookParts, type LinkCell } from './xlsx-parts.ts';

/** Excel's limit, with the row of headings. */
const SHEET_ROWS = 1_048_576;

async function* rowsOf({ batches }: Sheet): AsyncGenerator<CellValue[]> {
  for await (const batch of batches) yield* batch;
}

/**
 * A workbook, written as its rows arrive. Text goes into each cell and not into a shared table, which would grow
 * in memory. Rows past a sheet's limit go on in another sheet.
 */
export async function* xlsxChunks(sheets: Sheet[], sheetRows = SHEET_ROWS): AsyncGenerator<Buffer> {
  const archive = new yazl.ZipFile();
  const output = archive.outputStream as Readable;
  const names: string[] = [];
  let rows: AsyncGenerator<CellValue[]> | undefined;
  let writing: Readable | undefined;

  const addPart = ([path, xml]: [string, string]) => archive.addBuffer(Buffer.from(xml), path);

  async function addSheet(sheet: Sheet): Promise<void> {
    const source = (rows = rowsOf(sheet));
    let next = await source.next();

    async function* sheetXml(links: LinkCell[]): AsyncGenerator<string> {
      yield sheetStart(sheet.columns);
      let number = 1;
      for (; !next.done && number < sheetRows; next = await source.next())
        yield rowXml(++number, next.value, sheet.columns, links);
      yield sheetEnd(sheet.columns, number, links);
    }

    for (let part = 1; part === 1 || !next.done; part++) {
      const links: LinkCell[] = [];
      names.push(part === 1 ? sheet.name : `${sheet.name} ${part}`);
      writing = Readable.from(sheetXml(links), { objectMode: false });
      archive.addReadStream(writing, sheetPath(names.length));
      await finished(writing);
      if (links.length > 0) addPart(linksPart(names.length, links));
    }
  }

  async function fillArchive(): Promise<void> {
    for (const sheet of sheets) await addSheet(sheet);
    for (const part of workbookParts(names)) addPart(part);
    archive.end();
  }

  // yazl passes on neither a failure of its input nor the closing of its output.
  fillArchive().catch((error: Error) => output.destroy(error));
  try {
    yield* output;
  } finally {
    writing?.destroy();
    await rows?.return(undefined);
  }
}
