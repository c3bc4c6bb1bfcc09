import { words } from '../vocabulary.ts';
import type { Outline } from './outline.ts';

const LOADING = words('loading');
const NEEDS_SCRIPTS = words('needs-scripts');
const FETCHES =
  /\$\.(?:ajax|post|get|getJSON)\s?\(|\baxios\b|\bfetch\s?\(|XMLHttpRequest|\.load\s?\(\s?['"]|\.(?:datagrid|bootstrapTable|jqGrid|render)\s?\(|queryData/;
const MOUNT_POINT = /\b(?:app|root|__next|__nuxt)$/;
const EMPTY_HOLDER = /list|content|result|data|table|grid|main|news|info|detail|rows|body/;

/** How surely a page's content is left for scripts to draw: by unfilled templates, or only by scripts and an empty place. */
export function shellSigns({ boxes, pieces, scripts, root }: Outline): 'sure' | 'likely' | null {
  if (!scripts.some(({ box }) => box.tag === 'script')) return null;
  const isEmpty = (box: (typeof boxes)[number]) => box.length === 0 && box.end - box.index <= 3;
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

  const hasEmptyPlace = boxes.some(
    (box) =>
      isEmpty(box) &&
      (box.tag === 'tbody' ||
        (/^(?:div|ul|table|section)$/.test(box.tag) && (EMPTY_HOLDER.test(box.names) || 'id' in box.attributes))),
  );
  const fetches = scripts.some(({ box, source }) => FETCHES.test(source) || 'querydata' in box.attributes);
  const hasCode = scripts.some(({ box, source }) => 'src' in box.attributes || source.length > 200);
  return fetches || (hasCode && (hasEmptyPlace || root.length < 50)) ? 'likely' : null;
}
