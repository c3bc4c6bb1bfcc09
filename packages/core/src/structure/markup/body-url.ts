import { isSamePage, normaliseUrl } from '../identity.ts';
import type { Outline } from './outline.ts';
import { navigationIn } from './targets.ts';

const PDF_ADDRESS = /['"]([^'"\s<>]{1,500}\.pdf(?:\?[^'"\s<>]{0,500})?)['"]/i;
const DECORATION =
  /head|top|foot|bottom|nav|menu|left|banner|weather|tianqi|count|share|login|search|\bads?\b|video|player/i;
const MAX_REDIRECT_SCRIPT = 1500;
const MAX_WRAPPER_TEXT = 100;

/** The pages that a page shows inside itself. */
export function framesOf({ boxes }: Outline, base: string): { url: string; isDecoration: boolean }[] {
  const frames = boxes.filter(({ tag }) => tag === 'iframe' || tag === 'frame');
  return frames.flatMap(({ names, attributes }) => {
    const address = attributes.src || attributes['data-src'];
    const url = address && normaliseUrl(address, base);
    if (!url) return [];
    const isTiny =
      Number(attributes.height?.replace('px', '') ?? NaN) < 100 ||
      Number(attributes.width?.replace('px', '') ?? NaN) < 350;
    return [
      {
        url,
        isDecoration:
          isTiny || DECORATION.test(`${names} ${attributes.name ?? ''} ${new URL(url).pathname.split('/').at(-1)}`),
      },
    ];
  });
}

/** Where a page sends its reader at once, by a meta tag or by a script that does little else. */
export function redirectOf({ boxes, scripts, root }: Outline, base: string): string | null {
  const refresh = boxes.find(
    ({ tag, attributes }) => tag === 'meta' && /^refresh$/i.test(attributes['http-equiv'] ?? ''),
  );
  const bare =
    root.length > 200
      ? []
      : scripts.filter(({ source }) => source.length < MAX_REDIRECT_SCRIPT && !/function\s+\w|click/.test(source));
  const onLoad = boxes.find(({ tag }) => tag === 'body')?.attributes.onload ?? '';
  const address =
    /url\s?=\s?['"]?([^'"]+)/i.exec(refresh?.attributes.content ?? '')?.[1] ??
    [onLoad, ...bare.map(({ source }) => source)].map(navigationIn).findLast(Boolean);
  const url = address && normaliseUrl(address, base);
  return url && !isSamePage(url, base) ? url : null;
}

/** Where the text is, for a detail page that has none of its own. */
export function bodyUrlOf(outline: Outline, base: string): string | null {
  // The frame of one notice has its id in the address. A frame of the template is the same on every page.
  const isOwn = (url: string) =>
    /\d\d|\?.|\.pdf/i.test(url.slice(url.indexOf('/', 8))) || outline.root.length < MAX_WRAPPER_TEXT;
  const frame = framesOf(outline, base).find(({ url, isDecoration }) => !isDecoration && isOwn(url))?.url;
  if (frame) return fileInViewer(frame) ?? frame;
  for (const { tag, attributes } of outline.boxes) {
    for (const [name, value] of Object.entries(attributes)) {
      const mayEmbed =
        name.startsWith('data') ||
        (tag === 'embed' && name === 'src') ||
        name === 'pdfsrc' ||
        (tag === 'input' && name === 'value');
      const isPdf = /\.pdf(?:$|[?#])/i.test(value) || (attributes.type === 'application/pdf' && name !== 'type');
      const url = mayEmbed && isPdf && value.includes('/') ? normaliseUrl(value, base) : null;
      if (url) return fileInViewer(url) ?? url;
    }
  }
  const scripted = outline.scripts
    .map(({ source }) => PDF_ADDRESS.exec(source)?.[1])
    .find((address) => address?.includes('/'));
  const url = scripted && normaliseUrl(scripted, base);
  return url ? (fileInViewer(url) ?? url) : (fileInViewer(base) ?? redirectOf(outline, base));
}

export function fileInViewer(viewer: string): string | null {
  const { pathname, searchParams } = new URL(viewer);
  const file =
    /viewer|pdf|preview/i.test(pathname) && !/\.pdf$/i.test(pathname)
      ? (searchParams.get('file') ?? searchParams.get('url'))
      : null;
  return file?.includes('/') || (file && /\.html?$/.test(pathname)) ? normaliseUrl(file, viewer) : null;
}
