import type { Key } from './keys.ts';

const INTEGER_OID = 23;
const WORD = 4;

const DIGIT_BITS = 11;
const DIGIT_MASK = 2 ** DIGIT_BITS - 1;

/** A radix sort. Comparing a notice's thousands of keys would take several times as long. */
function sortKeys(keys: Key[]): Int32Array {
  let [from, to] = [new Int32Array(keys), new Int32Array(keys.length)];
  for (let shift = 0; shift < 31; shift += DIGIT_BITS) {
    const starts = new Int32Array(DIGIT_MASK + 2);
    for (let index = 0; index < from.length; index++) starts[((from[index]! >> shift) & DIGIT_MASK) + 1]!++;
    for (let digit = 1; digit <= DIGIT_MASK; digit++) starts[digit]! += starts[digit - 1]!;
    for (let index = 0; index < from.length; index++)
      to[starts[(from[index]! >> shift) & DIGIT_MASK]!++] = from[index]!;
    [from, to] = [to, from];
  }
  return from;
}

/**
 * The distinct keys as an `integer[]` in Postgres's binary format, which neither side has to spell or parse.
 * They are in order, because the index sorts each row's keys and that costs it little when they are sorted already.
 */
export function packKeys(keys: Key[]): Uint8Array {
  const sorted = sortKeys(keys);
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
