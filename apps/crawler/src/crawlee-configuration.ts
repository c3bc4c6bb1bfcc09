import { Configuration, EventManager } from '@crawlee/core';

/** Crawlee's usual one runs `ps` every second, and a slim container has no `ps`. */
class UnmeteredEvents extends EventManager {}

/** For a pool of fixed size, which stores nothing and need not watch the machine's load. */
export function crawleeConfiguration(): Configuration {
  // Left out, the memory is measured with `ps` too. No fixed pool reads it.
  const configuration = new Configuration({ persistStorage: false, purgeOnStart: false, memoryMbytes: 1024 });
  configuration.useEventManager(new UnmeteredEvents(configuration));
  return configuration;
}
