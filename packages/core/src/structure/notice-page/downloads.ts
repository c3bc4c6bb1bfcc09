import { isTag, type AnyNode } from 'domhandler';
import type { PageTree } from '../../page/parse.ts';
import type { Reply } from '../../page/reply.ts';
import { outlineOfReply, outlineOfTree, type Box, type Outline } from '../markup/outline.ts';
import { addressBuiltBy } from '../markup/script-effects.ts';
import { callsIn, handlerOf, hasAddress, looksLikeAddress, navigationIn } from '../markup/targets.ts';
import { textOf } from '../markup/text.ts';
import { bareWords } from '../titles.ts';
import { words } from '../vocabulary.ts';
import { asEntities } from './join.ts';

const FILE_ENDING = String.raw`\.(?:pdf|docx?|xlsx?|wps|et|ofd|rtf|zip|rar|7z|dwg|pptx?)`;
export const FILE_NAME = new RegExp(String.raw`${FILE_ENDING}(?=$|[?#&\s)）])`, 'i');
export const DOWNLOAD_ADDRESS = /download|downfile|attach(?:ment)?guid|fileid|getfile/i;

const MENTIONS_FILE = new RegExp(String.raw`${FILE_ENDING}\b|${DOWNLOAD_ADDRESS.source}`, 'i');

/** A file that a script opens. */
export interface Download {
  name: string;
  /** The text of the element to press. */
  label: string;
  /** What tells it from the page's other downloads: its handler, else its name. */
  key: string;
  /** The function that its handler calls; empty for a listener. */
  opener: string;
  /** The handler's arguments as `arg0`, `arg1`…, and the element's `data-` attributes. */
  values: Record<string, string>;
  /** As written. Undefined where only a press can tell. */
  address: string | undefined;
}

/** By the attributes of each one's element. */
export type Downloads = Map<Box['attributes'], Download>;

const DOWNLOAD = words('download');
const LONGEST_NAME = 200;
const LONGEST_BUTTON = 6;
const MOST_DOWNLOADS = 100;
/** Notes, at the end of a snapshot, the address that a press was found to open. */
const NOTE_TAG = 'link';
const NOTE_KEY = 'data-bidmine-download';

const isScripted = ({ onclick, href, 'data-url': url }: Box['attributes']): boolean =>
  (onclick ?? url) !== undefined || (href !== undefined && /^\s*(?:javascript:|#?$)/i.test(href));

/** A button that only says "download" stands after the name of its file. */
function nameOf(outline: Outline, box: Box, label: string): string | undefined {
  const isButton = bareWords(label).length <= LONGEST_BUTTON && DOWNLOAD.occurIn(label);
  const before = isButton ? outline.pieces.slice(Math.max(0, box.firstPiece - 3), box.firstPiece).reverse() : [];
  const texts = [label, box.attributes.title ?? '', ...before.map(({ text }) => text.trim())];
  return texts.find((text) => text.length <= LONGEST_NAME && FILE_NAME.test(text));
}

function readDownload(outline: Outline, box: Box): Download | undefined {
  const label = textOf(outline, box) || (box.attributes.value ?? '');
  const handler = handlerOf(box);
  const calls = callsIn(handler);
  const handed = calls.flatMap(({ values }) => values);
  const data = Object.entries(box.attributes).filter(([name]) => /^data-(?!v-)/.test(name));
  const written = [...handed, ...data.map(([, value]) => value)];
  const address =
    addressBuiltBy(outline, handler) ??
    navigationIn(handler) ??
    written.find((value) => looksLikeAddress(value) && value.includes('/'));
  const name = nameOf(outline, box, label) ?? handed.find((value) => FILE_NAME.test(value) && !value.includes('/'));
  if (!name && !FILE_NAME.test(address ?? '') && !DOWNLOAD_ADDRESS.test(address ?? '')) return undefined;
  return {
    name: name ?? (DOWNLOAD.is(bareWords(label)) ? '' : label),
    label,
    key: `${handler} ${name}`,
    opener: calls[0]?.name ?? '',
    values: Object.fromEntries([...handed.map((value, index) => [`arg${index}`, value] as const), ...data]),
    address,
  };
}

export function downloadsOf(outline: Outline): Downloads {
  const notes = outline.boxes.filter(({ tag, attributes }) => tag === NOTE_TAG && NOTE_KEY in attributes);
  const noted = new Map(notes.map(({ attributes }) => [attributes[NOTE_KEY], attributes.href]));
  const downloads: Downloads = new Map();
  for (const box of outline.boxes) {
    if (!isScripted(box.attributes) || hasAddress(box) || box.length > LONGEST_NAME) continue;
    const download = readDownload(outline, box);
    if (download) downloads.set(box.attributes, { ...download, address: noted.get(download.key) ?? download.address });
    if (downloads.size === MOST_DOWNLOADS) break;
  }
  return downloads;
}

/** Few pages have any, so a page is outlined only if something in it is scripted and may be a file. */
export function downloadsIn(tree: PageTree): Downloads {
  if (!MENTIONS_FILE.test(tree.html)) return new Map();
  let [hasScripted, hasFile] = [false, false];
  const namesFile = (text = '') => FILE_NAME.test(text) || DOWNLOAD_ADDRESS.test(text);
  const ahead: AnyNode[] = [tree.root];
  for (let node = ahead.pop(); node && !(hasScripted && hasFile); node = ahead.pop()) {
    if ('children' in node) for (const child of node.children) ahead.push(child);
    else if ('data' in node) hasFile ||= namesFile(node.data);
    if (!isTag(node) || !isScripted(node.attribs)) continue;
    hasScripted = true;
    hasFile ||= Object.values(node.attribs).some(namesFile);
  }
  return hasScripted && hasFile ? downloadsOf(outlineOfTree(tree)) : new Map();
}

/** The downloads of a page whose addresses cannot be read from it. */
export function hiddenDownloads(reply: Reply): Download[] {
  const all = [...downloadsOf(outlineOfReply(reply)).values()];
  const known = new Set(all.flatMap(({ name, address }) => (address ? name : [])));
  return all.filter(({ name, address }) => !address && !known.has(name));
}

/** The page with the addresses found for its downloads noted after its own bytes, so that extraction can read them. */
export function withDownloads<Page extends Reply>(page: Page, found: Download[]): Page {
  const notes = found.map(
    ({ key, address = '' }) => `<${NOTE_TAG} ${NOTE_KEY}="${asEntities(key)}" href="${asEntities(address)}">`,
  );
  return { ...page, bytes: Buffer.concat([page.bytes, Buffer.from(notes.join(''))]) };
}
