import type { Reply } from '../page/reply.ts';
import { PLACE } from '../structure/identity.ts';
import { closest, outlineOfReply, type Box, type Outline } from '../structure/markup/outline.ts';
import { hasOwnCode, shellSigns } from '../structure/markup/shell.ts';
import { handlerOf, targetOf } from '../structure/markup/targets.ts';
import { subjectOfTitle, subjectOfTopic } from '../structure/subject.ts';
import { bareWords } from '../structure/titles.ts';
import type { PageAnalysis } from '../structure/types.ts';

const LONGEST_LABEL = 10;
const MENU_NAME = /tab(?!le)|nav|menu|filter|type|kind|categ|column|channel/;

function isUnlinkedTab({ boxes }: Outline, box: Box, base: string): boolean {
  // The tab is the largest element that holds only this label, with any menu that drops down from it.
  const tab = closest(box, ({ parent, length }) => parent?.length !== length, 3) ?? box;
  const holder = closest(tab, ({ tag }) => tag === 'li', 1) ?? tab;
  const inside = boxes.slice(holder.index, holder.end);
  if (inside.some((each) => targetOf(each, base)) || (/^(?:h\d|th|td)$/.test(tab.tag) && !handlerOf(tab))) return false;
  const isArmed = (each: Box) =>
    handlerOf(each) !== '' ||
    PLACE.test(each.attributes.href ?? '') ||
    Object.keys(each.attributes).some((name) => /^(?:data-|onmouse)/.test(name));
  const isInMenu = closest(tab, ({ tag, names }) => MENU_NAME.test(`${tag} ${names}`) || tag === 'select', 2);
  const peers = tab.parent?.children.filter(({ tag, length }) => tag === tab.tag && length <= LONGEST_LABEL) ?? [];
  return inside.some(isArmed) || (Boolean(isInMenu) && peers.length >= 2);
}

/** Whether a home or list page that reads well without scripts has tender lists that only its scripts lead to. */
export function hidesLists(reply: Reply & { url: string }, { label, links, topic }: PageAnalysis): boolean {
  if (label !== 'home' && label !== 'list') return false;
  const outline = outlineOfReply(reply);
  const ticks = outline.boxes.filter(({ attributes }) => attributes.type === 'radio' || attributes.type === 'checkbox');
  const isWorkable = ({ tag }: Box) => tag === 'script' || tag === 'select';
  if (ticks.length === 0 && !outline.boxes.some(isWorkable)) return false;
  const named = links.map(({ text }) => bareWords(text));
  const leadsToTenders = links.some(({ kind, text }) => kind === 'column' && subjectOfTopic(text) === 'tender');
  if (label === 'home' && !leadsToTenders && /sure|fetches/.test(shellSigns(outline) ?? '')) return true;

  return outline.pieces.some(({ text, box }, index) => {
    const name = bareWords(text.slice(0, 100));
    const namesList = name.length <= LONGEST_LABEL && subjectOfTopic(name) === 'tender';
    if (!namesList || name === topic || named.includes(name)) return false;
    return ticks.some(({ firstPiece }) => firstPiece === index) || isUnlinkedTab(outline, box, reply.url);
  });
}

/** Whether a page was asked for with a fragment, by which its scripts may choose the list to show. */
export function mayReadFragment(reply: Reply, url: string): boolean {
  if (!PLACE.test(new URL(url).hash)) return false;
  const outline = outlineOfReply(reply);
  return shellSigns(outline) !== null || outline.scripts.some(({ source }) => /\.hash\b|hashchange/.test(source));
}

/** Whether a list's next page was worked out from its scripts, and is not a link that the page spells out. */
export function guessesNext(reply: Reply & { url: string }, { next }: PageAnalysis): boolean {
  if (!next || next.method === 'POST') return false;
  return !outlineOfReply(reply).boxes.some((box) => targetOf(box, reply.url) === next.url);
}

/** Whether a script that makes the pager's addresses also fetches: past some depth, an API may take over from files. */
export const mayPageByApi = (reply: Reply & { url: string }, analysis: PageAnalysis): boolean =>
  guessesNext(reply, analysis) && shellSigns(outlineOfReply(reply)) === 'fetches';

/** Whether a list's scripts could send a click on a row elsewhere than its link says. */
export function mayRewriteLinks(reply: Reply): boolean {
  const outline = outlineOfReply(reply);
  return (
    hasOwnCode(outline) ||
    outline.scripts.some(({ source }) => /href|open\s?\(|submit\(/.test(source)) ||
    outline.boxes.some(({ attributes }) => attributes.onclick ?? attributes.onmousedown)
  );
}

/** Whether a page that should list tenders shows none, and has scripts that might draw them. */
export function mayDrawRows(reply: Reply, { label, rows }: PageAnalysis): boolean {
  if (label !== 'list' && label !== 'other') return false;
  const showsTenders = rows.some(({ title, date }) =>
    date ? subjectOfTitle(title) !== 'other' : subjectOfTitle(title) === 'tender' && title.length > LONGEST_LABEL,
  );
  if (showsTenders) return false;
  const outline = outlineOfReply(reply);
  if (shellSigns(outline) !== null) return true;
  // A list that says it is empty is believed.
  if (label === 'list' && rows.length === 0) return false;
  const quoted = new Set(
    outline.scripts.flatMap(({ source }) => source.match(/(?<=['"#])[\w-]{1,60}(?=['" ])/g) ?? []),
  );
  const isFilledByScript = ({ length, attributes: { id } }: Box) => length === 0 && id && quoted.has(id);
  return outline.boxes.some((box) => /^(?:div|ul|ol|dl|table|tbody)$/.test(box.tag) && isFilledByScript(box));
}
