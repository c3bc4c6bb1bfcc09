-- Up Migration

CREATE TABLE projects (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  name text,
  number text,
  buyer text,
  status text NOT NULL
    CHECK (status IN ('planned', 'tendering', 'evaluated', 'awarded', 'contracted', 'terminated', 'unknown')),
  bid_deadline timestamptz,
  deadline_day_only boolean NOT NULL DEFAULT false,
  budget numeric,
  award_amount numeric,
  first_published_at timestamptz,
  last_published_at timestamptz,
  notice_count integer NOT NULL
);
COMMENT ON TABLE projects IS 'One row a procurement: what its notices, across stages and sites, now add up to.';
COMMENT ON COLUMN projects.id IS 'Its id. When a new notice shows two projects to be one, the older id is kept.';
COMMENT ON COLUMN projects.name IS 'The project name.';
COMMENT ON COLUMN projects.number IS 'The project number.';
COMMENT ON COLUMN projects.buyer IS 'The buying organisation.';
COMMENT ON COLUMN projects.status IS 'planned, tendering, evaluated (candidates named), awarded, contracted, terminated or unknown.';
COMMENT ON COLUMN projects.bid_deadline IS 'The current deadline for bids, after corrections.';
COMMENT ON COLUMN projects.deadline_day_only IS 'Only the day was given, so bid_deadline is the end of that day.';
COMMENT ON COLUMN projects.budget IS 'The latest budget, else ceiling price, in yuan.';
COMMENT ON COLUMN projects.award_amount IS 'The total awarded in yuan, over lots announced together or apart.';
COMMENT ON COLUMN projects.first_published_at IS 'When its first notice was published.';
COMMENT ON COLUMN projects.last_published_at IS 'When its latest notice was published.';
COMMENT ON COLUMN projects.notice_count IS 'How many notices it has, leaving out reposts.';

