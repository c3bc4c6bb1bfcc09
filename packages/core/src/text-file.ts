import { isAscii, isUtf8 } from 'node:buffer';
import { getEncoding } from 'encoding-sniffer';
import { InputError } from './errors.ts';

const BYTE_ORDER_MARK_BYTES = 3;

/** The text, or undefined if the bytes are not all of this encoding. */
export function decodeStrictly(bytes: Uint8Array, encoding: string): string | undefined {
  try {
    // Browsers read GBK as its superset, and Node does not.
    return new TextDecoder(encoding === 'GBK' ? 'gb18030' : encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** A file that a person wrote: UTF-8, or UTF-16 with its byte order mark. `name` names it in a message. */
export function decodeTextFile(bytes: Uint8Array, name: string): string {
  // No further than the mark, since a wrapper or an example may quote a page's <meta charset>.
  const encoding = getEncoding(bytes, { defaultEncoding: 'utf-8', maxBytes: BYTE_ORDER_MARK_BYTES });
  const text = decodeStrictly(bytes, encoding);
  if (text !== undefined && !text.includes('\0')) return text;
  throw new InputError(`${name}: it is not UTF-8 text; it may be GBK (ANSI in Notepad) or UTF-16. Save it as UTF-8.`);
}

/** The same for XML, which may declare another encoding. */
export function decodeXmlFile(bytes: Buffer, name: string): string {
  const declaration = bytes.subarray(0, bytes.indexOf('>') + 1);
  const encoding = getEncoding(declaration, { defaultEncoding: 'utf-8' });
  if (encoding.startsWith('UTF-')) return decodeTextFile(bytes, name);
  const text = isSavedAsUtf8(bytes) ? undefined : decodeStrictly(bytes, encoding);
  if (text !== undefined) return text;
  throw new InputError(`${name}: it declares ${encoding}, but is not saved so. Save it as UTF-8, and declare that.`);
}

/** The same for a table saved as text, which Excel on Chinese Windows writes in GBK, with no mark. */
export function decodeSheetFile(bytes: Buffer): string {
  // Line by line, since a file may have been pasted together from several.
  const isUtf8Line = (line: string) => !line.includes('\uFFFD') && /\p{Script=Han}{3}/u.test(line);
  const hasUtf8 = bytes.toString().split('\n').some(isUtf8Line);
  const defaultEncoding = hasUtf8 || isUtf8(bytes) ? 'utf-8' : 'gb18030';
  const text = decodeStrictly(bytes, getEncoding(bytes, { defaultEncoding, maxBytes: BYTE_ORDER_MARK_BYTES }));
  if (text !== undefined) return text;
  throw new InputError(
    'its text is not all UTF-8, nor all GBK; it may be cut short, or pasted together from files of both kinds',
  );
}

/** UTF-8 often passes for GBK, as other letters. The reverse hardly ever happens. */
export const isSavedAsUtf8 = (bytes: Uint8Array): boolean => !isAscii(bytes) && isUtf8(bytes);
