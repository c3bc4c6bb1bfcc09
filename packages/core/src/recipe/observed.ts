import type { PageRequest, Reply } from '../page/reply.ts';
import type { ReplyWithHeaders } from './prepare.ts';

/** A request that a page made in the browser, with its reply. */
export interface Exchange {
  kind: 'document' | 'script' | 'data';
  request: PageRequest;
  reply: ReplyWithHeaders & { url: string };
}

/** An element of a rendered page that has text of its own, or is a wordless button. */
export interface Spot {
  /** The frame's index, then `tag:position` for each element down to this one, joined by `/`. */
  path: string;
  text: string;
  /** The `title` attribute, which often holds the whole of a text that was cut. */
  title: string;
  /** The id, classes and ARIA labels of the element and of its nearest wrappers. */
  hints: string;
  /** Where the link around it leads, unless that is nowhere. */
  href: string | null;
  visible: boolean;
  /** Whether a script may answer a press. */
  pressable: boolean;
  /** Whether a press could send what a person typed, or start a download. */
  risky: boolean;
  /** Whether its names or its width place it in a sidebar, header or footer. */
  aside: boolean;
}

/** A page as the browser shows it at one moment. */
export interface Screen {
  spots: Spot[];
  /** The rendered HTML of each frame, the top one first. */
  frames: (Reply & { url: string })[];
  /** Everything fetched since the page was opened. */
  exchanges: Exchange[];
}

const steps = (path: string): string[] => path.split('/');

/** The path without positions. Like things on a page share it. */
export const shapeOf = (path: string): string => path.replace(/:\d+/g, '');

export const isWithin = (path: string, ancestor: string): boolean => `${path}/`.startsWith(`${ancestor}/`);

/** An element and those around it, innermost first. */
export const ancestorsOf = (path: string): string[] =>
  steps(path).map((_, up, all) => all.slice(0, all.length - up).join('/'));

export const frameOf = ({ path }: Spot): number => parseInt(path, 10);

/** The part of a screen that lies inside an element, or the whole of it. */
export const partOf = (screen: Screen, within: string | undefined): Screen =>
  within ? { ...screen, spots: screen.spots.filter(({ path }) => isWithin(path, within)) } : screen;

/** The spots of one screen that another does not show in the same place. */
export function changedSpots(screen: Spot[], other: Spot[]): Spot[] {
  const key = ({ path, text, title }: Spot) => `${path} ${text} ${title}`;
  const known = new Set(other.filter((spot) => spot.visible).map(key));
  return screen.filter((spot) => spot.visible && !known.has(key(spot)));
}

/** Whether two requests go to the same place, give or take the numbers in its path. */
export function sameEndpoint(one: PageRequest, other: PageRequest): boolean {
  const endpoint = ({ method = 'GET', url }: PageRequest) => `${method} ${url.split('?')[0]?.replace(/\d+/g, '0')}`;
  return endpoint(one) === endpoint(other);
}

export const isPdf = ({ bytes }: { bytes: Buffer }): boolean => bytes.subarray(0, 1024).includes('%PDF-');
