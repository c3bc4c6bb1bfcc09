import { getEncoding } from 'encoding-sniffer';
import iconv from 'iconv-lite';
import { onceEach } from '../collections.ts';
import type { Reply } from './reply.ts';

/** The Encoding Standard's name for the encoding that a reply is read in. */
export const encodingOf = onceEach(({ bytes, contentType, encoding }: Reply): string =>
  getEncoding(bytes, {
    userEncoding: encoding,
    transportLayerEncodingLabel: /charset=["']?([\w-]+)/i.exec(contentType ?? '')?.[1],
    defaultEncoding: 'utf-8',
  }),
);

export function decodeReply(reply: Reply): string {
  const encoding = encodingOf(reply);
  // The standard reads GBK, and so GB2312, as their superset.
  return iconv.decode(reply.bytes, encoding === 'GBK' ? 'gb18030' : encoding);
}
