import { DAY_MS } from '../china-time.ts';
import { flatten, type Data } from './data/unwrap.ts';
import type { Refusal } from './types.ts';
import { words } from './vocabulary.ts';

const THROTTLED = words('throttled');
const DAILY_QUOTA = words('daily-quota');
const BLOCKED = words('blocked');
const CAPTCHA = words('captcha');
const RESTRICTED = words('restricted');
const WAIT_UNITS = [
  [words('wait-seconds'), 1000],
  [words('wait-minutes'), 60_000],
  [words('wait-hours'), 3_600_000],
] as const;

const BY_STATUS: Record<number, [Refusal['kind'], string]> = {
  401: ['restricted', 'a login is required'],
  403: ['restricted', 'access is forbidden'],
  412: ['blocked', 'a firewall demands a browser check'],
  429: ['throttled', 'too many requests'],
  451: ['restricted', 'withheld for legal reasons'],
  521: ['blocked', 'a firewall demands a browser check'],
};

/** The codes that public-resource platforms put in a JSON reply, beside those that copy HTTP's. */
const BY_CODE: typeof BY_STATUS = {
  ...BY_STATUS,
  800: ['throttled', 'the site asks for a rest'],
  829: ['restricted', 'a captcha is required'],
};

/** What the words of a short page with no rows and no article say. Healthy pages have these words too. */
export function refusalInText(text: string): Refusal | null {
  const says = (phrase: string) => `the site says "${phrase}"`;
  const quota = DAILY_QUOTA.firstIn(text);
  if (quota) return { kind: 'throttled', reason: says(quota), waitMs: DAY_MS };
  const throttled = THROTTLED.firstIn(text);
  if (throttled) return { kind: 'throttled', reason: says(throttled), ...statedWait(text) };
  const blocked = BLOCKED.firstIn(text);
  if (blocked) return { kind: 'blocked', reason: says(blocked) };
  const restricted = RESTRICTED.firstIn(text);
  if (restricted) return { kind: 'restricted', reason: says(restricted) };
  const captcha = CAPTCHA.firstIn(text);
  return captcha ? { kind: 'restricted', reason: `a captcha is required: ${says(captcha)}` } : null;
}

/** The refusal in an error status. The page's words tell a firewall's 403 from a login's. */
export function refusalOfStatus(status: number, text: string): Refusal | null {
  if (status < 400 || status === 404 || status === 410) return null;
  const stated = refusalInText(text);
  const [kind, meaning] = BY_STATUS[status] ?? [];
  if (kind === 'throttled') return { kind, reason: `HTTP ${status}: ${meaning}`, ...statedWait(text) };
  if (stated && (kind || stated.kind !== 'restricted'))
    return { ...stated, reason: `HTTP ${status}: ${stated.reason}` };
  return kind ? { kind, reason: `HTTP ${status}: ${meaning}` } : null;
}

/** The refusal in a data reply that has no rows and no notice. */
export function refusalInData(data: Data): Refusal | null {
  const values = Object.entries(flatten(data)).filter(([path]) => path.split('.').length <= 2);
  const message = values.map(([, value]) => value.slice(0, 200)).join('\n');
  const code = values.find(([path, value]) => /(?:code|status|errno)$/i.test(path) && Number(value) in BY_CODE)?.[1];
  const [kind, meaning] = BY_CODE[Number(code)] ?? [];
  if (kind) return { kind, reason: `code ${code}: ${meaning}`, ...(kind === 'throttled' && statedWait(message)) };
  return values.length <= 12 ? refusalInText(message) : null;
}

function statedWait(text: string): Pick<Refusal, 'waitMs'> {
  for (const [unit, ms] of WAIT_UNITS) {
    const [count] = unit.numbersIn(text);
    if (count) return { waitMs: Math.min(count * ms, DAY_MS) };
  }
  const seconds = /retry.?after\D{1,4}(\d{1,5})/i.exec(text)?.[1];
  return seconds ? { waitMs: Number(seconds) * 1000 } : {};
}
