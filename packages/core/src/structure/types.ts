import type { PageRequest } from '../page/reply.ts';
import type { ChinaTime } from '../record.ts';

export type PageLabel = 'home' | 'list' | 'detail' | 'shell' | 'blocked' | 'other';

/** Whether a title, a column or a page is about tenders. */
export type Subject = 'tender' | 'other' | 'unknown';

/** One entry of a list. */
export interface Row {
  title: string;
  /** An address that a person can open; null for a row with only an id. */
  url: string | null;
  date: ChinaTime | null;
  /** How to fetch the notice, where a GET of `url` would not give it. */
  request?: PageRequest;
  /** The row's raw values by path (JSON fields, or the arguments of its click handler), for recipes to draw on. */
  values?: Record<string, string>;
}

/** A link that is neither a main row nor part of the pager. */
export interface Link {
  url: string;
  text: string;
  /** `column` leads to a list or section, `entry` to one article, and `frame` is a frame or redirect of this page. */
  kind: 'column' | 'entry' | 'frame';
  date: ChinaTime | null;
}

/** A page sent in place of the one asked for. */
export interface Refusal {
  kind: 'throttled' | 'blocked' | 'restricted';
  reason: string;
  /** The wait that the page itself states. */
  waitMs?: number;
}

export interface PageAnalysis {
  label: PageLabel;
  /** An article's headline, or the name of the page. */
  title: string | null;
  /** The column's name, from breadcrumbs and headings. */
  topic: string | null;
  subject: Subject;
  items: Row[];
  /** The next page, when the markup tells how to ask for it: a link, a script pager, a form or a postback. */
  next: PageRequest | null;
  /** The page after the next, to step over a dead one. */
  afterNext: PageRequest | null;
  links: Link[];
  /** Why only a browser can go further: nothing is drawn, rows have no links, or the pager has none. */
  needsBrowser: 'shell' | 'rows' | 'pager' | null;
  /** Where the text of a detail page is, when the page only frames or points to it. */
  bodyUrl: string | null;
  /** A digest of a detail page's content that ignores view counters, sidebars and clocks. */
  fingerprint: string | null;
  refusal: Refusal | null;
}
