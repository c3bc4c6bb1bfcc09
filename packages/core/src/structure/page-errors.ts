import { isSamePage } from './identity.ts';
import type { Article } from './markup/article.ts';
import type { Outline } from './markup/outline.ts';
import { plainText } from './markup/text.ts';
import { refusalInText } from './refusal.ts';
import { subjectOfTitle } from './subject.ts';
import type { KnownContext, Refusal } from './types.ts';
import { words } from './vocabulary.ts';

const MISSING = words('missing');
const LOGIN_ADDRESS = /log[io]n|signin|\/sso\b|\/cas\/|authserver|passport/i;
const COOKIE_CHALLENGE =
  /\$_ts\b|__jsl_clearance|acw_sc__|\barg1\s?=\s?['"][\dA-F]{40}|cf_chl_|document\.cookie\s?=[^]{0,2000}location/;
const ALERT = /^\s{0,99}(?:window\.)?alert\(['"]([^'"]{1,200})/;
const MAX_MESSAGE_LENGTH = 400;
const MAX_BARE_LINKS = 5;

/** The words of a page too slight to be anything but a message. */
function messageOf(outline: Outline, article: Article): string | null {
  const own = article.lines.join('\n');
  if (own.length > MAX_MESSAGE_LENGTH || article.noticeSigns >= 2 || article.hasByline) return null;
  // A notice may well be about buying a firewall.
  const lines = [outline.title, ...(isBare(outline) ? plainText(outline).split('\n') : article.lines)];
  const alerts = outline.scripts.flatMap(({ source }) => ALERT.exec(source)?.[1] ?? []);
  return [...lines, ...alerts].filter((line) => subjectOfTitle(line) !== 'tender').join('\n');
}

const isBare = ({ boxes, root }: Outline): boolean =>
  root.length <= MAX_MESSAGE_LENGTH && boxes.filter(({ tag }) => tag === 'a').length <= MAX_BARE_LINKS;

/** The refusal in a page sent with a good status and no list. */
export function refusalOfPage(
  outline: Outline,
  article: Article,
  { url, request, expected }: KnownContext,
): Refusal | null {
  const hasPassword = outline.boxes.some(({ tag, attributes }) => tag === 'input' && attributes.type === 'password');
  const wasRedirected = request !== undefined && !isSamePage(request.url, url);
  if (wasRedirected && LOGIN_ADDRESS.test(url) && !LOGIN_ADDRESS.test(request.url) && (expected || hasPassword)) {
    return { kind: 'restricted', reason: 'the site redirects to its login page' };
  }
  if (
    outline.root.length < 20 &&
    !outline.title.trim() &&
    outline.scripts.some(({ source }) => COOKIE_CHALLENGE.test(source))
  ) {
    return { kind: 'blocked', reason: 'a firewall demands a browser check' };
  }

  const refusal = refusalInText(messageOf(outline, article) ?? '');
  if (refusal?.kind === 'throttled' || refusal?.kind === 'blocked') return refusal;
  // Login boxes and captcha dialogs sit unused in many healthy pages, and a login page asked for by name refuses nothing.
  if (!expected && LOGIN_ADDRESS.test(request?.url ?? url)) return null;
  const hasDialog =
    hasPassword ||
    outline.boxes.some(({ tag, attributes }) => tag === 'img' && /captcha|code|verif|yzm/i.test(attributes.src ?? ''));
  const isWholePage = isBare(outline) && !outline.pieces.some(({ text }) => text.includes('{{'));
  if (
    refusal &&
    (isWholePage || refusalInText(outline.title) || (expected && !hasDialog && !/captcha/.test(refusal.reason)))
  )
    return refusal;
  return hasPassword && isWholePage && expected ? { kind: 'restricted', reason: 'the site shows a login form' } : null;
}

/** An error page sent with a good status. */
export function isMissingPage(outline: Outline, article: Article): boolean {
  const message = messageOf(outline, article);
  const isTemplate = outline.pieces.some(({ text }) => text.includes('{{'));
  return message !== null && !isTemplate && (MISSING.occurIn(message) || /^\W{0,9}404\b/m.test(message));
}
