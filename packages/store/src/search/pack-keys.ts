import type { Key } from './keys.ts';

const INTEGER_OID = 23;
const WORD = 4;

/**
 * The distinct keys as an `integer[]` in Postgres's binary format, which neither side has to spell or parse.
 * They are in order, because the index sorts each row's keys and that costs it little when they are sorted already.
 */
export function packKeys(keys: Key[]): Uint8Array {
  const sorted = new Int32Array(keys).sort();
  let count = 0;
  for (let index = 0; index < sorted.length; index++) {
    if (index === 0 || sorted[index] !== sorted[count - 1]) sorted[count++] = sorted[index]!;
  }
  // Dimensions, whether any element is null, the elements' type, their count and the first subscript.
  const header = [1, 0, INTEGER_OID, count, 1];
  const packed = new DataView(new ArrayBuffer(WORD * (header.length + 2 * count)));
  for (const [index, word] of header.entries()) packed.setInt32(WORD * index, word);
  for (let index = 0, at = WORD * header.length; index < count; index++, at += 2 * WORD) {
    packed.setInt32(at, WORD);
    packed.setInt32(at + WORD, sorted[index]!);
  }
  return new Uint8Array(packed.buffer);
}
