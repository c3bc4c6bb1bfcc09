import { decodeReply } from '../page/decode.ts';
import type { Reply } from '../page/reply.ts';
import { unwrap } from './data/unwrap.ts';
import { articleOf } from './markup/article.ts';
import { closest, outlineOfReply, type Box } from './markup/outline.ts';
import { shellSigns } from './markup/shell.ts';
import type { Refusal } from './types.ts';
import { words } from './vocabulary.ts';

const RESTRICTED = words('restricted');
const EMPTY_LIST = words('empty-list');
/** A script that does nothing but send the visitor to a login. */
const TO_LOGIN =
  /^\s{0,99}(?:alert\([^)]{0,200}\);?\s{0,9})?[\w.]{0,20}location[\w.]{0,9}\s?[=(]\s?['"][^'"]{0,200}log[io]n/i;
const BESIDE_CONTENT = /top|head|side|left|right|nav|foot|modal|dialog|pop|hid(?:e|den)|display:\s?none/;
const LONGEST_MESSAGE = 400;

// A login box may stand in a corner of every page of a site.
const isInContent = (box: Box): boolean =>
  closest(box, ({ tag, names, attributes }) => BESIDE_CONTENT.test(`${tag} ${names} ${attributes.style}`), 20) === null;

/** For a list's page that shows no rows: whether it asks for a login in their place, within the site's usual frame. */
export function loginWall(reply: Reply): Refusal | null {
  if (unwrap(decodeReply(reply)) !== undefined) return null;
  const outline = outlineOfReply(reply);
  const wall = (how: string): Refusal => ({ kind: 'restricted', reason: `a login is required: the site ${how}` });
  if (outline.scripts.some(({ source }) => TO_LOGIN.test(source))) return wall('sends visitors to its login page');
  const text = articleOf(outline).lines.join('\n');
  if (text.length > LONGEST_MESSAGE || EMPTY_LIST.occurIn(text) || shellSigns(outline) === 'sure') return null;
  const isPassword = (box: Box) => box.attributes.type === 'password' && isInContent(box);
  if (outline.boxes.some(isPassword)) return wall('shows a login form');
  const said = outline.pieces.find(({ text: piece, box }) => RESTRICTED.occurIn(piece) && isInContent(box));
  return said && !shellSigns(outline) ? wall(`says "${RESTRICTED.firstIn(said.text)}"`) : null;
}
