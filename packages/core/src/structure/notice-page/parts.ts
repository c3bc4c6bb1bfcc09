import type { PageRequest, Reply } from '../../page/reply.ts';
import { isSamePage, normaliseUrl } from '../identity.ts';
import { fileInViewer, framesOf } from '../markup/body-url.ts';
import { closest, outlineOfReply, type Box, type Outline } from '../markup/outline.ts';
import { baseOf } from '../markup/page.ts';
import { addressBuiltBy } from '../markup/script-effects.ts';
import { handlerOf, hasAddress, isClickable, looksLikeAddress, targetOf } from '../markup/targets.ts';
import { textOf } from '../markup/text.ts';
import { subjectOfTitle } from '../subject.ts';
import { bareWords, completesTitle, fullerTitle } from '../titles.ts';
import { words } from '../vocabulary.ts';

/** One of the notices that a project's page can show in its frame. */
export interface Part {
  /** Its own title, or the name of its tab; empty for a frame with neither. */
  title: string;
  request: PageRequest;
}

const PROJECT_STAGE = words('project-stage');
const WHOLE_TEXT = words('whole-text');
const LONGEST_TAB = 12;
const MOST_PARTS = 30;

/** Whether a label names a stage of a project, as a tab does. */
export const isStageName = (label: string): boolean =>
  label.length <= LONGEST_TAB && PROJECT_STAGE.end(bareWords(label).replace(/\d+$/, ''));

/** Whether a label offers the whole of a notice's text. */
export const offersWholeText = (label: string): boolean =>
  label.length <= 2 * LONGEST_TAB && WHOLE_TEXT.occurIn(label) && bareWords(label).length <= LONGEST_TAB;

/** The one control that offers the whole text. Where there are several, they belong to other notices. */
export function wholeTextControl({ pieces }: Outline): Box | undefined {
  const [control, ...others] = pieces
    .filter(({ text }) => offersWholeText(text.trim()))
    .flatMap(({ box }) => closest(box, (each) => isClickable(each) || each.tag === 'button', 2) ?? []);
  return others.length === 0 ? control : undefined;
}

function linkedText(outline: Outline, base: string, url: string): Part[] {
  const control = wholeTextControl(outline);
  const target = control && targetOf(control, base);
  return target && !isSamePage(target, url) ? [{ title: '', request: { url: target } }] : [];
}

/** A tab stays on its page: it aims at the frame, or leaves its address to a script. A menu's link goes away. */
function addressOfTab(outline: Outline, box: Box, base: string, frameNames: Set<string>): string | null {
  if (hasAddress(box)) return frameNames.has(box.attributes.target ?? '') ? targetOf(box, base) : null;
  const inData = Object.entries(box.attributes).find(
    ([name, value]) => name.startsWith('data-') && looksLikeAddress(value),
  );
  const handler = handlerOf(box);
  if (/\bopen\s?\(|(?<![\w\].)])location|window\.location/.test(handler)) return null;
  const written = addressBuiltBy(outline, handler) ?? inData?.[1];
  return written ? normaliseUrl(written, base) : targetOf(box, base);
}

/** The notices that a page frames, the one on show first. `hasMore` says that it has tabs which only a press can follow. */
export function partsOf(reply: Reply & { url: string }): { parts: Part[]; hasMore: boolean } {
  const outline = outlineOfReply(reply);
  const frames = outline.boxes.filter(({ tag }) => tag === 'iframe');
  const base = baseOf(outline, reply.url);
  const framed = framesOf(outline, base).filter(
    ({ url, isDecoration }) => !isDecoration && /\d\d|\?./.test(pathOf(url)),
  );
  if (framed.length === 0 && frames.every(({ attributes }) => /^[^a]/.test(attributes.src ?? '')))
    return { parts: linkedText(outline, base, reply.url), hasMore: false };

  const frameNames = new Set(frames.flatMap(({ attributes }) => attributes.name || []));
  const titles = new Map(framed.map(({ url }) => [url, '']));
  const unread = new Set<string>();
  for (const box of outline.boxes) {
    if (!/^(?:a|li|span|button|div|td|dd)$/.test(box.tag) || box.length === 0 || box.length > 200) continue;
    const title = fullerTitle(textOf(outline, box), box.attributes.title);
    if (!isStageName(title) && subjectOfTitle(title) !== 'tender') continue;
    const url = addressOfTab(outline, box, base, frameNames);
    if (url && !isSamePage(url, reply.url)) titles.set(url, titles.get(url) || title);
    else if (isStageName(title) && !isLink(outline, box)) unread.add(title);
  }
  const parts = [...titles].map(([url, title]) => ({ title, request: { url: fileInViewer(url) ?? url } }));
  const hasMore = unread.size >= 2 && parts.length < 2 && parts.every(({ title }) => !title);
  return { parts: parts.slice(0, MOST_PARTS), hasMore };
}

const pathOf = (url: string): string => url.slice(url.indexOf('/', 8));

const isLink = ({ boxes }: Outline, box: Box): boolean =>
  closest(box, hasAddress, 2) !== null || boxes.slice(box.index, box.end).some(hasAddress);

/** The parts in the order in which to look for a row's notice: by its title, by its kind, by its address, then as shown. */
export function partsByFit(parts: Part[], rowTitle: string, rowUrl: string): Part[] {
  const ids =
    pathOf(rowUrl)
      .match(/[\w-]{8,}/g)
      ?.filter((word) => /\d/.test(word)) ?? [];
  const fit = ({ title, request }: Part) =>
    4 * Number(!isStageName(title) && completesTitle(title, rowTitle)) +
    2 * Number(title !== '' && bareWords(rowTitle).endsWith(bareWords(title).slice(-4))) +
    Number(ids.length > 0 && request.url.includes(ids.at(-1)!));
  return parts.toSorted((one, other) => fit(other) - fit(one));
}
