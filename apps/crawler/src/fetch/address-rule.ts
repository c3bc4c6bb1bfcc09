import { lookup, type LookupAddress } from 'node:dns';
import type { LookupFunction } from 'node:net';
import ipaddr from 'ipaddr.js';
import { FetchFailure } from './failures.ts';

const isPrivate = (address: string): boolean => ipaddr.process(address).range() !== 'unicast';

const refusal = (host: string) =>
  new FetchFailure('forbidden', `it leads to a private address (${host}); add that host to the site if it is meant`);

/** Checks the very addresses that a socket will use, so a name cannot resolve one way when checked and another when used. */
export const publicLookup: LookupFunction = (hostname, options, callback) => {
  lookup(hostname, options, (error, found: string | LookupAddress[], family) => {
    const addresses = typeof found === 'string' ? [found] : (found ?? []).map(({ address }) => address);
    callback(error ?? (addresses.some(isPrivate) ? refusal(hostname) : null), found, family);
  });
};

/** A socket looks no literal address up, and a proxy looks names up out of our sight: both are checked beforehand. */
export async function requirePublicAddress(url: URL, byProxy: boolean): Promise<void> {
  const hostname = url.hostname.replace(/^\[|\]$/g, '');
  if (ipaddr.isValid(hostname)) {
    if (isPrivate(hostname)) throw refusal(url.host);
  } else if (byProxy) {
    const error = await new Promise((resolve) => publicLookup(hostname, { all: true }, resolve));
    if (error instanceof FetchFailure) throw error;
  }
}
