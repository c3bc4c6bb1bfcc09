import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '@bidmine/core/errors';
import type { Sql } from '@bidmine/store/database';
import type { Channel, WatchWithSecrets } from '@bidmine/store/watch';
import { bookTurn, type WatchEvent } from '@bidmine/store/watches';
import { email } from './channels/email.ts';
import { dingtalk, feishu, wecom } from './channels/robots.ts';
import { MessageRefused, type Sender } from './channels/sender.ts';
import { webhook } from './channels/webhook.ts';
import { messageOfEvents, standInFor, withoutLinks, type Message } from './message.ts';

const SENDERS: Record<Exclude<Channel, 'feed'>, Sender> = { email, webhook, dingtalk, wecom, feishu };

export interface Sending {
  env?: NodeJS.ProcessEnv;
  stopping?: AbortSignal;
}

/** Events that have gone out in one message, and what was amiss. */
export interface Sent {
  events: WatchEvent[];
  warning?: string | undefined;
}

export function senderOf({ channel, id }: WatchWithSecrets): Sender {
  if (channel === 'feed') throw new InputError(`watch ${id} is only a feed, so it sends nothing`);
  return SENDERS[channel];
}

/** Sends one message in the robot's turn, and gives any warning. */
export async function sendMessage(sql: Sql, watch: WatchWithSecrets, message: Message, sending: Sending) {
  const { env = process.env, stopping } = sending;
  const sender = senderOf(watch);
  if (sender.gapSeconds) await sleep(await bookTurn(sql, watch.address, sender.gapSeconds), null, { signal: stopping });
  return sender.send(message, watch, env);
}

/**
 * Sends as many of the events as fit one message. A message that is refused for what it says would be refused for ever,
 * so it goes again without links, or in halves, until the one event at fault is told of in words of our own.
 */
export async function* sendEvents(sql: Sql, watch: WatchWithSecrets, waiting: WatchEvent[], sending: Sending) {
  const compose = (events: WatchEvent[]) =>
    messageOfEvents(watch, events, (sending.env ?? process.env).BIDMINE_PUBLIC_URL);

  async function* send(message: Message, warning?: string): AsyncGenerator<Sent> {
    const { events } = message;
    const outcome = await sendMessage(sql, watch, message, sending).catch((error: unknown) => {
      if (error instanceof MessageRefused && error.of) return error;
      throw error;
    });
    if (!(outcome instanceof MessageRefused)) {
      yield { events, warning: outcome ?? warning };
    } else if (outcome.of === 'links' && message.paragraphs.some(({ link }) => link)) {
      yield* send(withoutLinks(message), `a message went without its links, because ${outcome.message}`);
    } else if (events.length > 1) {
      const half = Math.ceil(events.length / 2);
      for (const part of [events.slice(0, half), events.slice(half)]) yield* send(compose(part));
    } else {
      await sendMessage(sql, watch, standInFor(watch, events[0]!), sending);
      yield { events, warning: `one match was told only by its number, because ${outcome.message}` };
    }
  }

  let count = waiting.length;
  while (count > 1 && senderOf(watch).fits?.(compose(waiting.slice(0, count))) === false) count--;
  yield* send(compose(waiting.slice(0, count)));
}
