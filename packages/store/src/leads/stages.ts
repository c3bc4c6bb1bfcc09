import { chinaTimeSql } from '../china-time.ts';

export const OPEN_STAGES = ['watching', 'assessing', 'documents', 'preparing', 'submitted'] as const;
export const LEAD_STAGES = [...OPEN_STAGES, 'won', 'lost', 'dropped'] as const;
export type LeadStage = (typeof LEAD_STAGES)[number];

export type DeadlineKind = 'documents' | 'bid';

/**
 * The deadlines of the project `p` that are still to be met at the stage `stage`, as rows `deadline` of its `kind`, its
 * time `at`, and that time as `written` in JSON.
 */
export const DEADLINES_SQL = `LATERAL (
  SELECT kind, at, written FROM (VALUES
    ('documents', p.documents_until, p.terms ->> 'documentsUntil', ARRAY['watching', 'assessing']),
    ('bid', p.bid_deadline, ${chinaTimeSql('p.bid_deadline', 'p.deadline_day_only')},
      ARRAY['watching', 'assessing', 'documents', 'preparing'])) AS each (kind, at, written, stages)
  WHERE p.status = 'tendering' AND at IS NOT NULL AND stage = ANY(stages)) AS deadline`;
