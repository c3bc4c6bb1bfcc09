import { chinaTimeSql, daySql } from '../china-time.ts';
import { firstRow, rows, type Sql } from '../database.ts';
import type { ProjectSummary } from './shapes.ts';

const PROJECT_COLUMNS = `id, name, number, buyer, status,
  ${chinaTimeSql('bid_deadline', 'deadline_day_only')} AS "bidDeadline", budget, award_amount AS "awardAmount",
  notice_count AS "noticeCount", agency, round, terms ->> 'documentsUntil' AS "documentsUntil",
  terms ->> 'openingAt' AS "openingAt", submission_place AS "submissionPlace", winners,
  ${daySql('contract_end')} AS "contractEnd", contract_end_estimated AS "contractEndEstimated"`;

/** A project's present state. For an id that was merged away, that of its successor, under the successor's id. */
export const readProject = (sql: Sql, id: number): Promise<ProjectSummary | undefined> =>
  firstRow(
    sql,
    `SELECT ${PROJECT_COLUMNS} FROM projects
     WHERE id = coalesce((SELECT successor_id FROM project_successors WHERE project_id = $1), $1)`,
    [id],
  );

interface ProjectQuery {
  status?: ProjectSummary['status'] | undefined;
  number?: string | undefined;
  limit: number;
  after?: number | undefined;
}

/** The most recently found first. */
export async function listProjects(sql: Sql, { status, number, limit, after }: ProjectQuery) {
  const found = await rows<ProjectSummary>(
    sql,
    `SELECT ${PROJECT_COLUMNS} FROM projects
     WHERE ($1::text IS NULL OR status = $1) AND ($2::text IS NULL OR number = $2) AND ($3::bigint IS NULL OR id < $3)
     ORDER BY id DESC LIMIT $4`,
    [status, number, after, limit + 1],
  );
  const projects = found.slice(0, limit);
  return { projects, next: found.length > limit ? String(projects.at(-1)?.id) : null };
}
