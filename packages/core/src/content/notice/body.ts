import { patternOf } from '../../dictionary/lexicon.ts';
import type { Dictionary } from '../../dictionary/types.ts';
import { isMostlyLinks, type Block, type PageLayout, type Span, type TableView } from '../blocks.ts';
import { findKeyBlocks } from '../key-blocks.ts';

/** The notice's own text and tables, with no markup. */
export type BodyBlock = { kind: 'heading' | 'paragraph'; text: string } | { kind: 'table'; rows: TableView };

const SHORTEST_NOTICE = 60;
const SHORTEST_LIST = 3;

/** From the headline to the end of the last key block, or to where the site's own matter starts again. */
export function findBodySpan(
  layout: PageLayout,
  furniture: boolean[],
  headline: number | undefined,
  dictionary: Dictionary,
): Span {
  const { blocks } = layout;
  const keyBlocks = findKeyBlocks(layout, dictionary, furniture).filter(({ end }) => end > (headline ?? 0));
  const start = headline ?? keyBlocks[0]?.start ?? 0;
  const keyEnd = keyBlocks.at(-1)?.end ?? blocks.length;
  const afterNotice = patternOf(dictionary, 'page.afterNotice');
  // However long it is, what starts after the last key block is no wrapper round the notice.
  const furnitureStarts = new Set(layout.elements.filter((each) => each.furniture).map((each) => each.start));
  let length = 0;
  for (let end = start; end < blocks.length; end++) {
    const block = blocks[end]!;
    // Prose after the last key block, such as a sign-off, holds no feature words and is the notice's all the same.
    if (end >= keyEnd && (furniture[end] || furnitureStarts.has(end) || isListOfLinks(blocks, end)))
      return { start, end };
    if (length > SHORTEST_NOTICE && afterNotice.test(block.text)) return { start, end };
    if (!isMostlyLinks(block)) length += block.text.length;
  }
  return { start, end: blocks.length };
}

function isListOfLinks(blocks: Block[], start: number): boolean {
  const run = blocks.slice(start, start + SHORTEST_LIST);
  return run.length === SHORTEST_LIST && run.every(isMostlyLinks);
}

/** The blocks of the span that are the notice's own. Links to other notices are not. */
export function ownBlocks(
  { blocks }: PageLayout,
  { start, end }: Span,
  furniture: boolean[],
  dictionary: Dictionary,
): Block[] {
  const namesANotice = (block: Block | undefined) =>
    block !== undefined &&
    isMostlyLinks(block) &&
    block.text.length > 10 &&
    patternOf(dictionary, 'title.subject').test(block.text);
  return blocks.slice(start, end).filter((block, offset) => {
    const index = start + offset;
    if (offset === 0) return true;
    const isDateOfALink = block.text.length <= 12 && /\d\d-\d\d/.test(block.text) && namesANotice(blocks[index - 1]);
    return !furniture[index] && !namesANotice(block) && !isDateOfALink;
  });
}

export function showBlocks(blocks: Block[]): BodyBlock[] {
  const shown = blocks.filter(({ table }, index) => !table || table !== blocks[index - 1]?.table);
  return shown.map((block) => {
    if (block.table) return { kind: 'table', rows: block.table };
    const isHeading = block.kind === 'line' && block.prominence > 0 && block.text.length <= 80;
    return { kind: isHeading ? 'heading' : 'paragraph', text: block.text };
  });
}

/** A line for each paragraph or table row, with tabs between cells. */
export function textOfBody(body: BodyBlock[]): string {
  const lineOf = (row: TableView[number]) => row.map(({ text }) => text.replaceAll('\n', ' ')).join('\t');
  return body.map((block) => (block.kind === 'table' ? block.rows.map(lineOf).join('\n') : block.text)).join('\n');
}
