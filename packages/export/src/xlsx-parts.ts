import { DAY_MS, EXCEL_EPOCH } from '@bidmine/core/china-time';
import type { SheetColumn, CellValue } from './columns.ts';

const PROLOGUE = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `${SCHEMAS}/spreadsheetml/2006/main`;
const RELATIONSHIP = `${SCHEMAS}/officeDocument/2006/relationships`;
const MEDIA_TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml';

/** Places in the `cellXfs` of STYLES. Text has the Text format, so that it stays text when a cell is edited. */
const STYLE = { number: 0, heading: 1, text: 2, yuan: 3, day: 4, time: 5, percent: 6, link: 7 };
const STYLES = `<styleSheet xmlns="${MAIN}">
<numFmts count="3"><numFmt numFmtId="166" formatCode="0.00##%"/><numFmt numFmtId="164" formatCode="yyyy-mm-dd"/><numFmt numFmtId="165" formatCode="yyyy-mm-dd hh:mm"/></numFmts>
<fonts count="3"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font><font><u/><sz val="11"/><color rgb="FF0563C1"/><name val="Calibri"/></font></fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border/></borders>
<cellStyleXfs count="1"><xf/></cellStyleXfs>
<cellXfs count="8"><xf/><xf fontId="1" applyFont="1"/>${[49, 4, 164, 165, 166].map((id) => `<xf numFmtId="${id}" applyNumberFormat="1"/>`).join('')}<xf fontId="2" numFmtId="49" applyFont="1" applyNumberFormat="1"/></cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>`;

/** What XML cannot hold, and the underscore of text that already looks like Excel's escape for it. */
const UNWRITABLE = /[^\P{Cc}\n\t]|[\ufffe\uffff]|_(?=x[\dA-Fa-f]{4}_)/gu;

const escapeMarkup = (text: string) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

const escape = (text: string) =>
  escapeMarkup(text).replace(
    UNWRITABLE,
    (character) => `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
  );

const columnName = (index: number): string =>
  (index < 26 ? '' : columnName(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));

function cellXml(place: string, value: CellValue, kind: SheetColumn['kind'] | 'heading'): string {
  if (value === null || value === undefined || value === '') return '';
  if (kind === 'text' || kind === 'heading' || kind === 'link') {
    return `<c r="${place}" s="${STYLE[kind]}" t="inlineStr"><is><t xml:space="preserve">${escape(String(value))}</t></is></c>`;
  }
  if (kind === 'percent')
    return `<c r="${place}" s="${STYLE.percent}"><v>${Number((Number(value) / 100).toPrecision(15))}</v></c>`;
  if (kind !== 'time') return `<c r="${place}" s="${STYLE[kind]}"><v>${value}</v></c>`;
  const [day, clock] = String(value).split(' ');
  const days = (Date.parse(`${day}T${clock ?? '00:00'}Z`) - EXCEL_EPOCH) / DAY_MS;
  return `<c r="${place}" s="${clock ? STYLE.time : STYLE.day}"><v>${days}</v></c>`;
}

/** A cell that opens a web page. */
export interface LinkCell {
  place: string;
  target: string;
  /** Excel keeps what follows a # apart. */
  fragment: string;
}

/** Excel's limits. Past either, it calls the workbook damaged. */
const LINKS = { inSheet: 65_530, characters: 2079, inFragment: 255 };
/** What browsers leave in an address, and Excel refuses. */
const NOT_IN_URI = /[\\^`{|}]|%(?![\da-f]{2})/gi;

function linkTo(place: string, value: CellValue): LinkCell | undefined {
  const url = URL.parse(String(value));
  if (!url || !/^https?:$/.test(url.protocol)) return undefined;
  const [address = '', ...rest] = url.href.split('#');
  const link = { place, target: address.replace(NOT_IN_URI, encodeURIComponent), fragment: rest.join('#') };
  return link.target.length + link.fragment.length <= LINKS.characters && link.fragment.length <= LINKS.inFragment
    ? link
    : undefined;
}

