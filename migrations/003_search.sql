-- Up Migration

-- See packages/store/src/search/entry.ts for what text and keys hold.
CREATE TABLE private.notice_search (
  notice_id bigint PRIMARY KEY REFERENCES notices ON DELETE CASCADE,
  listed_at timestamptz NOT NULL,
  text text NOT NULL,
  keys integer[] NOT NULL
) WITH (toast_tuple_target = 128);

-- Out of line, so that sorting thousands of matches reads few pages; uncompressed, so that checking one is quick.
ALTER TABLE private.notice_search
  ALTER COLUMN text SET STORAGE EXTERNAL,
  ALTER COLUMN keys SET STORAGE EXTERNAL,
  ALTER COLUMN text SET STATISTICS 0,
  ALTER COLUMN keys SET STATISTICS 0;

CREATE INDEX notice_search_newest ON private.notice_search (listed_at, notice_id);
-- Notices share most of their keys, so merging many at a time writes far fewer pages.
CREATE INDEX notice_search_keys ON private.notice_search USING gin (keys) WITH (gin_pending_list_limit = 16384);

CREATE INDEX notices_open ON notices (open_until) INCLUDE (published_at, first_seen_at) WHERE open_until IS NOT NULL;

-- For the history of a buyer or a supplier.
CREATE INDEX notices_buyer ON notices (buyer);
CREATE INDEX awards_suppliers ON awards USING gin (suppliers);
CREATE INDEX candidates_suppliers ON candidates USING gin (suppliers);
