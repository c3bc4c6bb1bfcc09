-- Up Migration

CREATE TABLE private.watches (
  id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  name text NOT NULL,
  kind text NOT NULL CHECK (kind IN ('search', 'project', 'health')),
  filter jsonb,
  -- A project is followed through one of its notices, since projects can merge and split.
  notice_id bigint REFERENCES notices ON DELETE CASCADE,
  site_id integer REFERENCES sites ON DELETE CASCADE,
  channel text NOT NULL CHECK (channel IN ('feed', 'email', 'webhook', 'dingtalk', 'wecom', 'feishu')),
  address text,
  secret text,
  digest_hour smallint CHECK (digest_hour BETWEEN 0 AND 23),
  language text NOT NULL CHECK (language IN ('zh', 'en')),
  feed_token text NOT NULL UNIQUE,
  created_at timestamptz NOT NULL DEFAULT now(),
  -- While this is in the future, one process is sending the watch's messages.
  claimed_until timestamptz NOT NULL DEFAULT now(),
  retry_at timestamptz,
  failures integer NOT NULL DEFAULT 0,
  last_error text,
  last_delivered_at timestamptz
);
CREATE INDEX watches_notice ON private.watches (notice_id);

-- Notices not yet compared with the watches. A row is written with its notice and deleted with its matches, so none is
-- missed when transactions commit out of order, as one would be by a high-water mark.
CREATE TABLE private.watch_arrivals (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  notice_id bigint NOT NULL
);

-- The outbox, and the memory of what each watch has been told. A row is a notice or a change in a site's health.
CREATE TABLE private.watch_matches (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  watch_id integer NOT NULL REFERENCES private.watches ON DELETE CASCADE,
  notice_id bigint REFERENCES notices ON DELETE CASCADE,
  site jsonb,
  matched_at timestamptz NOT NULL DEFAULT now(),
  pending boolean NOT NULL,
  UNIQUE (notice_id, watch_id)
);
CREATE INDEX watch_matches_newest ON private.watch_matches (watch_id, id);
CREATE INDEX watch_matches_pending ON private.watch_matches (watch_id, id) WHERE pending;

-- A chat robot's rate limit covers every watch and process that sends to it.
CREATE TABLE private.robot_turns (
  address_digest text PRIMARY KEY,
  send_at timestamptz NOT NULL
);

CREATE FUNCTION private.match_health() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO private.watch_matches (watch_id, site, pending)
  SELECT id, jsonb_build_object('id', NEW.id, 'host', NEW.host, 'health', NEW.health, 'reason', NEW.health_reason),
    channel <> 'feed'
  FROM private.watches WHERE kind = 'health' AND coalesce(site_id, NEW.id) = NEW.id FOR KEY SHARE;
  RETURN NULL;
END $$;
CREATE TRIGGER match_health AFTER UPDATE OF health ON sites
  FOR EACH ROW WHEN (OLD.health <> NEW.health) EXECUTE FUNCTION private.match_health();
