export const SITE = 'http://trade.example';
/** 09:30 on 5 January in China. */
export const NOW = new Date('2026-01-05T01:30:00Z');

export function replyOf(content, url = `${SITE}/api`) {
  const bytes = Buffer.from(typeof content === 'string' ? content : JSON.stringify(content));
  return { url, bytes, status: 200 };
}

/** `target` is a path, or a path and a body to post. */
export function exchangeOf(target, content = {}, kind = 'data') {
  const [path, body] = [target].flat();
  const request = { url: SITE + path, ...(body !== undefined && { method: 'POST', body }) };
  return { kind, request, reply: replyOf(content, request.url) };
}

export const recordsFrom = (first, count) =>
  Array.from({ length: count }, (_, index) => ({
    id: 7000 + first + index,
    name: `青禾县第${first + index}批泵站改造工程招标公告`,
    at: '2026-01-04 10:00:00',
  }));
