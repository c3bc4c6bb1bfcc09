import { daySql } from '../china-time.ts';
import type { Sql } from '../database.ts';
import { ofNotice, runReport, type Report } from './report.ts';

/** A project's awards that still stand. */
export function awardsOfProject(sql: Sql, projectId: number): Promise<Report> {
  const columns = {
    publishedAt: daySql(ofNotice('published_at')),
    noticeId: 'r.notice_id',
    title: ofNotice('title'),
    lot: 'r.lot',
    suppliers: 'r.suppliers',
    budget: 'r.budget',
    amount: 'r.amount',
    correctedBy: 'r.corrected_by',
  };
  const from = 'SELECT * FROM project_awards WHERE project_id = $1';
  return runReport(sql, { from, values: [projectId], columns, order: 'r.notice_id, r.position', sums: ['amount'] }, {});
}
