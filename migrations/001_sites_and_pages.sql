-- Up Migration

CREATE TABLE sites (
  id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  host text NOT NULL UNIQUE,
  name text,
  start_urls text[] NOT NULL,
  paused boolean NOT NULL DEFAULT false,
  since date,
  health text NOT NULL DEFAULT 'ok' CHECK (health IN ('ok', 'throttled', 'blocked', 'restricted', 'broken', 'silent')),
  health_reason text,
  health_since timestamptz NOT NULL DEFAULT now(),
  added_at timestamptz NOT NULL DEFAULT now()
);
COMMENT ON TABLE sites IS 'One row a site: a host and its start URLs.';
COMMENT ON COLUMN sites.id IS 'Stable id.';
COMMENT ON COLUMN sites.host IS 'Host and any port, without www.';
COMMENT ON COLUMN sites.name IS 'The name that the operator gave, else the title of the start page.';
COMMENT ON COLUMN sites.start_urls IS 'Where crawling starts.';
COMMENT ON COLUMN sites.paused IS 'A paused site is not fetched.';
COMMENT ON COLUMN sites.since IS 'Lists are read back to this day. If null, a new list is read 20 pages deep.';
COMMENT ON COLUMN sites.health IS 'ok, throttled, blocked, restricted, broken or silent.';
COMMENT ON COLUMN sites.health_reason IS 'Why the health is not ok.';
COMMENT ON COLUMN sites.health_since IS 'When the health last changed.';
COMMENT ON COLUMN sites.added_at IS 'When the site was added.';

-- What the read-only role must not see lives in a schema of its own.
CREATE SCHEMA private;

CREATE TABLE private.site_settings (
  site_id integer PRIMARY KEY REFERENCES sites ON DELETE CASCADE,
  settings jsonb NOT NULL DEFAULT '{}',
  cookies text,
  cookies_version bigint NOT NULL DEFAULT 0
);

CREATE TABLE private.hosts (
  host text PRIMARY KEY,
  next_request_at timestamptz NOT NULL DEFAULT now(),
  resting_until timestamptz,
  -- The host named the wait itself, so not even a manual crawl cuts it short.
  wait_stated boolean NOT NULL DEFAULT false,
  trouble text,
  reason text,
  strikes integer NOT NULL DEFAULT 0
);

