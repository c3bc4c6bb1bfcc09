import type { Message } from '../message.ts';
import type { WatchWithSecrets } from '@bidmine/store/watch';

export const SEND_TIMEOUT_MS = 15_000;

/** The service answered, and would not take the message. */
export class MessageRefused extends Error {
  /** Set if it is for something in this one message, so that others may pass. */
  readonly of: 'links' | 'text' | undefined;
  /** How long the service shuts a sender out. */
  readonly waitSeconds: number | undefined;

  constructor(message: string, { of, waitSeconds }: Partial<Pick<MessageRefused, 'of' | 'waitSeconds'>> = {}) {
    super(message);
    this.of = of;
    this.waitSeconds = waitSeconds;
  }
}

/** One way of delivering messages, with its service's limits. */
export interface Sender {
  mostEvents: number;
  fits?(message: Message): boolean;
  /** The least time between two messages to one address. */
  gapSeconds?: number;
  /** Throws unless the message was accepted. It gives a warning if not all will get it. */
  send(message: Message, watch: WatchWithSecrets, env: NodeJS.ProcessEnv): Promise<string | undefined>;
}
