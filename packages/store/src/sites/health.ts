import type { Health } from '@bidmine/core/names';
import { subjectOfTitle } from '@bidmine/core/structure';
import type { Sql } from '../database.ts';
import { symptomsOf, type FailedPage, type Losses, type Symptoms } from './symptoms.ts';

interface Finding {
  health: Health;
  reason: string | null;
  /** Nothing of the site can be read, or it falls short for no reason that it gives. A crawl then exits with 1. */
  fails: boolean;
}

export interface Diagnosis extends Finding {
  siteId: number;
  host: string;
  changed: boolean;
}

type Check = (site: Symptoms) => Finding | null;

// Long enough for the Spring Festival and National Day holidays.
const SILENT_AFTER_DAYS = 14;

const healthOf = ({ label }: FailedPage): Health => (label === 'blocked' ? 'restricted' : 'broken');
const andMore = (lists: number) => (lists > 1 ? ` (and ${lists - 1} more ${lists > 2 ? 'lists' : 'list'})` : '');

const hostTrouble: Check = ({ host }) => host && { health: host.trouble, reason: host.reason, fails: true };

const garbledText: Check = ({ garbled }) => (garbled ? { health: 'broken', reason: garbled, fails: true } : null);

const listFault: Check = ({ fault, faultyLists, failedLists, workingLists }) =>
  fault && {
    health: fault.kind,
    reason: `${fault.url}: ${fault.reason}${andMore(faultyLists)}`,
    fails: workingLists === 0 || failedLists > 0,
  };

const noList: Check = ({ workingLists, exploring, start, hasFront }) => {
  if (workingLists > 0 || exploring || !start || (hasFront && !start.error)) return null;
  const advice = 'no list of notices was found; start from the address of a list, or add the host that has them';
  return { health: healthOf(start), reason: `${start.url}: ${start.error ?? advice}`, fails: true };
};

function judgeLosses({ list, among, rows, lost, ordinary, example }: Losses): Finding | null {
  const isAll = among === 'latest' && (lost > 1 || ordinary === 0);
  const isMost = isAll || (lost >= 3 && 2 * lost > rows);
  if (!isMost && (lost - ordinary < 3 || 10 * (lost - ordinary) < rows)) return null;
  const isBlocked = example.reason === 'blocked';
  const share = isAll ? (lost === 1 ? 'its new notice' : `all ${lost} new notices`) : `${lost} of ${rows} notices`;
  return {
    health: isBlocked ? 'restricted' : isMost ? 'broken' : 'incomplete',
    reason: `${list}: ${share} failed, such as ${example.url}: ${example.detail ?? example.reason}`,
    // Each of these rows has its reason, so only the loss of nearly all fails a crawl.
    fails: isAll || lost > 3 * (rows - lost),
  };
}

const lostRows: Check = ({ losses }) => gravest((losses ?? []).map(judgeLosses));

const shortfall: Check = ({ shortfalls }) => {
  const unexplained = shortfalls?.filter(({ isExplained }) => !isExplained) ?? [];
  const [first] = unexplained.length > 0 ? unexplained : (shortfalls ?? []);
  if (!first) return null;
  const { url, stated, unseen, cause, isExplained } = first;
  const rows = stated === null ? `about ${unseen} rows` : `${unseen} of its ${stated} rows`;
  return {
    health: isExplained ? 'ok' : 'incomplete',
    reason: `${url}: ${rows} not seen: ${cause}${andMore(unexplained.length)}`,
    fails: !isExplained,
  };
};

/** Many sites link to a bidding system behind a login. Only a link that names a kind of notice is taken for a list. */
const unopenedList: Check = ({ unopened }) => {
  const lists = unopened?.filter(({ title }) => subjectOfTitle(title ?? '') === 'tender') ?? [];
  const first = lists.find(({ label }) => label !== 'blocked') ?? lists[0];
  if (!first) return null;
  const reason = `${first.url}: the list cannot be read: ${first.error}${andMore(lists.length)}`;
  return { health: first.label === 'blocked' ? 'restricted' : 'incomplete', reason, fails: first.label !== 'blocked' };
};

const longSilence: Check = ({ quietDays }) => {
  const reason = `no new notice for over ${SILENT_AFTER_DAYS} days; check whether the site has moved`;
  return (quietDays ?? 0) >= SILENT_AFTER_DAYS ? { health: 'silent', reason, fails: false } : null;
};

const markedNotices: Check = ({ marked }) => {
  if (!marked) return null;
  const { count, url, reason, recent, reviewed } = marked;
  const notices = count === 1 ? '1 stored notice is' : `${count} stored notices are`;
  return {
    // Every site withdraws a notice now and then.
    health: recent >= 3 && 2 * recent > reviewed ? 'broken' : 'ok',
    reason: `${notices} withdrawn or failing on the site, and kept as last read well, such as ${url}: ${reason}`,
    fails: false,
  };
};

const CHECKS = [
  hostTrouble,
  garbledText,
  listFault,
  noList,
  lostRows,
  shortfall,
  unopenedList,
  longSilence,
  markedNotices,
];

/** A lesser trouble that lasts must not hide a graver one. */
function gravest(findings: (Finding | null)[]): Finding | null {
  const found = findings.filter((finding) => finding !== null);
  return found.find(({ fails }) => fails) ?? found.find(({ health }) => health !== 'ok') ?? found[0] ?? null;
}

/** Works out the health of the given sites, or of all, from their hosts, lists and ledger, and stores any change. */
export async function assessHealth(sql: Sql, siteIds: number[] | null): Promise<Diagnosis[]> {
  const diagnoses = (await symptomsOf(sql, siteIds)).map((site) => {
    const finding = gravest(CHECKS.map((check) => check(site))) ?? { health: 'ok', reason: null, fails: false };
    const changed = finding.health !== site.health || finding.reason !== site.healthReason;
    return { ...finding, siteId: site.id, host: site.name, changed };
  });
  for (const { siteId, health, reason } of diagnoses.filter(({ changed }) => changed)) {
    await sql.query(
      `UPDATE sites SET health_since = CASE WHEN health = $2 THEN health_since ELSE now() END,
         health = $2, health_reason = $3 WHERE id = $1`,
      [siteId, health, reason],
    );
  }
  return diagnoses;
}
