import { words } from '../vocabulary.ts';
import type { Box, Outline } from './outline.ts';

const LOADING = words('loading');
const NEEDS_SCRIPTS = words('needs-scripts');
const FETCHES =
  /\$\.(?:ajax|post|get|getJSON)\s?\(|\baxios\b|\bfetch\s?\(|XMLHttpRequest|\.load\s?\(\s?['"]|\.(?:datagrid|bootstrapTable|jqGrid|render)\s?\(|queryData/;
const MOUNT_POINT = /\b(?:app|root|__next|__nuxt)$/;
/** Libraries, effects and counters, which draw no content. */
const STOCK_SCRIPT =
  /jquery|bootstrap|swiper|slide|png|flash|swf|count|stat\b|click|hits|^hm\.|share|cnzz|^ad|html5|respond/i;
const HOLDER_NAME = /list|content|result|data|table|grid|main|news|info|detail|rows|body/;

/** How surely a page's content is left for scripts to draw: by unfilled templates, or only by scripts and an empty place. */
export function shellSigns({ boxes, pieces, scripts, root }: Outline): 'sure' | 'likely' | null {
  if (!scripts.some(({ box }) => box.tag === 'script')) return null;
  const isEmpty = (box: Box) => box.length === 0 && box.end - box.index <= 3;
  const isSure =
    boxes.some(
      (box) =>
        'v-for' in box.attributes ||
        'ng-repeat' in box.attributes ||
        (isEmpty(box) && (MOUNT_POINT.test(box.names) || box.tag === 'app-root')),
    ) ||
    pieces.some(({ text }) => text.includes('{{') || (text.trim().length < 20 && LOADING.occurIn(text))) ||
    scripts.some(({ box, source }) =>
      box.tag === 'noscript'
        ? root.length < 100 && NEEDS_SCRIPTS.occurIn(source)
        : /template|tmpl|html/.test(box.attributes.type ?? '') && /\{\{|<%|\$\{/.test(source),
    );
  if (isSure) return 'sure';

  const fetches = scripts.some(({ box, source }) => FETCHES.test(source) || 'querydata' in box.attributes);
  const loadsCode = scripts.some(
    ({ box: { attributes } }) =>
      attributes.src && !STOCK_SCRIPT.test(attributes.src.split('?', 1)[0]?.split('/').at(-1) ?? ''),
  );
  const isPlace = (box: Box) =>
    box.tag === 'tbody' ||
    (/^(?:div|ul|table|section|main)$/.test(box.tag) && ('id' in box.attributes || HOLDER_NAME.test(box.names)));
  const isBlank = root.length < 50 && scripts.some(({ box, source }) => box.attributes.src ?? source.length > 200);
  return fetches || isBlank || (loadsCode && boxes.some((box) => isEmpty(box) && isPlace(box))) ? 'likely' : null;
}