/** Row 1 holds the headings. The row's links are added to `links`. */
export function rowXml(number: number, values: CellValue[], columns: SheetColumn[], links: LinkCell[] = []): string {
  const cells = columns.map(({ kind }, at) => {
    const [place, value] = [columnName(at) + number, values[at]];
    if (number === 1) return cellXml(place, value, 'heading');
    if (kind !== 'link') return cellXml(place, value, kind);
    const link = links.length < LINKS.inSheet ? linkTo(place, value) : undefined;
    if (link) links.push(link);
    return cellXml(place, value, link ? 'link' : 'text');
  });
  return `<row r="${number}">${cells.join('')}</row>`;
}

export function sheetStart(columns: SheetColumn[]): string {
  const widths = columns.map(
    ({ width }, at) => `<col min="${at + 1}" max="${at + 1}" width="${width}" customWidth="1"/>`,
  );
  const headings = columns.map(({ heading }) => heading);
  return `${PROLOGUE}<worksheet xmlns="${MAIN}" xmlns:r="${RELATIONSHIP}">
<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>
<cols>${widths.join('')}</cols><sheetData>${rowXml(1, headings, columns)}`;
}

export function sheetEnd(columns: SheetColumn[], lastRow: number, links: LinkCell[]): string {
  const anchors = links.map(
    ({ place, fragment }, at) =>
      `<hyperlink ref="${place}" r:id="rId${at + 1}"${fragment && ` location="${escape(fragment)}"`}/>`,
  );
  const hyperlinks = links.length > 0 ? `<hyperlinks>${anchors.join('')}</hyperlinks>` : '';
  return `</sheetData><autoFilter ref="A1:${columnName(columns.length - 1)}${lastRow}"/>${hyperlinks}</worksheet>`;
}

export const sheetPath = (number: number): string => `xl/worksheets/sheet${number}.xml`;

function relationships(targets: [type: string, path: string][]): string {
  const entries = targets.map(
    ([type, path], at) =>
      `<Relationship Id="rId${at + 1}" Type="${RELATIONSHIP}/${type}" Target="${escapeMarkup(path)}"${type === 'hyperlink' ? ' TargetMode="External"' : ''}/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${entries.join('')}</Relationships>`;
}

export const linksPart = (sheetNumber: number, links: LinkCell[]): [path: string, xml: string] => [
  `xl/worksheets/_rels/sheet${sheetNumber}.xml.rels`,
  PROLOGUE + relationships(links.map(({ target }) => ['hyperlink', target])),
];

/** Every file of a workbook but its sheets, by path. */
export function workbookParts(sheetNames: string[]): [path: string, xml: string][] {
  const numbers = sheetNames.map((_, at) => at + 1);
  const override = (path: string, type: string) =>
    `<Override PartName="/${path}" ContentType="${MEDIA_TYPE}.${type}+xml"/>`;
  const parts = {
    '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
${override('xl/workbook.xml', 'sheet.main')}${override('xl/styles.xml', 'styles')}
${numbers.map((number) => override(sheetPath(number), 'worksheet')).join('')}</Types>`,
    '_rels/.rels': relationships([['officeDocument', 'xl/workbook.xml']]),
    'xl/workbook.xml': `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONSHIP}"><bookViews><workbookView/></bookViews><sheets>
${numbers.map((number) => `<sheet name="${sheetNames[number - 1]}" sheetId="${number}" r:id="rId${number}"/>`).join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relationships([
      ...numbers.map((number): [string, string] => ['worksheet', `worksheets/sheet${number}.xml`]),
      ['styles', 'styles.xml'],
    ]),
    'xl/styles.xml': STYLES,
  };
  return Object.entries(parts).map(([path, xml]) => [path, PROLOGUE + xml]);
}
