import type { BrowserContext } from 'playwright';
import { Cookie, type CookieJar } from 'tough-cookie';

/** Keeps a context's cookies in step with the site's jar, which is what requests really send. */
export function linkCookies(context: BrowserContext, jar: CookieJar) {
  const inBrowser = new Map<string, string>();
  const keyOf = (domain: string, path: string, name: string) => `${domain.replace(/^\./, '')} ${path} ${name}`;
  const setByScripts = async (url: string) =>
    (await context.cookies(url)).filter(
      ({ domain, path, name, value }) => inBrowser.get(keyOf(domain, path, name)) !== value,
    );

  return {
    setByScripts,

    /** Before a request: the cookies that scripts have set. */
    async toJar(url: string): Promise<void> {
      for (const { name, value, domain, path } of await setByScripts(url)) {
        inBrowser.set(keyOf(domain, path, name), value);
        const cookie = new Cookie({
          key: name,
          value,
          path,
          ...(domain.startsWith('.') && { domain: domain.slice(1) }),
        });
        await jar.setCookie(cookie, url, { ignoreError: true });
      }
    },

    /** After a reply: the cookies that scripts may read. */
    async toBrowser(url: string): Promise<void> {
      for (const { key: name, value, domain, path, hostOnly } of await jar.getCookies(url, {
        http: false,
        allPaths: true,
      })) {
        if (!domain || !path || inBrowser.get(keyOf(domain, path, name)) === value) continue;
        // Chromium refuses some cookies that the jar accepts. Requests still carry them.
        await context.addCookies([{ name, value, domain: hostOnly ? domain : `.${domain}`, path }]).catch(() => {});
        inBrowser.set(keyOf(domain, path, name), value);
      }
    },
  };
}
