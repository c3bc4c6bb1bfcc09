import { constants } from 'node:os';
import { printError } from './output.ts';

/** A terminal and a launcher such as npm may each pass on the same Ctrl-C. */
const ECHO_MS = 500;

let controller: AbortController | undefined;

/** Aborts on the first Ctrl-C or SIGTERM, so that work can wind down. A second one ends the process at once. */
export function stopSignal(): AbortSignal {
  if (controller) return controller.signal;
  const stopping = (controller = new AbortController());
  let firstAt = 0;

  for (const name of ['SIGINT', 'SIGTERM'] as const) {
    process.on(name, () => {
      if (!stopping.signal.aborted) {
        firstAt = Date.now();
        if (process.stderr.isTTY) printError('stopping; press Ctrl-C again to stop at once');
        stopping.abort();
      } else if (Date.now() - firstAt > ECHO_MS) {
        process.exit(128 + constants.signals[name]);
      }
    });
  }
  return stopping.signal;
}
