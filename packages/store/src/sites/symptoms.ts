import type { Health } from '@bidmine/core/names';
import { GARBLED_TEXT } from '@bidmine/core/page';
import { rows, type Sql } from '../database.ts';
import { PRIORITY } from '../frontier/page.ts';
import { IS_ACCEPTED } from '../ledger/accounts.ts';
import type { RowReason } from '../ledger/rows.ts';
import type { Fault } from '../lists/lists.ts';
import { STILL_WATCHED } from '../versions/marks.ts';

export interface FailedPage {
  url: string;
  error: string | null;
  label: string | null;
}

/** Rows of one list that gave no notice. */
export interface Losses {
  list: string;
  /** `news` is the new rows of the last two days, `month` all rows of the last 30, and `latest` those since the last good one. */
  among: 'latest' | 'news' | 'month';
  rows: number;
  lost: number;
  /** Those of them that sites lose in the normal way: dead links, and pages that are no notice. */
  ordinary: number;
  example: { url: string; reason: RowReason; detail: string | null };
}

export interface Symptoms {
  id: number;
  name: string;
  health: Health;
  healthReason: string | null;
  host: { trouble: Health; reason: string } | null;
  /** The fault of the list that worked most recently. */
  fault: { kind: Fault; url: string; reason: string } | null;
  faultyLists: number;
  /** Lists at fault that no login explains. */
  failedLists: number;
  workingLists: number;
  /** Whether a home page has led to notices by itself. */
  hasFront: boolean;
  exploring: boolean;
  /** The start page, or a tender list, that best explains why there is no list. */
  start: FailedPage | null;
  /** Links to tender lists that have never opened, and are not dead. */
  unopened: (FailedPage & { title: string | null })[] | null;
  shortfalls: { url: string; stated: number | null; unseen: number; cause: string; isExplained: boolean }[] | null;
  losses: Losses[] | null;
  /** A start page, list or notice that failed for its encoding, and the cure. */
  garbled: string | null;
  /** Stored notices whose pages are marked; those marked in the last two days; and the notices that reviews then covered. */
  marked: { count: number; url: string; reason: string; recent: number; reviewed: number } | null;
  quietDays: number | null;
}

// A first shortfall is not told while the reading that may make it good is in hand.
const SHORTFALLS = `
  SELECT json_agg(json_build_object('url', url, 'stated', stated, 'unseen', unseen, 'cause', cause,
    'isExplained', is_refused OR ${IS_ACCEPTED}) ORDER BY unseen DESC)
  FROM private.shortfalls short JOIN pages ON pages.id = list_id
  WHERE short.site_id = sites.id AND (short_readings > 1 OR NOT (
    EXISTS (SELECT FROM pages WHERE site_id = sites.id AND state = 'queued' AND walk ->> 'kind' <> 'refresh')
    OR EXISTS (SELECT FROM pages WHERE site_id = sites.id AND state = 'pending' AND priority <= ${PRIORITY.otherList}
                 AND walk ->> 'kind' <> 'refresh')))`;

// A row that is being tried again counts as lost, so that health does not flicker.
const LOSSES = `
  WITH lost AS MATERIALIZED (
    SELECT u.list_id, u.key, u.url, u.reason, u.detail
    FROM pages p JOIN lists l USING (site_id),
      LATERAL (SELECT * FROM unstored_rows WHERE list_id = l.page_id AND key = p.key LIMIT 1) AS u
    WHERE p.site_id = sites.id AND (p.state = 'failed'
        OR p.role = 'entry' AND p.snapshot_id IS NULL AND (p.error IS NOT NULL OR p.label IS NOT NULL))
      AND p.first_seen_at > now() - interval '30 days' AND u.reason <> 'excluded'
      AND CASE u.reason WHEN 'not a notice' THEN l.subject = 'tender'
        WHEN 'waiting' THEN p.error IS NOT NULL AND p.attempts > 0 AND u.seen_at < now() - interval '1 minute'
        ELSE true END
  ),
  recent AS (
    SELECT r.list_id, r.seen_at, lost.url, lost.reason, lost.detail, NOT p.backfill AS is_news,
      max(r.seen_at) FILTER (WHERE lost.key IS NULL) OVER (PARTITION BY r.list_id) AS last_good_at
    FROM private.list_rows r JOIN pages p ON p.site_id = sites.id AND p.key = r.key
      LEFT JOIN lost ON (lost.list_id, lost.key) = (r.list_id, r.key)
    WHERE r.list_id = ANY(ARRAY(SELECT DISTINCT list_id FROM lost)) AND r.seen_at > now() - interval '30 days'
  )
  SELECT json_agg(each) FROM (
    SELECT (SELECT url FROM pages WHERE id = list_id) AS list, among, count(*) AS rows, count(reason) AS lost,
      count(*) FILTER (WHERE reason IN ('dead', 'not a notice')) AS ordinary,
      (array_agg(json_build_object('url', url, 'reason', reason, 'detail', detail)
        ORDER BY reason IN ('dead', 'not a notice'), seen_at DESC, url) FILTER (WHERE reason IS NOT NULL))[1] AS example
    FROM recent, LATERAL (VALUES
      ('latest', last_good_at IS NULL OR is_news AND seen_at > last_good_at),
      ('news', is_news AND seen_at > now() - interval '2 days'),
      ('month', true)) AS sample (among, is_in)
    WHERE is_in GROUP BY list_id, among HAVING count(reason) > 0 ORDER BY list_id, among
  ) AS each`;

