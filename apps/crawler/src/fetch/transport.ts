import { DEFAULT_CIPHERS, type ConnectionOptions } from 'node:tls';
import { promisify } from 'node:util';
import { brotliDecompress, constants, unzip } from 'node:zlib';
import { codeOf } from '@bidmine/core/errors';
import type { PageRequest } from '@bidmine/core/page';
import { LRUCache } from 'lru-cache';
import { Agent, errors, ProxyAgent, request as undiciRequest, type Dispatcher } from 'undici';
import { publicLookup, requirePublicAddress } from './address-rule.ts';
import { completeChain } from './certificate-chain.ts';
import { FetchFailure, networkFailure, statusFailure } from './failures.ts';
import { requestLeniently, type Incoming } from './lenient-request.ts';
import { BROWSER_TLS, type Way } from './sockets.ts';

export interface RawReply {
  status: number;
  headers: Incoming['headers'];
  bytes: Buffer;
}

export interface RequestTerms {
  /** Whether the operator gave an address's host, which may then be private. */
  isTrusted: (url: string) => boolean;
  proxy?: string;
  maxBytes: number;
  /** For the whole reply, so that a dripping one ends too. */
  timeoutMs: number;
}

const MAX_ISSUER_BYTES = 2 ** 20;
/** A server may have a weak key exchange, an incomplete chain and sloppy headers all at once. */
const MOST_ALLOWANCES = 3;

const tooLarge = (maxBytes: number) =>
  new FetchFailure('final', `the reply is larger than the limit of ${maxBytes / 2 ** 20} MB`);

async function readBody({ body, headers }: Incoming, maxBytes: number): Promise<Buffer> {
  if (Number(headers['content-length']) > maxBytes) throw tooLarge(maxBytes);
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of body as AsyncIterable<Buffer>) {
    length += chunk.length;
    if (length > maxBytes) throw tooLarge(maxBytes);
    chunks.push(chunk);
  }
  const bytes = Buffer.concat(chunks, length);
  const coding = /gzip|deflate|br/i.exec(String(headers['content-encoding']))?.[0].toLowerCase();
  if (!coding || length === 0) return bytes;
  try {
    return await (coding === 'br'
      ? promisify(brotliDecompress)(bytes, { maxOutputLength: maxBytes })
      : promisify(unzip)(bytes, { maxOutputLength: maxBytes, finishFlush: constants.Z_SYNC_FLUSH }));
  } catch (error) {
    throw error instanceof RangeError
      ? tooLarge(maxBytes)
      : new FetchFailure('passing', `its ${coding} data is damaged`);
  }
}

/** Single HTTP exchanges, within limits of address, size and time. It follows no redirect. */
export function createTransport(stopping: AbortSignal) {
  const timeouts = { headersTimeout: 0, bodyTimeout: 0 };
  const agents = new Map<string, Dispatcher>([
    ['trusted', new Agent({ ...timeouts, connect: BROWSER_TLS })],
    ['public', new Agent({ ...timeouts, connect: { ...BROWSER_TLS, lookup: publicLookup } })],
  ]);
  /** The origins that are asked leniently, and how to connect to each. */
  const allowances = new LRUCache<string, ConnectionOptions>({ max: 200, ttl: 6 * 3_600_000 });

  function agentFor({ proxy, trusted }: Way): Dispatcher {
    if (proxy && !agents.has(proxy)) {
      agents.set(proxy, new ProxyAgent({ uri: proxy, proxyTunnel: false, requestTls: BROWSER_TLS, ...timeouts }));
    }
    return agents.get(proxy ?? (trusted ? 'trusted' : 'public'))!;
  }

  async function exchange(request: PageRequest, way: Way, maxBytes: number, tls?: ConnectionOptions) {
    const { url, method, headers, body } = request;
    const response: Incoming = tls
      ? await requestLeniently(request, way, tls)
      : await undiciRequest(url, { method, headers, body, dispatcher: agentFor(way), signal: way.signal });
    try {
      return { status: response.statusCode, headers: response.headers, bytes: await readBody(response, maxBytes) };
    } catch (error) {
      response.body.on('error', () => {}).destroy();
      throw error;
    }
  }

  /** What a browser would allow a server that failed in this way, if it has not been allowed that yet. */
  async function allowanceFor(error: unknown, url: URL, way: Way, terms: RequestTerms, before?: ConnectionOptions) {
    const code = codeOf(error);
    if (error instanceof errors.HTTPParserError || /HEADERS_OVERFLOW|RES_CONTENT_LENGTH/.test(code)) return {};
    // Browsers offer no such key exchange, so the server picks another for them.
    if (/DH_KEY_TOO_SMALL|DH_PARAM_SIZE/.test(code) && !before?.ciphers) return { ciphers: `${DEFAULT_CIPHERS}:!DHE` };
    if (!/^UNABLE_TO_(?:VERIFY_LEAF_SIGNATURE|GET_ISSUER_CERT)/.test(code)) return undefined;
    const download = async (address: string) => {
      const { status, bytes } = await send({ url: address }, { ...terms, maxBytes: MAX_ISSUER_BYTES });
      if (status !== 200) throw statusFailure(status);
      return bytes;
    };
    return { ...before, secureContext: await completeChain(url, way, before?.ciphers, download) };
  }

  async function exchangeAsAllowed(request: PageRequest, way: Way, terms: RequestTerms): Promise<RawReply> {
    const url = new URL(request.url);
    let tls = allowances.get(url.origin);
    for (let allowed = 0; ; allowed += 1) {
      try {
        return await exchange(request, way, terms.maxBytes, tls);
      } catch (error) {
        const more = allowed < MOST_ALLOWANCES && (await allowanceFor(error, url, way, terms, tls));
        if (!more) throw error;
        allowances.set(url.origin, (tls = more));
      }
    }
  }

  async function send(request: PageRequest, terms: RequestTerms): Promise<RawReply> {
    const { proxy, timeoutMs } = terms;
    const trusted = terms.isTrusted(request.url);
    if (!trusted) await requirePublicAddress(new URL(request.url), proxy !== undefined);
    stopping.throwIfAborted();
    const deadline = new AbortController();
    const abort = () => deadline.abort();
    const timer = setTimeout(abort, timeoutMs);
    stopping.addEventListener('abort', abort);
    try {
      return await exchangeAsAllowed(request, { trusted, proxy, signal: deadline.signal }, terms);
    } catch (error) {
      stopping.throwIfAborted();
      if (!deadline.signal.aborted) throw networkFailure(error);
      throw new FetchFailure('timeout', `the reply was not complete within ${timeoutMs / 1000} seconds`);
    } finally {
      clearTimeout(timer);
      stopping.removeEventListener('abort', abort);
    }
  }

  stopping.addEventListener('abort', () => {
    for (const agent of agents.values()) void agent.destroy();
  });
  return { send };
}
