import type { ChinaTime } from '@bidmine/core/field-kinds';
import { chinaTimeSql } from '../china-time.ts';
import type { ProjectSummary } from '../browse/shapes.ts';
import { rows, type Sql } from '../database.ts';
import type { PersonId } from '../people/person.ts';
import { DEADLINES_SQL, type DeadlineKind, type LeadStage } from './stages.ts';

const PROJECT_COLUMNS = `p.id AS "projectId", notice_id AS "noticeId", p.buyer, p.budget, stage,
  coalesce(p.name, (SELECT coalesce(title, url) FROM notices WHERE id = notice_id)) AS name`;

interface FollowedProject {
  projectId: number;
  noticeId: number;
  name: string;
  buyer: string | null;
  budget: number | null;
  stage: LeadStage;
}

export interface Lead
  extends FollowedProject, Pick<ProjectSummary, 'status' | 'bidDeadline' | 'documentsUntil' | 'winners'> {
  assigneeId: number | null;
  assignee: string | null;
  starredBy: PersonId[];
  /** The names of those of them who have accounts. */
  followers: string[];
  lastNote: string | null;
}

/** All, or that of one project. Those with a deadline ahead come first, the nearest at the top. */
export const listLeads = (sql: Sql, projectId?: number): Promise<Lead[]> =>
  rows(
    sql,
    `SELECT ${PROJECT_COLUMNS}, p.status, p.winners, p.terms ->> 'documentsUntil' AS "documentsUntil",
       ${chinaTimeSql('p.bid_deadline', 'p.deadline_day_only')} AS "bidDeadline", assignee_id AS "assigneeId",
       (SELECT name FROM private.people WHERE id = assignee_id) AS assignee, starred_by AS "starredBy",
       ARRAY(SELECT name FROM private.people WHERE id = ANY(starred_by) ORDER BY id) AS followers,
       last_note AS "lastNote"
     FROM private.leads JOIN projects p ON p.id = project_id WHERE project_id = coalesce($1, project_id)
     ORDER BY (SELECT min(at) FROM ${DEADLINES_SQL} WHERE at > now()), updated_at DESC`,
    [projectId],
  );

/** The projects that the person `$1` follows, each once. A watch that is the whole team's counts for everyone. */
export const FOLLOWED_SQL = `(
  SELECT project_id, min(notice_id) AS notice_id, stage, min(since) AS since FROM private.follows
  WHERE (person_id IS NOT DISTINCT FROM $1::integer OR person_id IS NULL AND watch_id IS NOT NULL)
    AND NOT EXISTS (SELECT FROM private.watches WHERE id = watch_id AND paused_at IS NOT NULL)
  GROUP BY project_id, stage) AS followed`;

export interface DueDate extends FollowedProject {
  kind: DeadlineKind;
  at: ChinaTime;
}

/** The deadlines ahead of a person, the nearest first, and those of the last `daysBack` days. */
export const dueDatesOf = (sql: Sql, personId: PersonId, daysBack = 0): Promise<DueDate[]> =>
  rows(
    sql,
    `SELECT ${PROJECT_COLUMNS}, deadline.kind, deadline.written AS at
     FROM ${FOLLOWED_SQL} JOIN projects p ON p.id = project_id, ${DEADLINES_SQL}
     WHERE deadline.at > now() - make_interval(days => $2) ORDER BY deadline.at, p.id`,
    [personId, daysBack],
  );
