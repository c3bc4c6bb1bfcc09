import { Highlighted } from './notice-list.tsx';

type Block = string | string[][];

const HEADING = /^[一二三四五六七八九十]{1,3}[、.．][^。；]{2,30}$/;

/** Lines with tabs in them are the rows of a table. */
function blocksOf(body: string): Block[] {
  const blocks: Block[] = [];
  for (const line of body.split('\n').filter((text) => text.trim())) {
    const last = blocks.at(-1);
    if (!line.includes('\t')) blocks.push(line);
    else if (Array.isArray(last)) last.push(line.split('\t'));
    else blocks.push([line.split('\t')]);
  }
  return blocks;
}

function BodyTable({ rows, pattern }: { rows: string[][]; pattern: RegExp | undefined }) {
  const width = rows.reduce((widest, cells) => Math.max(widest, cells.length), 0);
  return (
    <div class="scrolls">
      <table class="ruled">
        {rows.map((cells) => (
          <tr>
            {cells.map((cell, index) => (
              <td colspan={index === cells.length - 1 ? width - index : undefined}>
                <Highlighted text={cell} pattern={pattern} />
              </td>
            ))}
          </tr>
        ))}
      </table>
    </div>
  );
}

/** Made from the stored text, so none of the site's own markup reaches the reader. */
export const NoticeBody = ({ body, pattern }: { body: string; pattern: RegExp | undefined }) => (
  <div class="prose" lang="zh-CN">
    {blocksOf(body).map((block) => {
      if (Array.isArray(block)) return <BodyTable rows={block} pattern={pattern} />;
      const Element = HEADING.test(block) ? 'h3' : 'p';
      return (
        <Element>
          <Highlighted text={block} pattern={pattern} />
        </Element>
      );
    })}
  </div>
);
