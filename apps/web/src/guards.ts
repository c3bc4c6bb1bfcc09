import { createHash, timingSafeEqual } from 'node:crypto';
import basicAuth from '@fastify/basic-auth';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import ipaddr from 'ipaddr.js';
import { HttpError } from './http-error.ts';

export const HEALTH_PATH = '/healthz';

export const contentPolicy = (...extra: string[]): string =>
  ["default-src 'self'", "base-uri 'self'", "form-action 'self'", "frame-ancestors 'none'", ...extra].join('; ');

const SAFE_HEADERS = {
  'content-security-policy': contentPolicy("object-src 'none'"),
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
  // With no-referrer, browsers would send our own forms with the origin "null".
  'referrer-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  'x-frame-options': 'DENY',
};

export function isLoopback(host: string): boolean {
  const name = host.toLowerCase().replace(/^\[(.*)\]$/, '$1');
  return name === 'localhost' || (ipaddr.isValid(name) && ipaddr.process(name).range() === 'loopback');
}

/** Another website may link to a page here, and do nothing else. Programs send neither header, and pass. */
function comesFromAnotherSite({ headers, method }: FastifyRequest): boolean {
  const site = headers['sec-fetch-site'];
  // The browser's own verdict holds behind a proxy that rewrites Host.
  if (site === 'same-origin') return false;
  if (headers.origin !== undefined && URL.parse(headers.origin)?.host !== headers.host?.toLowerCase()) return true;
  const followsLink = method === 'GET' && headers['sec-fetch-dest'] === 'document';
  return site !== undefined && site !== 'none' && !followsLink;
}

const digest = (text: string) => createHash('sha256').update(text).digest();

async function requirePassword(app: FastifyInstance, password: string): Promise<void> {
  await app.register(basicAuth, {
    authenticate: { realm: 'bidmine' },
    validate(_user, given, _request, _reply, done) {
      done(timingSafeEqual(digest(given), digest(password)) ? undefined : new HttpError(401, 'wrong password'));
    },
  });
  app.addHook('onRequest', (request, reply, done) => {
    if (request.routeOptions.url === HEALTH_PATH) done();
    else app.basicAuth(request, reply, done);
  });
}

/** The rules that every route is under, Bull Board's included. */
export async function addGuards(app: FastifyInstance, password: string | undefined): Promise<void> {
  app.addHook('onRequest', async (request, reply) => {
    reply.headers(SAFE_HEADERS);
    // A website can point its own name at this machine, but the browser then holds no password for that name.
    if (!password && !isLoopback(request.hostname)) {
      throw new HttpError(403, 'with no password, only localhost is served; set BIDMINE_PASSWORD to use another name');
    }
    if (comesFromAnotherSite(request)) throw new HttpError(403, 'requests from other websites are refused');
  });
  if (password) await requirePassword(app, password);
}
