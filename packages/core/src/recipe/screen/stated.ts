import { decodeReply } from '../../page/decode.ts';
import { analysePage } from '../../structure/analyse.ts';
import { statedInData } from '../../structure/data/stated.ts';
import { unwrap } from '../../structure/data/unwrap.ts';
import type { Stated } from '../../structure/types.ts';
import type { ShownList } from './shown-list.ts';

/** What the site says of a list on screen: in the reply that brought its rows, else in the pager under them. */
export function statedOnScreen({ exchange, rule, screen, shown }: ShownList): Stated {
  const inReply = exchange && rule ? statedInData(unwrap(decodeReply(exchange.reply)), rule.path.split('.')) : {};
  if (inReply.rows !== undefined) return inReply;
  const drawn = screen.frames.map((frame) => analysePage(frame, { expected: 'list' }));
  const own = drawn.find(({ rows }) => rows.some(({ title }) => title === shown[0].row.title));
  return { ...inReply, ...own?.stated };
}
