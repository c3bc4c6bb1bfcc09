import type { PageRequest } from '../page/reply.ts';
import type { ChinaTime } from '../field-kinds.ts';

export type PageLabel = 'home' | 'list' | 'detail' | 'shell' | 'blocked' | 'other';

/** Whether a title, a list or a page is about tenders. */
export type Subject = 'tender' | 'other' | 'unknown';

/** One row of a list. */
export interface Row {
  title: string;
  /** An address that a person can open; null for a row with only an id. */
  url: string | null;
  date: ChinaTime | null;
  /** How to fetch the notice, where a GET of `url` would not give it. */
  request?: PageRequest;
  /** The key of its page, where that is not its address's: the address has changed since. */
  key?: string;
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
  /** As for a row. */
  key?: string;
  /**
   * In a bar of filters, `all` lifts the filter, a `kind` of notice is a list in its own right, and a region or period is
   * a `part`, of which two in each bar are a `sample`. A `day` is any step through a calendar.
   */
  filter?: 'all' | 'kind' | 'part' | 'sample' | 'day';
}

/** A page sent in place of the one asked for. */
export interface Refusal {
  kind: 'throttled' | 'blocked' | 'restricted';
  reason: string;
  /** The wait that the page itself states. */
  waitMs?: number;
}

/** What a page says of its list's size. Any of it may mislead. */
export interface Stated {
  rows?: number;
  pages?: number;
  /** The highest page number that its pager links. */
  linked?: number;
  /** Rows that the page shows a second time, and that are given once. */
  doubled?: number;
}

export interface PageAnalysis {
  label: PageLabel;
  /** An article's headline, or the name of the page. */
  title: string | null;
  /** The list's name, from breadcrumbs and headings. */
  topic: string | null;
  subject: Subject;
  rows: Row[];
  /** The next page, when the markup tells how to ask for it: a link, a script pager, a form or a postback. */
  next: PageRequest | null;
  /** The page after the next, to step over a dead one. */
  afterNext: PageRequest | null;
  stated: Stated;
  links: Link[];
  /** Why only a browser can go further: nothing is drawn, rows have no links, or the pager has none. */
  needsBrowser: 'shell' | 'rows' | 'pager' | null;
  /** Where the text of a detail page is, when the page only frames or points to it. */
  bodyUrl: string | null;
  /** A digest of a detail page's content that ignores view counters, sidebars and clocks. */
  fingerprint: string | null;
  /** How many different labels and phrases of a notice (project number, buyer, opening time…) a detail page has. */
  noticeSigns: number;
  refusal: Refusal | null;
}

/** What the caller knows about a page before reading it. */
export interface PageContext {
  /** The time from which yearless and relative dates are counted. */
  now?: Date;
  /** The request that the page answers. */
  request?: PageRequest;
  /** `detail` for a list's row, `list` for a list's next page or a refresh. */
  expected?: 'detail' | 'list';
  /** The page's place in its list, from 1. */
  pageNumber?: number;
  /** The text of the row or link that led here. */
  linkTitle?: string;
}

/** What turns a row's relative link and partial date into whole ones. */
export interface RowContext {
  base: string;
  now: Date;
}

export const blankAnalysis = (label: PageLabel): PageAnalysis => ({
  label,
  title: null,
  topic: null,
  subject: 'unknown',
  rows: [],
  next: null,
  afterNext: null,
  stated: {},
  links: [],
  needsBrowser: null,
  bodyUrl: null,
  fingerprint: null,
  noticeSigns: 0,
  refusal: null,
});

/** A page's context once its address and the time are filled in. */
export type KnownContext = PageContext & { url: string; now: Date };
