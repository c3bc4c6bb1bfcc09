import { UsageError } from '@bidmine/core/errors';
import { pino, type Logger } from 'pino';
import { printable } from './output.ts';

const LEVELS = [...Object.keys(pino.levels.values), 'silent'];

/** `14:03:07 warn  message  key=value` */
function readable(json: string): string {
  const {
    time,
    level,
    msg,
    err,
    pid: _pid,
    hostname: _hostname,
    ...details
  } = JSON.parse(json) as Record<string, unknown>;
  const reason = err instanceof Object && 'message' in err ? err.message : err;
  const pairs = Object.entries({ ...details, error: reason })
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key}=${typeof value === 'string' ? value : JSON.stringify(value)}`);
  const clock = new Date(String(time)).toTimeString().slice(0, 8);
  return printable([`${clock} ${String(level).padEnd(5)} ${typeof msg === 'string' ? msg : ''}`, ...pairs].join('  '));
}

/** Logs to standard error: plain lines on a terminal, and JSON anywhere else. */
export function createLog(): Logger {
  const level = process.env.BIDMINE_LOG_LEVEL?.toLowerCase() || 'info';
  if (!LEVELS.includes(level)) throw new UsageError(`BIDMINE_LOG_LEVEL must be one of ${LEVELS.join(', ')}.`);
  // A log line first wipes any progress line that is showing.
  const terminal = { write: (json: string) => process.stderr.write(`\r\x1b[K${readable(json)}\n`) };
  return pino(
    { level, timestamp: pino.stdTimeFunctions.isoTime, formatters: { level: (label) => ({ level: label }) } },
    process.stderr.isTTY ? terminal : process.stderr,
  );
}
