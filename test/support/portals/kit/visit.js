import { CookieJar } from 'tough-cookie';

/** The least that the browser needs from the crawler: a fetch that follows redirects and keeps cookies. */
export function plainVisit() {
  const cookies = new CookieJar();
  async function visit({ url, method, body, headers = {} }) {
    const cookie = headers.cookie ?? cookies.getCookieStringSync(url);
    const reply = await fetch(url, { method, body, headers: { ...headers, cookie }, redirect: 'manual' });
    if (headers.cookie !== '') for (const line of reply.headers.getSetCookie()) cookies.setCookieSync(line, url);
    const bytes = Buffer.from(await reply.arrayBuffer());
    if (reply.headers.has('location')) return visit({ url: new URL(reply.headers.get('location'), url).href });
    const contentType = reply.headers.get('content-type');
    return { url, bytes, contentType, status: reply.status, headers: Object.fromEntries(reply.headers) };
  }
  return { fetch: visit, cookies, userAgent: 'bidmine-test' };
}
