import { columnOf } from '@bidmine/core/field-kinds';
import { declarationOf, FIELDS, IN_DETAIL, IN_SUMMARY } from '@bidmine/core/record';
import { chinaTimeSql } from '../china-time.ts';
import { firstRow, rows, type Sql } from '../database.ts';
import { ATTACHMENT_STATES } from '../files/stored.ts';
import type { NoticeSummary, StoredNotice } from './shapes.ts';

const children = (table: string, parts: object, condition = 'true') => {
  const columns = Object.keys(parts).map((name) => `${columnOf(name)} AS "${name}"`);
  return `(SELECT coalesce(json_agg(child), '[]')
    FROM (SELECT ${columns.join()} FROM ${table} WHERE notice_id = n.id AND ${condition} ORDER BY position) AS child)`;
};

const contacts = (party: string) => children('contacts', FIELDS.projectContacts.parts, `party = '${party}'`);

const party = (name: string) =>
  `(SELECT to_json(party)
    FROM (SELECT n.${name} AS name, n.${name}_address AS address, ${contacts(name)} AS contacts) AS party
    WHERE coalesce(party.name, party.address) IS NOT NULL OR json_array_length(party.contacts) > 0)`;

/** What is neither a column nor a table of its own name. */
export const GATHERED: Record<string, string> = {
  site: '(SELECT host FROM sites WHERE id = n.site_id)',
  buyer: party('buyer'),
  agency: party('agency'),
  region: `CASE WHEN coalesce(n.province, n.city, n.county) IS NOT NULL
    THEN json_build_object('province', n.province, 'city', n.city, 'county', n.county, 'code', n.region_code) END`,
  projectContacts: contacts('project'),
  attributes: 't.attributes',
  openUntil: chinaTimeSql('n.open_until', '(SELECT deadline_day_only FROM projects WHERE id = n.project_id)'),
  documentsOpenUntil: `(SELECT terms ->> 'documentsUntil' FROM projects WHERE id = n.project_id AND status = 'tendering'
    AND n.notice_type IN ('tender', 'change') AND (n.open_until IS NOT NULL OR bid_deadline IS NULL))`,
  suspended: `EXISTS (SELECT FROM projects WHERE id = n.project_id AND status = 'suspended')`,
  firstSeenAt: chinaTimeSql('n.first_seen_at'),
};

function valueSql(name: string): string {
  const [column, field] = [columnOf(name), declarationOf(name)];
  if (field?.parts) return children(column, field.parts);
  return field?.kind === 'time' ? chinaTimeSql(`n.${column}`, `'${column}' = ANY(n.day_only)`) : `n.${column}`;
}

/** A select list that gives these values of a notice `n`, under the names that JSON has for them. */
export const selectList = (names: readonly string[], gathered = GATHERED): string =>
  names.map((name) => `${gathered[name] ?? valueSql(name)} AS "${name}"`).join(', ');

export const SUMMARY_COLUMNS = selectList(IN_SUMMARY);
export const DETAIL_COLUMNS = `${selectList(IN_DETAIL)}, n.fields, t.evidence, n.scanned, t.warnings, t.body`;

/** In the order of `ids`. */
export const readSummaries = (sql: Sql, ids: number[]): Promise<NoticeSummary[]> =>
  rows(
    sql,
    `SELECT ${SUMMARY_COLUMNS}
     FROM unnest($1::bigint[]) WITH ORDINALITY AS wanted (id, place) JOIN notices n USING (id) ORDER BY place`,
    [ids],
  );

/** A project's notices, reposts among them, oldest first. */
export const readTimeline = (sql: Sql, projectId: number): Promise<NoticeSummary[]> =>
  rows(
    sql,
    `SELECT ${SUMMARY_COLUMNS} FROM notices n WHERE n.project_id = $1
     ORDER BY (SELECT position FROM project_steps WHERE notice_id = n.id), n.published_at, n.id LIMIT 500`,
    [projectId],
  );

export const storedNotice = (sql: Sql, id: number): Promise<StoredNotice | undefined> =>
  firstRow(
    sql,
    `SELECT ${SUMMARY_COLUMNS}, ${DETAIL_COLUMNS}, n.version, ${ATTACHMENT_STATES} AS files,
       (SELECT json_build_object('mark', mark, 'reason', mark_reason, 'since', ${chinaTimeSql('marked_at')})
        FROM pages WHERE id = n.page_id AND mark IS NOT NULL) AS page
     FROM notices n JOIN notice_texts t ON t.notice_id = n.id
     WHERE n.id = $1`,
    [id],
  );
