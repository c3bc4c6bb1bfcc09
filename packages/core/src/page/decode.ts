import { decodeBuffer } from 'encoding-sniffer';
import type { Reply } from './reply.ts';

export function decodeReply({ bytes, contentType, encoding }: Reply): string {
  return decodeBuffer(bytes, {
    userEncoding: encoding,
    transportLayerEncodingLabel: /charset=["']?([\w-]+)/i.exec(contentType ?? '')?.[1],
    defaultEncoding: 'utf-8',
  });
}
