import type { PageRequest } from '@bidmine/core/page';
import { completesTitle, partsByFit, partsOf, type Lack, type Look, type Part } from '@bidmine/core/structure';
import { snapshotOfRecord } from '@bidmine/store/frontier';
import { FetchFailure } from '../fetch/failures.ts';
import { examine, type Seen, type Visit } from '../visit/visit.ts';
import { contextOf, lackOf, lookOf } from './promise.ts';
import { ENOUGH_TRIES, studyOf } from './study.ts';

const MOST_BODY_HOPS = 3;
/** A page with more text of its own than this is no project's summary. */
const LONGEST_SUMMARY = 600;

/** What a row's address came to. */
export interface Body extends Seen {
  look: Look;
  lack: Lack | null;
  /** A body in a frame or file often has no headline. This is that of the page round it. */
  headline?: string;
  /** For a project's page: the notices of its other tabs. */
  otherParts?: Part[];
  /** It has tabs that only the browser can follow. */
  hasHiddenParts?: boolean;
}

const lengthOf = ({ lines }: Look) => lines.join('').length;

/** Follows a request through frames, viewers and redirecting pages. A frame may be a counter, so the page may stand. */
async function fetchFramed(visit: Visit, request: PageRequest, outer: Seen, isNamed: boolean, hops: number) {
  const headers = { referer: outer.response.url, ...request.headers };
  const seen = examine(await visit.fetch({ ...request, headers }), contextOf(visit));
  return withBody(visit, seen, isNamed, hops + 1);
}

/** A body that is out of reach for good leaves its page to be judged alone. */
function unlessLost(error: unknown): Lack {
  if (!(error instanceof FetchFailure) || !['final', 'forbidden'].includes(error.kind)) throw error;
  return { kind: 'hollow', reason: `the notice's body cannot be read: ${error.message}` };
}

async function withBody(visit: Visit, seen: Seen, isVouchedFor: boolean, hops: number, part?: Part): Promise<Body> {
  const look = lookOf(visit, seen.response);
  const isNamed = isVouchedFor || look.isNamed;
  const request = part?.request ?? (seen.analysis.bodyUrl && { url: seen.analysis.bodyUrl });
  const inner =
    request && hops < MOST_BODY_HOPS ? await fetchFramed(visit, request, seen, isNamed, hops).catch(unlessLost) : null;
  const { title } = seen.analysis;
  const headline = title && completesTitle(title, visit.page.title ?? '') ? title : undefined;
  if (inner && 'look' in inner && !inner.lack) return { ...inner, headline: headline ?? inner.headline };
  const lack = await lackOf(visit, look, isVouchedFor);
  return { ...seen, look, lack: lack && inner ? ('look' in inner ? inner.lack : inner) : lack };
}

/** Finds a row's own notice among a project's. A stored notice stays with the part that it was read from. */
async function chooseAmong(visit: Visit, outer: Seen, parts: Part[]): Promise<Body> {
  const { page, deployment } = visit;
  const stored = page.fingerprint ? await snapshotOfRecord(deployment.pool, page.id) : undefined;
  const own =
    parts.find(({ request }) => request.url === stored?.url) ?? partsByFit(parts, page.title ?? '', page.url)[0]!;
  const body = await withBody(visit, outer, false, 0, own);
  return { ...body, otherParts: parts.filter((part) => part !== own && part.title) };
}

/** A project's summary reads like a notice, so its frame is taken only if that is a fuller one. */
async function besideSummary(visit: Visit, outer: Seen, part: Part): Promise<Body> {
  const { inVain } = studyOf(visit);
  const own = await withBody(visit, outer, false, 0);
  const isWorthTrying = inVain.frames < ENOUGH_TRIES && !/\.pdf/i.test(part.request.url);
  if (!own.lack && (lengthOf(own.look) > LONGEST_SUMMARY || !isWorthTrying)) return own;
  const framed = await withBody(visit, outer, false, 0, part);
  const isFuller = framed.analysis.noticeSigns >= 2 || framed.look.isNamed;
  const isBetter = own.lack || (framed.response !== outer.response && isFuller);
  inVain.frames = isBetter ? -Infinity : inVain.frames + 1;
  return isBetter ? framed : own;
}

/** Finds where a page's text is, and judges it. `pressed` are the parts that the browser found behind its tabs. */
export async function reachBody(visit: Visit, outer: Seen, pressed: Part[] = [], isVouchedFor = false): Promise<Body> {
  const { parts, hasMore } = pressed.length > 0 ? { parts: pressed, hasMore: false } : partsOf(outer.response);
  if (parts.some(({ title }) => title)) return chooseAmong(visit, outer, parts);
  const body =
    parts[0] && !outer.analysis.bodyUrl
      ? await besideSummary(visit, outer, parts[0])
      : await withBody(visit, outer, isVouchedFor, 0);
  const isFull = body.response === outer.response && !body.lack;
  return { ...body, hasHiddenParts: hasMore && !isFull };
}