CREATE TABLE notices (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  page_id bigint NOT NULL UNIQUE REFERENCES pages ON DELETE CASCADE,
  site_id integer NOT NULL,
  url text NOT NULL,
  title text,
  notice_type text,
  method text,
  category text,
  project_name text,
  project_number text,
  buyer text,
  buyer_address text,
  agency text,
  agency_address text,
  province text,
  city text,
  county text,
  region_code text,
  budget numeric,
  ceiling_price numeric,
  award_amount numeric,
  bid_bond numeric,
  published_at timestamptz,
  documents_from timestamptz,
  documents_until timestamptz,
  bid_deadline timestamptz,
  opening_at timestamptz,
  award_date timestamptz,
  day_only text[] NOT NULL DEFAULT '{}',
  submission_place text,
  scope text,
  qualifications text,
  fields jsonb,
  scanned boolean NOT NULL DEFAULT false,
  project_id bigint,
  duplicate_of bigint,
  open_until timestamptz,
  extractor_version text,
  dictionary_version text,
  first_seen_at timestamptz NOT NULL DEFAULT now(),
  extracted_at timestamptz NOT NULL DEFAULT now()
) WITH (toast_tuple_target = 1024);
CREATE INDEX notices_site ON notices (site_id, first_seen_at);
CREATE INDEX notices_project ON notices (project_id);
COMMENT ON TABLE notices IS 'One row a detail page. What the notice does not say is null.';
COMMENT ON COLUMN notices.id IS 'Stable id: extracting the page again keeps it.';
COMMENT ON COLUMN notices.page_id IS 'Its row in pages.';
COMMENT ON COLUMN notices.site_id IS 'Its row in sites.';
COMMENT ON COLUMN notices.url IS 'An address that a person can open. Not unique.';
COMMENT ON COLUMN notices.title IS 'The headline.';
COMMENT ON COLUMN notices.notice_type IS 'intent, tender, change, candidates, award, termination, contract or other.';
COMMENT ON COLUMN notices.method IS 'open, invited, negotiation, consultation, inquiry, single_source or other.';
COMMENT ON COLUMN notices.category IS 'goods, works or services. A best guess.';
COMMENT ON COLUMN notices.project_name IS 'The project name (项目名称).';
COMMENT ON COLUMN notices.project_number IS 'The project number (项目编号). Not unique nationally.';
COMMENT ON COLUMN notices.buyer IS 'The buying organisation (采购人, 招标人).';
COMMENT ON COLUMN notices.buyer_address IS 'The buyer''s address.';
COMMENT ON COLUMN notices.agency IS 'The procurement agency (代理机构).';
COMMENT ON COLUMN notices.agency_address IS 'The agency''s address.';
COMMENT ON COLUMN notices.province IS 'Official name, such as 浙江省.';
COMMENT ON COLUMN notices.city IS 'Official name, such as 杭州市.';
COMMENT ON COLUMN notices.county IS 'Official name of the county or district.';
COMMENT ON COLUMN notices.region_code IS 'Six-digit division code of the narrowest region known.';
COMMENT ON COLUMN notices.budget IS 'The budget (预算金额) in yuan.';
COMMENT ON COLUMN notices.ceiling_price IS 'The ceiling price (最高限价) in yuan.';
COMMENT ON COLUMN notices.award_amount IS 'The total awarded (中标金额) in yuan.';
COMMENT ON COLUMN notices.bid_bond IS 'The bid bond (投标保证金) in yuan.';
COMMENT ON COLUMN notices.published_at IS 'When the notice was published.';
COMMENT ON COLUMN notices.documents_from IS 'When the tender documents can first be had.';
COMMENT ON COLUMN notices.documents_until IS 'When the tender documents can last be had.';
COMMENT ON COLUMN notices.bid_deadline IS 'The deadline for bids as this notice gives it. See open_until for the current one.';
COMMENT ON COLUMN notices.opening_at IS 'When bids are opened.';
COMMENT ON COLUMN notices.award_date IS 'When the award was made.';
COMMENT ON COLUMN notices.day_only IS 'The time columns for which only a day was given. bid_deadline and documents_until then hold 23:59:59 China time, the others 00:00.';
COMMENT ON COLUMN notices.submission_place IS 'Where bids are handed in.';
COMMENT ON COLUMN notices.scope IS 'What is being bought (招标内容).';
COMMENT ON COLUMN notices.qualifications IS 'What bidders must be or hold (资格要求).';
COMMENT ON COLUMN notices.fields IS 'On a site with a wrapper, or a dictionary for another subject: {name: [values]}.';
COMMENT ON COLUMN notices.scanned IS 'The notice or an attachment is a scan with no text, so fields may be missing.';
COMMENT ON COLUMN notices.project_id IS 'Its row in projects.';
COMMENT ON COLUMN notices.duplicate_of IS 'For a repost, the notice to show instead. Count notices where this is null.';
COMMENT ON COLUMN notices.open_until IS 'On a tender or change, its project''s current deadline; null once the project is evaluated, awarded or terminated.';
COMMENT ON COLUMN notices.extractor_version IS 'The version of bidmine that made the record.';
COMMENT ON COLUMN notices.dictionary_version IS 'The dictionary that made the record: its name and a digest of its words.';
COMMENT ON COLUMN notices.first_seen_at IS 'When the notice was first stored.';
COMMENT ON COLUMN notices.extracted_at IS 'When the record was last made.';

-- The bulky parts stand apart, so that scans of notices stay quick.
CREATE TABLE notice_texts (
  notice_id bigint PRIMARY KEY REFERENCES notices ON DELETE CASCADE,
  body text NOT NULL,
  attributes jsonb NOT NULL DEFAULT '[]',
  evidence jsonb NOT NULL DEFAULT '{}'
);
COMMENT ON TABLE notice_texts IS 'A notice''s text, and where in it each field was found.';
COMMENT ON COLUMN notice_texts.notice_id IS 'The notice.';
COMMENT ON COLUMN notice_texts.body IS 'Plain text: a line for each paragraph or table row, with tabs between cells.';
COMMENT ON COLUMN notice_texts.attributes IS 'The other pairs found in the key blocks: [{name, value}].';
COMMENT ON COLUMN notice_texts.evidence IS 'By field path, such as buyer.name: {text, rule, confidence}.';