export const symptomsOf = (sql: Sql, siteIds: number[] | null): Promise<Symptoms[]> =>
  rows(
    sql,
    `SELECT id, host AS name, health, health_reason AS "healthReason", totals.*,
       (SELECT json_build_object('trouble', trouble, 'reason', reason) FROM private.hosts
        WHERE trouble IS NOT NULL AND host = sites.host AND (trouble <> 'broken' OR resting_until > now())) AS host,
       (SELECT json_build_object('kind', fault, 'url', url, 'reason', fault_reason)
        FROM lists JOIN pages ON pages.id = page_id WHERE lists.site_id = sites.id AND fault IS NOT NULL
        ORDER BY kind <> 'list', read_at DESC NULLS LAST, page_id LIMIT 1) AS fault,
       CASE WHEN "workingLists" = 0 THEN EXISTS (
         SELECT FROM lists JOIN pages ON parent_id = lists.page_id JOIN notices ON notices.page_id = pages.id
         WHERE lists.site_id = sites.id AND kind = 'home' AND fault IS NULL) ELSE false END AS "hasFront",
       EXISTS (SELECT FROM pages WHERE site_id = sites.id AND state = 'queued' AND error IS NULL)
         OR EXISTS (SELECT FROM pages WHERE site_id = sites.id AND state = 'pending' AND error IS NULL)
         OR EXISTS (SELECT FROM pages WHERE site_id = sites.id AND state = 'extracting') AS exploring,
       (SELECT json_build_object('url', url, 'error', error, 'label', label) FROM pages
        WHERE site_id = sites.id AND (role = 'start' OR state = 'failed' AND role = 'column' AND link_subject = 'tender')
        ORDER BY error IS NULL, label IS DISTINCT FROM 'blocked', role = 'column', id DESC LIMIT 1) AS start,
       (SELECT json_agg(json_build_object('url', url, 'error', error, 'label', label, 'title', link_title) ORDER BY id)
        FROM pages WHERE site_id = sites.id AND state = 'failed' AND role = 'column' AND link_subject = 'tender'
          AND fetched_at IS NULL AND (due_at IS NOT NULL OR label = 'blocked')
          AND error NOT LIKE 'the page does not exist%') AS unopened,
       (${SHORTFALLS}) AS shortfalls,
       (${LOSSES}) AS losses,
       (SELECT url || ': ' || error FROM pages
        WHERE site_id = sites.id AND state = 'failed' AND error LIKE '${GARBLED_TEXT}%' AND role <> 'attachment'
          AND (role IN ('start', 'paging') OR link_subject = 'tender' OR role = 'entry' AND priority < ${PRIORITY.aside})
        ORDER BY id LIMIT 1) AS garbled,
       (SELECT json_build_object('count', count(*), 'url', (array_agg(url ORDER BY id DESC))[1],
          'reason', (array_agg(mark_reason ORDER BY id DESC))[1],
          'recent', count(*) FILTER (WHERE marked_at > now() - interval '2 days'), 'reviewed', (
            SELECT count(*) FROM notices WHERE site_id = sites.id AND first_seen_at > now() - interval '3 days'
              AND coalesce(published_at, first_seen_at) > now() - interval '3 days'))
        FROM pages WHERE site_id = sites.id AND ${STILL_WATCHED} HAVING count(*) > 0) AS marked
     FROM sites, LATERAL (
       SELECT count(fault) AS "faultyLists",
         count(*) FILTER (WHERE fault <> 'restricted' AND had_rows AND subject <> 'other') AS "failedLists",
         count(*) FILTER (WHERE fault IS NULL AND had_rows) AS "workingLists",
         extract(epoch FROM max(read_at) - max(last_new_at)) / 86400 AS "quietDays"
       FROM lists WHERE site_id = sites.id
     ) AS totals
     WHERE $1::int[] IS NULL OR id = ANY($1)`,
    [siteIds],
  );
