-- Up Migration

CREATE TABLE corrections (
  page_id bigint NOT NULL REFERENCES pages ON DELETE CASCADE,
  field text NOT NULL,
  text text NOT NULL,
  corrected_at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (page_id, field)
);
COMMENT ON TABLE corrections IS 'Values that a person gave. They override every later extraction of their page.';
COMMENT ON COLUMN corrections.page_id IS 'The notice''s page.';
COMMENT ON COLUMN corrections.field IS 'A path in the record, such as budget, buyer.name, awards.0.amount or fields.title.';
COMMENT ON COLUMN corrections.text IS 'The value as it was typed. Empty when the field has none.';
COMMENT ON COLUMN corrections.corrected_at IS 'When it was last given.';

CREATE TABLE wrappers (
  node_id integer NOT NULL REFERENCES url_nodes ON DELETE CASCADE,
  field text NOT NULL,
  rules jsonb,
  unit numeric NOT NULL DEFAULT 1,
  examples integer NOT NULL DEFAULT 0,
  obstacle text,
  learnt_at timestamptz,
  revision integer NOT NULL DEFAULT 1,
  learnt_revision integer NOT NULL DEFAULT 0,
  PRIMARY KEY (node_id, field)
);
CREATE INDEX wrappers_stale ON wrappers (node_id) WHERE learnt_revision < revision;
COMMENT ON TABLE wrappers IS 'What the corrections on one node of the URL tree have taught: one row a corrected field.';
COMMENT ON COLUMN wrappers.node_id IS 'The node in url_nodes, whose pages share a template.';
COMMENT ON COLUMN wrappers.field IS 'As in corrections.';
COMMENT ON COLUMN wrappers.rules IS 'The rules, as in a wrapper file. Null until they reproduce every example.';
COMMENT ON COLUMN wrappers.unit IS 'For an amount that the template gives as a bare number: how many yuan it counts.';
COMMENT ON COLUMN wrappers.examples IS 'How many corrections it was learnt from.';
COMMENT ON COLUMN wrappers.obstacle IS 'Why it has no rules, and what to do.';
COMMENT ON COLUMN wrappers.learnt_at IS 'When it was last learnt.';
COMMENT ON COLUMN wrappers.revision IS 'Counts changes to its corrections.';
COMMENT ON COLUMN wrappers.learnt_revision IS 'The revision that it was learnt from; lower while learning is due.';
