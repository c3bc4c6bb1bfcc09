import { createHmac, randomBytes, randomInt, scrypt, timingSafeEqual } from 'node:crypto';
import { InputError } from '@bidmine/core/errors';

export const SHORTEST_PASSWORD = 10;
const LONGEST_PASSWORD = 200;

/** One of the settings that OWASP gives for scrypt, at 32 MB. Each hash names its own, so that these can rise. */
const COST = [2 ** 15, 8, 3];

/** A Chinese input method may type the same password in full-width letters. */
const derive = (password: string, salt: string, [N, r, p]: number[]) =>
  new Promise<Buffer>((resolve, reject) =>
    scrypt(password.normalize('NFKC'), salt, 32, { N, r, p, maxmem: 2 ** 28 }, (error, key) =>
      error ? reject(error) : resolve(key),
    ),
  );

export async function hashPassword(password: string): Promise<string> {
  if (password.length < SHORTEST_PASSWORD || password.length > LONGEST_PASSWORD) {
    throw new InputError(`a password needs ${SHORTEST_PASSWORD} to ${LONGEST_PASSWORD} characters`);
  }
  const salt = randomBytes(16).toString('hex');
  return ['scrypt', COST.join(), salt, (await derive(password, salt, COST)).toString('hex')].join('$');
}

/** It takes as long with no hash, so that the time does not tell which names have accounts. */
export async function matchesHash(password: string, hash: string | undefined): Promise<boolean> {
  const [, cost = COST.join(), salt = '', key] = hash?.split('$') ?? [];
  const derived = await derive(password, salt, cost.split(',').map(Number));
  return key !== undefined && timingSafeEqual(derived, Buffer.from(key, 'hex'));
}

const UNMISTAKABLE = 'abcdefghjkmnpqrstuvwxyz23456789';

/** To be read out to a colleague. */
export function inventPassword(): string {
  const group = () => Array.from({ length: 4 }, () => UNMISTAKABLE[randomInt(UNMISTAKABLE.length)]).join('');
  return Array.from({ length: 4 }, group).join('-');
}

export const inventSecret = (): string => randomBytes(24).toString('hex');

/** All that is stored of a session's or a token's secret, so that a backup opens no door. */
export const digestOfSecret = (secret: string, boundTo = ''): string =>
  createHmac('sha256', secret).update(boundTo).digest('hex');
