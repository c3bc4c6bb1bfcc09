import type { PageRequest } from '@bidmine/core/page/reply';
import { deriveAddressing, deriveBodyRequest, unlikeRows, type Opened } from '@bidmine/core/recipe/derive/notice-route';
import { routeRow } from '@bidmine/core/recipe/notice';
import { isPdf, type Exchange, type Screen } from '@bidmine/core/recipe/observed';
import type { BrowserRecipe, NoticeRoute } from '@bidmine/core/recipe/schema';
import { coverage, entranceTo, findBody, noticeLines } from '@bidmine/core/recipe/screen/body';
import type { ShownList } from '@bidmine/core/recipe/screen/shown-list';
import { isSamePage } from '@bidmine/core/structure/identity';
import { RefusedError } from '../errors.ts';
import { showNotice } from '../render.ts';
import { linkOfRow, rowPresser } from '../rows.ts';
import type { Tab } from '../tab.ts';
import type { Visit } from '../types.ts';
import { tryFetch } from './try-fetch.ts';

const MOST_ROWS_PRESSED = 6;
const MOST_NOTICES_OPENED = 4;

/** How the rows of a list lead to their notices. */
export interface LearntNotice {
  /** The field that holds a row's own link. */
  field: string | null;
  /** Null when only the browser can tell where a row leads. */
  route: NoticeRoute | null;
  /** Every exchange that came before a notice's body, for the tokens that its request may need. */
  earlier: Exchange[];
  inBrowser: Pick<BrowserRecipe, 'notice' | 'pressRows'>;
}

type Sampled = Opened & { index: number };
type Body = Opened & { exchange: Exchange; lines: string[]; earlier: Exchange[] };
type Presser = ReturnType<typeof rowPresser>;

/** Where some rows lead. Links are believed once a press agrees with one, since a handler may override them. */
async function sampleRows(list: ShownList, presser: Presser): Promise<{ samples: Sampled[]; linksHold: boolean }> {
  const samples: Sampled[] = [];
  let linksHold = list.shown.every((_, index) => linkOfRow(list, index));
  for (const index of unlikeRows(
    list.shown.map(({ row }) => row),
    MOST_ROWS_PRESSED,
  )) {
    const link = linkOfRow(list, index);
    const url = linksHold && samples.length > 0 ? link : ((await presser.peek(index)).url ?? link);
    linksHold &&= isSamePage(url ?? '', link ?? '');
    samples.push({ index, url, row: list.shown[index]!.row });
  }
  // One address for every row is a page that is told which notice to show in some other way.
  const isShared = samples.length > 1 && new Set(samples.map(({ url }) => url)).size === 1;
  return isShared
    ? { samples: samples.map((sample) => ({ ...sample, url: null })), linksHold: false }
    : { samples, linksHold };
}

/** Opens a row's notice, and finds the request that brings its body. */
async function findBodyOf(
  tab: Tab,
  list: ShownList,
  presser: Presser,
  { index, row, url }: Sampled,
): Promise<Body | undefined> {
  const show = async (): Promise<{ screen: Screen; exchanges: Exchange[] }> => {
    if (!url) return presser.follow(index);
    const screen = await showNotice(tab, url);
    return { screen, exchanges: screen.exchanges };
  };
  const shown = await show().catch((error: unknown) => {
    if (error instanceof RefusedError && error.refusal.kind !== 'restricted') throw error;
    // One notice may be a dead link, on a closed host or for members only. The crawler will report that by itself.
    return undefined;
  });
  presser.markLeft();
  if (!shown) return undefined;
  const lines = noticeLines(shown.screen, list.screen, row.title);
  const body = findBody(shown.screen, shown.exchanges, lines);
  if (!body) return undefined;
  const exchange = entranceTo(body, shown.exchanges);
  const earlier = shown.screen.exchanges.slice(0, Math.max(shown.screen.exchanges.indexOf(exchange), 0));
  return { row, url, exchange, earlier, lines: exchange === body ? lines : [] };
}

const isOwnPage = ({ url, exchange: { request } }: Body): boolean =>
  !request.method && isSamePage(request.url, url?.split('#')[0] ?? '') && !url?.includes('#');

async function givesBody(visit: Visit, request: PageRequest, { row, url, exchange, lines }: Body): Promise<boolean> {
  const filled = routeRow({ ...row, url }, { request }).request;
  const reply = filled && (await tryFetch(visit, filled));
  if (!reply) return false;
  if (isPdf(exchange.reply)) return isPdf(reply);
  if (lines.length === 0) return reply.bytes.length >= exchange.reply.bytes.length * 0.8;
  return coverage(reply, lines) >= coverage(exchange.reply, lines) * 0.8;
}

/** The request for a row's body, checked over plain HTTP. Undefined if its address is enough, or only a browser will do. */
async function learnBodyRequest(
  visit: Visit,
  samples: Sampled[],
  open: (sample: Sampled) => Promise<Body | undefined>,
) {
  const bodies: Body[] = [];
  for (const sample of samples.slice(0, MOST_NOTICES_OPENED)) {
    const body = await open(sample);
    if (body && isOwnPage(body) && bodies.length === 0) return undefined;
    if (body && !isOwnPage(body)) bodies.push(body);
    if (bodies.length === 2) break;
  }
  const request = bodies[0] && deriveBodyRequest(bodies, new Date());
  return request && (await givesBody(visit, request, bodies[0]!))
    ? { request, earlier: bodies[0]!.earlier }
    : undefined;
}

/** `pages` are the list's pages whose rows have the same fields. */
export async function learnNotice(
  tab: Tab,
  visit: Visit,
  list: ShownList,
  pages: ShownList[],
  comeBack: () => Promise<void>,
): Promise<LearntNotice> {
  const presser = rowPresser(tab, list, comeBack, true);
  const { samples, linksHold } = await sampleRows(list, presser);
  const linked = pages.flatMap((page) => page.shown.map(({ row }, index) => ({ row, url: linkOfRow(page, index) })));
  const opened = (linksHold ? linked : samples).filter(({ url }) => url);
  const withUrl = samples.filter(({ url }) => url);
  // Links that carry their page's number agree only within one page.
  const addressing =
    opened.length > 0
      ? (deriveAddressing(opened, list.rule, list.base) ??
        (linksHold && pages.length > 1
          ? deriveAddressing(
              linked.filter(({ row }) => list.rows.includes(row)),
              list.rule,
              list.base,
            )
          : null))
      : { field: null };
  const body = await learnBodyRequest(visit, withUrl.length > 0 ? withUrl : samples, (sample) =>
    findBodyOf(tab, list, presser, sample),
  );

  const request = body && { request: body.request };
  const route = { ...(addressing?.template && { url: addressing.template }), ...request };
  const inBrowser = linksHold
    ? { notice: request }
    : addressing?.template && !addressing.field
      ? { notice: route }
      : { notice: request, pressRows: true };
  const isReachable = addressing && (opened.length > 0 || body);
  return {
    field: addressing?.field ?? null,
    route: isReachable ? route : null,
    earlier: body?.earlier ?? [],
    inBrowser,
  };
}