CREATE TABLE private.robots (
  origin text PRIMARY KEY,
  -- Null while the server has only ever answered with errors; fetched_at is then the first of them.
  rules text,
  fetched_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE site_warnings (
  site_id integer NOT NULL REFERENCES sites ON DELETE CASCADE,
  kind text NOT NULL,
  subject text NOT NULL,
  message text NOT NULL,
  raised_at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (site_id, kind, subject)
);
COMMENT ON TABLE site_warnings IS 'What an operator should know about a site besides its health.';
COMMENT ON COLUMN site_warnings.site_id IS 'The site.';
COMMENT ON COLUMN site_warnings.kind IS 'gap, depth, limit, browser or wrapper.';
COMMENT ON COLUMN site_warnings.subject IS 'The list or URL pattern concerned.';
COMMENT ON COLUMN site_warnings.message IS 'What happened, and what to do.';
COMMENT ON COLUMN site_warnings.raised_at IS 'When it last happened.';

CREATE TABLE skipped_links (
  site_id integer NOT NULL REFERENCES sites ON DELETE CASCADE,
  key text NOT NULL,
  url text NOT NULL,
  reason text NOT NULL,
  PRIMARY KEY (site_id, key)
);
COMMENT ON TABLE skipped_links IS 'Links that were not followed, for being outside the site.';
COMMENT ON COLUMN skipped_links.site_id IS 'The site.';
COMMENT ON COLUMN skipped_links.key IS 'Digest of the URL.';
COMMENT ON COLUMN skipped_links.url IS 'Where the link leads.';
COMMENT ON COLUMN skipped_links.reason IS 'on another host, excluded or not included.';

CREATE TABLE url_nodes (
  id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  site_id integer NOT NULL REFERENCES sites ON DELETE CASCADE,
  pattern text NOT NULL,
  topic text,
  label text,
  votes jsonb NOT NULL DEFAULT '{}',
  fruitful integer NOT NULL DEFAULT 0,
  barren integer NOT NULL DEFAULT 0,
  UNIQUE (site_id, pattern)
);
COMMENT ON TABLE url_nodes IS 'A site''s URL tree: one row a URL pattern. A pattern''s path places it in the tree.';
COMMENT ON COLUMN url_nodes.id IS 'Stable id.';
COMMENT ON COLUMN url_nodes.site_id IS 'The site.';
COMMENT ON COLUMN url_nodes.pattern IS 'Host, path and query, with dates, ids and page numbers generalised.';
COMMENT ON COLUMN url_nodes.topic IS 'The column''s name, from anchors and breadcrumbs.';
COMMENT ON COLUMN url_nodes.label IS 'The class that most of its fetched pages have.';
COMMENT ON COLUMN url_nodes.votes IS 'Counts of what its fetched pages turned out to be.';
COMMENT ON COLUMN url_nodes.fruitful IS 'Its column pages that led to notices not seen before.';
COMMENT ON COLUMN url_nodes.barren IS 'Its column pages that did not. Many of these mark a calendar or an endless filter.';

CREATE TABLE pages (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  site_id integer NOT NULL REFERENCES sites ON DELETE CASCADE,
  key text NOT NULL,
  url text NOT NULL,
  request jsonb,
  role text NOT NULL CHECK (role IN ('start', 'column', 'paging', 'entry', 'attachment')),
  parent_id bigint,
  node_id integer,
  depth integer NOT NULL DEFAULT 0,
  label text,
  link_title text,
  link_date text,
  link_subject text NOT NULL DEFAULT 'unknown',
  backfill boolean NOT NULL DEFAULT false,
  state text NOT NULL DEFAULT 'pending'
    CHECK (state IN ('pending', 'queued', 'extracting', 'done', 'failed', 'skipped')),
  priority smallint NOT NULL DEFAULT 5,
  due_at timestamptz DEFAULT now(),
  queued_at timestamptz,
  attempts integer NOT NULL DEFAULT 0,
  error text,
  walk jsonb,
  etag text,
  last_modified text,
  snapshot_id bigint,
  first_seen_at timestamptz NOT NULL DEFAULT now(),
  fetched_at timestamptz,
  UNIQUE (site_id, key)
);
CREATE INDEX pages_pending ON pages (site_id, priority, due_at) WHERE state = 'pending';
CREATE INDEX pages_queued ON pages (site_id) WHERE state = 'queued';
CREATE INDEX pages_extracting ON pages (backfill, queued_at NULLS FIRST) WHERE state = 'extracting';
CREATE INDEX pages_given_up ON pages (site_id, state) WHERE state IN ('failed', 'skipped');
CREATE INDEX pages_start ON pages (site_id) WHERE role = 'start';
CREATE INDEX pages_parent ON pages (parent_id);
COMMENT ON TABLE pages IS 'Every page known, fetched or not.';
COMMENT ON COLUMN pages.id IS 'Stable id.';
COMMENT ON COLUMN pages.site_id IS 'The site.';
COMMENT ON COLUMN pages.key IS 'Digest of the method, normalised URL, route and body: the page''s identity on its site.';
COMMENT ON COLUMN pages.url IS 'An address that a person can open. Not unique.';
COMMENT ON COLUMN pages.request IS 'The request that fetches the page, where that is not a GET of url.';
COMMENT ON COLUMN pages.role IS 'Why it is fetched: start, column, paging (a later page of a list), entry (a row) or attachment.';
COMMENT ON COLUMN pages.parent_id IS 'The page where it was first found; for paging and entries, the list.';
COMMENT ON COLUMN pages.node_id IS 'Its node in url_nodes.';
COMMENT ON COLUMN pages.depth IS 'Links followed since a start URL or a page that led to new notices.';
COMMENT ON COLUMN pages.label IS 'home, list, detail, shell, blocked or other; null until fetched.';
COMMENT ON COLUMN pages.link_title IS 'The text of the row or link that led here.';
COMMENT ON COLUMN pages.link_date IS 'The date of that row, in China time.';
COMMENT ON COLUMN pages.link_subject IS 'What that link or its column is about: tender, other or unknown.';
COMMENT ON COLUMN pages.backfill IS 'Found while reading a list''s history, not as a new row.';
COMMENT ON COLUMN pages.state IS 'pending, queued, extracting, done, failed or skipped.';
COMMENT ON COLUMN pages.priority IS 'Lower goes first.';
COMMENT ON COLUMN pages.due_at IS 'When a pending page may be fetched, or a failed one is tried again.';
COMMENT ON COLUMN pages.queued_at IS 'When its job was last sent to a queue.';
COMMENT ON COLUMN pages.attempts IS 'Tries of the current step.';
COMMENT ON COLUMN pages.error IS 'Why it failed, was skipped or is waiting.';
COMMENT ON COLUMN pages.walk IS 'For a list page: its number, and how far the reading goes on.';
COMMENT ON COLUMN pages.etag IS 'For conditional requests.';
COMMENT ON COLUMN pages.last_modified IS 'For conditional requests.';
COMMENT ON COLUMN pages.snapshot_id IS 'Its latest snapshot.';
COMMENT ON COLUMN pages.first_seen_at IS 'When a link to it was first seen.';
COMMENT ON COLUMN pages.fetched_at IS 'When it was last fetched.';

CREATE TABLE lists (
  page_id bigint PRIMARY KEY REFERENCES pages ON DELETE CASCADE,
  site_id integer NOT NULL REFERENCES sites ON DELETE CASCADE,
  kind text NOT NULL CHECK (kind IN ('home', 'list', 'source')),
  topic text,
  subject text NOT NULL DEFAULT 'unknown',
  recipe jsonb,
  signature text,
  horizon date,
  had_rows boolean NOT NULL DEFAULT false,
  recent_rows real NOT NULL DEFAULT 0,
  interval_seconds real NOT NULL DEFAULT 0,
  next_refresh_at timestamptz NOT NULL,
  read_at timestamptz,
  reviewed_at timestamptz NOT NULL DEFAULT now(),
  learnt_at timestamptz,
  relearn_asked_at timestamptz,
  last_new_at timestamptz,
  fault text,
  fault_reason text
);
CREATE INDEX lists_site ON lists (site_id);
CREATE INDEX lists_due ON lists (next_refresh_at);
COMMENT ON TABLE lists IS 'The pages that are refreshed on a schedule.';
COMMENT ON COLUMN lists.page_id IS 'The list''s first page.';
COMMENT ON COLUMN lists.site_id IS 'The site.';
COMMENT ON COLUMN lists.kind IS 'home, list, or source: a page that needs scripts, whose lists were learnt in the browser.';
COMMENT ON COLUMN lists.topic IS 'The column''s name.';
COMMENT ON COLUMN lists.subject IS 'tender, other or unknown.';
COMMENT ON COLUMN lists.recipe IS 'How to ask for its pages and read its rows, where markup alone does not tell.';
COMMENT ON COLUMN lists.signature IS 'Digest of its path and first rows, to recognise the same list under another address.';
COMMENT ON COLUMN lists.horizon IS 'The day at which its first reading stopped, with more pages remaining.';
COMMENT ON COLUMN lists.had_rows IS 'Whether it has ever had rows.';
COMMENT ON COLUMN lists.recent_rows IS 'Its new rows, each fading over three days: the rate that the schedule follows.';
COMMENT ON COLUMN lists.interval_seconds IS 'The present time between refreshes.';
COMMENT ON COLUMN lists.next_refresh_at IS 'When it is next refreshed.';
COMMENT ON COLUMN lists.read_at IS 'When its first page was last read.';
COMMENT ON COLUMN lists.reviewed_at IS 'When the daily pass over its last 48 hours last began.';
COMMENT ON COLUMN lists.learnt_at IS 'When the browser last studied it.';
COMMENT ON COLUMN lists.relearn_asked_at IS 'When its recipe last failed and was sent to be learnt again.';
COMMENT ON COLUMN lists.last_new_at IS 'When it last had a new row.';
COMMENT ON COLUMN lists.fault IS 'broken, restricted or silent; null while it works.';
COMMENT ON COLUMN lists.fault_reason IS 'What went wrong.';

CREATE TABLE private.list_rows (
  list_id bigint NOT NULL REFERENCES lists ON DELETE CASCADE,
  key text NOT NULL,
  seen_at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (list_id, key)
);

CREATE TABLE snapshots (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  page_id bigint NOT NULL REFERENCES pages ON DELETE CASCADE,
  url text NOT NULL,
  content_type text,
  fingerprint text NOT NULL,
  body bytea NOT NULL,
  fetched_at timestamptz NOT NULL DEFAULT now()
);
ALTER TABLE snapshots ALTER COLUMN body SET STORAGE EXTERNAL;
CREATE INDEX snapshots_page ON snapshots (page_id);
COMMENT ON TABLE snapshots IS 'The fetched bytes of notices and attachments: one row for each content that a page has had.';
COMMENT ON COLUMN snapshots.id IS 'Stable id.';
COMMENT ON COLUMN snapshots.page_id IS 'The page.';
COMMENT ON COLUMN snapshots.url IS 'Where the bytes came from, after redirects and frames.';
COMMENT ON COLUMN snapshots.content_type IS 'As the server gave it.';
COMMENT ON COLUMN snapshots.fingerprint IS 'Digest of the content, ignoring counters and sidebars.';
COMMENT ON COLUMN snapshots.body IS 'The bytes, gzipped.';
COMMENT ON COLUMN snapshots.fetched_at IS 'When they were fetched.';
