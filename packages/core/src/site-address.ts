import { InputError } from './errors.ts';

const MAX_URL_LENGTH = 2000;

/** A site's host and any port. `www.` makes no difference. */
export const hostOf = (url: string | URL): string => new URL(url).host.replace(/^www\./, '');

/** Reads an address as an operator types it. One with no scheme is taken as http, which sites redirect from. */
export function parseSiteUrl(typed: string): string {
  const text = typed.trim().replace(/^[^?#]*/, (start) => start.replaceAll('：', ':').replaceAll('。', '.'));
  const hasScheme = /^[a-z][a-z\d+.-]*:(?!\d+(\/|$))/i.test(text);
  const url = text.length <= MAX_URL_LENGTH ? URL.parse(hasScheme ? text : `http://${text}`) : null;
  const namesHost = url && /^[^.]/.test(url.hostname) && (hasScheme || /[.:]/.test(url.host));
  if (!url || !namesHost || !/^https?:$/.test(url.protocol)) {
    throw new InputError(`"${typed.slice(0, 200)}" is not a web address; give one such as https://example.com/zbgg/`);
  }
  if (url.username || url.password) {
    throw new InputError(`the address of ${url.host} holds a password; use "sites set --header" to send credentials`);
  }
  return url.href;
}
