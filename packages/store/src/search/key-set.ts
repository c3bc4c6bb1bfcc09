import type { Key } from './keys.ts';

const INTEGER_OID = 23;
const WORD = 4;
const DIGIT_BITS = 8;
const DIGIT_MASK = 2 ** DIGIT_BITS - 1;

/** One pass of a radix sort. Comparing a notice's thousands of keys would take several times as long. */
function sortByDigit(from: Int32Array, to: Int32Array, shift: number): void {
  const starts = new Int32Array(DIGIT_MASK + 2);
  for (let index = 0; index < from.length; index++) starts[((from[index]! >> shift) & DIGIT_MASK) + 1]!++;
  for (let digit = 1; digit <= DIGIT_MASK; digit++) starts[digit]! += starts[digit - 1]!;
  for (let index = 0; index < from.length; index++) to[starts[(from[index]! >> shift) & DIGIT_MASK]!++] = from[index]!;
}

/** The distinct keys of one notice. Keys are hashes already, so a plain table holds them far faster than a `Set`. */
export class KeySet {
  /** Each key is inverted, which leaves 0 for an empty slot. */
  private readonly slots: Int32Array;
  private readonly keys: Int32Array;
  private size = 0;

  /** `most` is how many keys it may be given. */
  constructor(most: number) {
    this.slots = new Int32Array(2 ** Math.ceil(Math.log2(1.5 * most + 1)));
    this.keys = new Int32Array(most);
  }

  add(key: Key): void {
    const { slots } = this;
    const mask = slots.length - 1;
    let slot = key & mask;
    for (; slots[slot] !== 0; slot = (slot + 1) & mask) if (slots[slot] === ~key) return;
    slots[slot] = ~key;
    this.keys[this.size++] = key;
  }

  /**
   * The keys as an `integer[]` in Postgres's binary format, which neither side has to spell or parse.
   * They are in order, because the index sorts each row's keys and that costs it little when they are sorted already.
   */
  pack(): Uint8Array {
    const { size } = this;
    const keys = this.keys.subarray(0, size);
    const spare = new Int32Array(size);
    for (let shift = 0; shift < 32; shift += 2 * DIGIT_BITS) {
      sortByDigit(keys, spare, shift);
      sortByDigit(spare, keys, shift + DIGIT_BITS);
    }
    // Dimensions, whether any element is null, the elements' type, their count and the first subscript.
    const header = [1, 0, INTEGER_OID, size, 1];
    const packed = new DataView(new ArrayBuffer(WORD * (header.length + 2 * size)));
    for (const [index, word] of header.entries()) packed.setInt32(WORD * index, word);
    for (let index = 0, at = WORD * header.length; index < size; index++, at += 2 * WORD) {
      packed.setInt32(at, WORD);
      packed.setInt32(at + WORD, keys[index]!);
    }
    return new Uint8Array(packed.buffer);
  }
}