CREATE TABLE awards (
  notice_id bigint NOT NULL REFERENCES notices ON DELETE CASCADE,
  position integer NOT NULL,
  lot text,
  suppliers text[] NOT NULL,
  amount numeric,
  rate numeric,
  PRIMARY KEY (notice_id, position)
);
COMMENT ON TABLE awards IS 'Who won: one row a lot.';
COMMENT ON COLUMN awards.notice_id IS 'The notice.';
COMMENT ON COLUMN awards.position IS 'Its place in the notice, from 0.';
COMMENT ON COLUMN awards.lot IS 'The lot (标段, 包).';
COMMENT ON COLUMN awards.suppliers IS 'The winner, or each member of a consortium.';
COMMENT ON COLUMN awards.amount IS 'In yuan.';
COMMENT ON COLUMN awards.rate IS 'A discount or fee rate in percent, where that was bid in place of an amount.';

CREATE TABLE candidates (
  notice_id bigint NOT NULL REFERENCES notices ON DELETE CASCADE,
  position integer NOT NULL,
  lot text,
  rank integer,
  suppliers text[] NOT NULL,
  amount numeric,
  PRIMARY KEY (notice_id, position)
);
COMMENT ON TABLE candidates IS 'Ranked candidates (中标候选人), who have not won yet.';
COMMENT ON COLUMN candidates.notice_id IS 'The notice.';
COMMENT ON COLUMN candidates.position IS 'Its place in the notice, from 0.';
COMMENT ON COLUMN candidates.lot IS 'The lot.';
COMMENT ON COLUMN candidates.rank IS '1 is first.';
COMMENT ON COLUMN candidates.suppliers IS 'The candidate, or each member of a consortium.';
COMMENT ON COLUMN candidates.amount IS 'The bid in yuan.';

CREATE TABLE contacts (
  notice_id bigint NOT NULL REFERENCES notices ON DELETE CASCADE,
  position integer NOT NULL,
  party text NOT NULL CHECK (party IN ('buyer', 'agency', 'project')),
  name text,
  phones text[] NOT NULL,
  email text,
  PRIMARY KEY (notice_id, position)
);
COMMENT ON TABLE contacts IS 'Whom to ask about a notice.';
COMMENT ON COLUMN contacts.notice_id IS 'The notice.';
COMMENT ON COLUMN contacts.position IS 'Its place among the notice''s contacts, from 0.';
COMMENT ON COLUMN contacts.party IS 'buyer, agency or project.';
COMMENT ON COLUMN contacts.name IS 'The person.';
COMMENT ON COLUMN contacts.phones IS 'Telephone numbers as printed.';
COMMENT ON COLUMN contacts.email IS 'E-mail address.';

CREATE TABLE items (
  notice_id bigint NOT NULL REFERENCES notices ON DELETE CASCADE,
  position integer NOT NULL,
  lot text,
  name text,
  brand text,
  model text,
  quantity numeric,
  unit_price numeric,
  budget numeric,
  PRIMARY KEY (notice_id, position)
);
COMMENT ON TABLE items IS 'The things bought, or the projects that an intention lists.';
COMMENT ON COLUMN items.notice_id IS 'The notice.';
COMMENT ON COLUMN items.position IS 'Its place in the notice, from 0.';
COMMENT ON COLUMN items.lot IS 'The lot.';
COMMENT ON COLUMN items.name IS 'What it is.';
COMMENT ON COLUMN items.brand IS 'The brand.';
COMMENT ON COLUMN items.model IS 'The model or specification.';
COMMENT ON COLUMN items.quantity IS 'How many.';
COMMENT ON COLUMN items.unit_price IS 'In yuan.';
COMMENT ON COLUMN items.budget IS 'In yuan.';

CREATE TABLE attachments (
  notice_id bigint NOT NULL REFERENCES notices ON DELETE CASCADE,
  position integer NOT NULL,
  name text NOT NULL,
  url text NOT NULL,
  PRIMARY KEY (notice_id, position)
);
COMMENT ON TABLE attachments IS 'The files that a notice links to. Those that were fetched are also in pages.';
COMMENT ON COLUMN attachments.notice_id IS 'The notice.';
COMMENT ON COLUMN attachments.position IS 'Its place in the notice, from 0.';
COMMENT ON COLUMN attachments.name IS 'The text of the link.';
COMMENT ON COLUMN attachments.url IS 'Where the file is.';
