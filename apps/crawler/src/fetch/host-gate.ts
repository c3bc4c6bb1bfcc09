import { setTimeout as sleep } from 'node:timers/promises';
import type { Refusal } from '@bidmine/core/structure';
import type { Sql } from '@bidmine/store/database';
import {
  clearTrouble,
  endTurn,
  readHost,
  restHost,
  takeTurn,
  type HostState,
  type Trouble,
} from '@bidmine/store/hosts';
import { LRUCache } from 'lru-cache';
import pLimit, { type LimitFunction } from 'p-limit';
import { HostResting } from './failures.ts';

const SECOND = 1000;
const HOUR = 3600 * SECOND;
/** The first rest for each trouble. It grows fourfold with each rest in a row. */
const FIRST_REST_MS: Record<Trouble, number> = {
  throttled: 30 * SECOND,
  blocked: 600 * SECOND,
  restricted: 600 * SECOND,
  broken: 20 * SECOND,
};
const LONGEST_REST_MS = 6 * HOUR;
const LONGEST_STATED_REST_MS = 48 * HOUR;
/** So many pages that fail in a row are the host's trouble and not their own. */
const FAILURES_IN_A_ROW = 8;
/** A turn is held this long for a reply; after it, a worker that has died holds up nobody. */
const TURN_HOLD_MS = 5 * SECOND;
const LONGEST_WAIT_MS = 60 * SECOND;

interface Pace {
  gapMs: number;
  /** How many requests may be under way, where there is no gap. */
  atOnce: number;
}

export type HostGate = ReturnType<typeof createHostGate>;

/** Keeps each host's pace and rests, across all processes. */
export function createHostGate(sql: Sql, stopping: AbortSignal) {
  const states = new LRUCache<string, HostState>({
    max: 10_000,
    ttl: 500,
    ignoreFetchAbort: true,
    fetchMethod: (host) => readHost(sql, host),
  });
  const lines = new LRUCache<string, LimitFunction>({ max: 10_000, memoMethod: () => pLimit(1) });
  const failuresInARow = new LRUCache<string, number>({ max: 10_000 });

  async function requireAwake(host: string): Promise<HostState> {
    const state = await states.forceFetch(host);
    if (state.restingUntil && state.restingUntil > new Date()) {
      throw new HostResting(state.reason ?? 'the host is resting', state.restingUntil, false);
    }
    return state;
  }

  async function awaitTurn(host: string, gapMs: number): Promise<void> {
    for (;;) {
      const waitMs = await takeTurn(sql, host, gapMs + TURN_HOLD_MS);
      if (waitMs === 0) return;
      if (waitMs > LONGEST_WAIT_MS + TURN_HOLD_MS) {
        throw new HostResting('waiting for its turn at the host', new Date(Date.now() + waitMs), false);
      }
      // Another process's turn may end early, and the next begins one gap after that.
      await sleep(Math.min(waitMs, gapMs), undefined, { signal: stopping });
      await requireAwake(host);
    }
  }

  /** Sends a request no sooner than one gap after the host's last reply. For an hour after a rest, the gap is doubled. */
  async function paced<Result>(host: string, pace: Pace, send: () => Promise<Result>): Promise<Result> {
    const line = lines.memo(`${host} ${pace.gapMs === 0}`);
    if (pace.gapMs === 0) line.concurrency = pace.atOnce;
    return line(async () => {
      const { restingUntil } = await requireAwake(host);
      if (pace.gapMs === 0) return send();
      const gapMs = pace.gapMs * (restingUntil && Date.now() - restingUntil.getTime() < HOUR ? 2 : 1);
      await awaitTurn(host, gapMs);
      try {
        return await send();
      } finally {
        await endTurn(sql, host, gapMs);
      }
    });
  }

  /** For a download, which holds the host's turn only for a moment, so that no page waits for its end. */
  async function pacedStart<Result>(host: string, pace: Pace, send: () => Promise<Result>): Promise<Result> {
    const [reply] = await paced(host, pace, async () => {
      const sent = send();
      await Promise.race([sent.catch(() => {}), sleep(SECOND, undefined, { ref: false })]);
      return [sent] as const;
    });
    return reply;
  }

  /** Leaves the whole host alone for a while; returns the error that puts the page off. */
  async function rest(host: string, cause: Omit<Refusal, 'kind'> & { kind: Trouble }): Promise<HostResting> {
    const state = await states.forceFetch(host);
    const isResting = state.restingUntil !== null && state.restingUntil > new Date();
    const guessedMs = Math.min(FIRST_REST_MS[cause.kind] * 4 ** (state.strikes - Number(isResting)), LONGEST_REST_MS);
    const statedMs = cause.waitMs === undefined ? undefined : Math.min(cause.waitMs, LONGEST_STATED_REST_MS);
    // A host that keeps refusing after the wait that it named gets a longer one.
    const waitMs = statedMs === undefined ? guessedMs : Math.max(statedMs, state.strikes >= 4 ? guessedMs / 256 : 0);
    const until = new Date(Date.now() + waitMs);
    const rested = { trouble: cause.kind, reason: cause.reason, until, waitStated: statedMs !== undefined };
    states.set(host, { ...state, ...rested, restingUntil: until });
    states.set(host, await restHost(sql, host, rested));
    return new HostResting(cause.reason, until, true);
  }

  /** Counts a failure that might be the page's own, and rests the host when they mount up. */
  async function noteFailure(host: string, kind: Trouble, reason: string): Promise<void> {
    const failures = (failuresInARow.get(host) ?? 0) + 1;
    failuresInARow.set(host, failures);
    if (failures >= FAILURES_IN_A_ROW)
      await rest(host, { kind, reason: `${failures} pages in a row failed: ${reason}` });
  }

  /** True if the host has just recovered. */
  async function noteSuccess(host: string): Promise<boolean> {
    failuresInARow.delete(host);
    const { trouble, restingUntil } = await states.forceFetch(host);
    if (!trouble || (restingUntil && restingUntil > new Date())) return false;
    await clearTrouble(sql, host);
    states.delete(host);
    return true;
  }

  return { paced, pacedStart, rest, noteFailure, noteSuccess };
}
