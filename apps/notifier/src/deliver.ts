import { InputError, reasonOf } from '@bidmine/core/errors';
import { repeatEvery, type Service } from '@bidmine/runtime';
import type { Connection } from '@bidmine/store/connection';
import type { Sql } from '@bidmine/store/database';
import type { WatchWithSecrets } from '@bidmine/store/watch';
import {
  claimDueWatches,
  forgetTrouble,
  markDelivered,
  markFailed,
  matchOccasions,
  pendingEvents,
  releaseClaim,
  watchWithSecrets,
  type Timing,
} from '@bidmine/store/watches';
import type { Logger } from 'pino';
import { MessageRefused } from './channels/sender.ts';
import { matchArrivals } from './match.ts';
import { messageOfEvents, oneLine } from './message.ts';
import { senderOf, sendEvents, sendMessage, type Sending } from './send.ts';

const LONGEST_REASON = 300;

/** So that one long outbox does not keep the other watches waiting for their next pass. */
const MOST_MESSAGES_A_PASS = 20;

/** Reminders are looked for less often than matches, since that reads every lead. */
const OCCASIONS_EVERY_MS = 30_000;

type Options = Timing & Sending & { skipsOccasions?: boolean };

export interface DeliveryTally {
  delivered: number;
  failedWatches: number;
}

async function emptyOutbox(sql: Sql, log: Logger, watch: WatchWithSecrets, options: Options): Promise<DeliveryTally> {
  const tally = { delivered: 0, failedWatches: 0 };
  let warning: string | undefined;
  try {
    for (let messages = 0; messages < MOST_MESSAGES_A_PASS && !options.stopping?.aborted; messages++) {
      const events = await pendingEvents(sql, watch.id, senderOf(watch).mostEvents);
      if (events.length === 0) break;
      for await (const sent of sendEvents(sql, watch, events, options)) {
        if (sent.warning) {
          warning = oneLine(sent.warning, LONGEST_REASON);
          log.warn(`watch ${watch.id}: ${warning}`);
        }
        await markDelivered(
          sql,
          watch.id,
          sent.events.map(({ id }) => id),
          warning,
        );
        tally.delivered += sent.events.length;
      }
    }
  } catch (error) {
    if (!options.stopping?.aborted) {
      const reason = oneLine(reasonOf(error), LONGEST_REASON);
      log.warn(`watch ${watch.id} could not deliver, and will try again: ${reason}`);
      await markFailed(sql, watch.id, reason, error instanceof MessageRefused ? error.waitSeconds : undefined);
      tally.failedWatches++;
    }
  }
  await releaseClaim(sql, watch.id);
  return tally;
}

/** One pass: finds the new matches, and sends what is due. Any number of processes may run it at once. */
export async function deliverDue({ pool }: Connection, log: Logger, options: Options = {}): Promise<DeliveryTally> {
  await matchArrivals(pool);
  if (!options.skipsOccasions) await matchOccasions(pool);
  const watches = await claimDueWatches(pool, options);
  const tallies = await Promise.all(watches.map((watch) => emptyOutbox(pool, log, watch, options)));
  const sum = (field: keyof DeliveryTally) => tallies.reduce((total, tally) => total + tally[field], 0);
  return { delivered: sum('delivered'), failedWatches: sum('failedWatches') };
}

export function startDeliveries(connection: Connection, log: Logger): Service {
  let occasionsDueAt = 0;
  return repeatEvery(2000, log, 'deliver watches', (stopping) => {
    const skipsOccasions = Date.now() < occasionsDueAt;
    if (!skipsOccasions) occasionsDueAt = Date.now() + OCCASIONS_EVERY_MS;
    return deliverDue(connection, log, { lullSeconds: 5, stopping, skipsOccasions });
  });
}

/** Sends a test message, so that a wrong address or secret shows before a match depends on it. */
export async function testWatch(sql: Sql, id: number, env = process.env): Promise<void> {
  const watch = await watchWithSecrets(sql, id);
  const message = messageOfEvents(watch, [{ id: 0, matchedAt: new Date(), notice: null, site: null, occasion: null }]);
  const fault = await sendMessage(sql, watch, message, { env }).catch(reasonOf);
  if (fault) throw new InputError(oneLine(fault, LONGEST_REASON));
  await forgetTrouble(sql, id);
}
