import { DAY_MS } from '../china-time.ts';

/** The index holds 31-bit hashes. Two things may share one, so what the index finds is always checked. */
export type Key = number;

/** The same word has another key in each of these. */
const SCOPES = { text: 1, buyer: 2, supplier: 3, subject: 5, agency: 6, standard: 7 } as const;
export type KeyScope = keyof typeof SCOPES;

const FACET_SEED = 4;

function mix(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x9e3779b1);
  return (product ^ (product >>> 15)) & 0x7fffffff;
}

function hashOf(text: string, seed: number): Key {
  let hash = mix(0x811c9dc5, seed);
  for (let index = 0; index < text.length; index++) hash = mix(hash, text.charCodeAt(index));
  return hash;
}

/** The hashes of a folded text's units, in stretches that no word can reach across. */
function stretchesOf(folded: string, scope: KeyScope): Key[][] {
  const seed = mix(0x811c9dc5, SCOPES[scope]);
  const stretches: Key[][] = [];
  let stretch: Key[] = [];
  let afterChinese = false;
  for (const piece of folded.split(' ')) {
    const chinese = /^\p{Script=Han}/u.test(piece);
    if (piece === '\n' || (chinese && afterChinese)) stretch = [];
    afterChinese = chinese;
    if (piece === '' || piece === '\n') continue;
    if (stretch.length === 0) stretches.push(stretch);
    if (chinese) for (let index = 0; index < piece.length; index++) stretch.push(mix(seed, piece.charCodeAt(index)));
    else stretch.push(hashOf(piece, SCOPES[scope]));
  }
  return stretches;
}

const GRAM = 3;
const STOCK_GRAM = 5;

/**
 * The characters of procurement's stock wording. A rare phrase of them may have only common triples, so runs of them
 * get longer keys. The stored keys depend on this list: a change to it must index every notice again.
 */
const STOCK_CHARACTERS =
  '招投标采购人项目公开告示中成交供应商文件的代理机构政府合同工程服务货物资格要求质证明书保金时间地点址方式法律规定' +
  '有限司业企单位名称编号预算价报响评审查结果信用息联系电子话提递截止前日期年月内容本次及或和与为在不得须具备参加活动' +
  '条符相关其他行进设施建管技术平台网上获取下载系统需准竞争性磋谈判询包段体授权委托表负责记录';
const STOCK_UNITS = new Set(stretchesOf(STOCK_CHARACTERS, 'text').flat());

// Multiplying first keeps "ab" apart from "ba".
const extend = (gram: Key, unit: Key): Key => mix(Math.imul(gram, 31), unit);

/** Where the longest gram that starts at a unit ends. */
function gramEnd(units: Key[], start: number, longest: number): number {
  let end = start;
  while (end < start + longest && STOCK_UNITS.has(units[end] ?? -1)) end++;
  return Math.min(Math.max(end, start + GRAM), units.length);
}

/** Adds a key for every one, two and three units in a row, and for longer runs of stock characters. */
export function addTextKeys(keys: Key[], folded: string, scope: KeyScope): void {
  for (const units of stretchesOf(folded, scope)) {
    for (let start = 0; start < units.length; start++) {
      let gram = 0;
      for (let at = start, end = gramEnd(units, start, STOCK_GRAM); at < end; at++) {
        gram = extend(gram, units[at] ?? 0);
        keys.push(gram);
      }
    }
  }
}

export function distinctInOrder(keys: Key[]): Int32Array {
  const sorted = new Int32Array(keys).sort();
  let count = 0;
  for (const key of sorted) if (count === 0 || key !== sorted[count - 1]) sorted[count++] = key;
  return sorted.slice(0, count);
}

/**
 * The keys that every text with this word has. The longest are enough, and they are the rarest. A notice that an
 * earlier release indexed has none longer than a triple.
 */
export function wordKeys(folded: string, scope: KeyScope, { onlyTriples = false } = {}): Key[] {
  return stretchesOf(folded, scope).flatMap((units) => {
    const ends = units.map((_, start) => gramEnd(units, start, onlyTriples ? GRAM : STOCK_GRAM));
    return ends.flatMap((end, start) => (end === ends[start - 1] ? [] : units.slice(start, end).reduce(extend, 0)));
  });
}

type Facet = 'type' | 'category' | 'region' | 'amount' | 'method' | 'evaluation' | 'says' | 'ends';

export const facetKey = (facet: Facet, value: string | number): Key => hashOf(`${facet}:${value}`, FACET_SEED);

/** Contracts are indexed by the year in which they end. */
export const endBand = (year: number): number => Math.min(Math.max(year, 2020), 2060);

export const PERIOD_MS = 30 * DAY_MS;
/** Below every site's key, which is its id, negated. It is that of a notice dated after it was seen. */
export const POSTDATED = -1_000_000_000;

/** A notice that is listed between these times has one of these keys. */
export function periodKeys(since: number, until = Infinity): Key[] {
  const periodOf = (time: number) => Math.floor(Math.max(time, 0) / PERIOD_MS);
  const [first, last] = [periodOf(since), periodOf(Math.min(until, Date.now() + 2 * DAY_MS))];
  return [POSTDATED, ...Array.from({ length: last - first + 1 }, (_, step) => POSTDATED - 1 - first - step)];
}

/** Amounts are indexed by band, and each band ends at twice its start. */
export const amountBand = (yuan: number): number =>
  Math.min(Math.max(Math.floor(Math.log2(Math.max(yuan, 1))), 10), 34);
