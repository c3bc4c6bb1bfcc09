const escape = (text: string) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

const cellsOf = (line: string) =>
  line
    .trim()
    .replace(/^\||\|$/g, '')
    .split(/\t|\|/);

/** A paragraph for each line. Lines in a row that have the same number of tabs or bars become a table. */
export function textToHtml(text: string): string {
  const lines = text.split(/\r\n?|\n/).filter((line) => /[^\s|]/.test(line) && !/^[\s|:-]+$/.test(line));
  const rows = lines.map(cellsOf);
  const continues = (index: number) =>
    (rows[index]?.length ?? 0) > 1 && rows[index]?.length === rows[index - 1]?.length;
  const parts = rows.map((cells, index) => {
    if (!continues(index) && !continues(index + 1)) return `<p>${escape(lines[index]!)}</p>`;
    const row = `<tr>${cells.map((cell) => `<td>${escape(cell)}</td>`).join('')}</tr>`;
    return `${continues(index) ? '' : '<table>'}${row}${continues(index + 1) ? '' : '</table>'}`;
  });
  return parts.join('');
}
