/** A tag's or an attribute's name, and how an element of that name nests. */
export interface Name {
  /** In lower case. */
  text: string;
  /** It has no contents and no end tag. */
  isVoid: boolean;
  /** The open elements that its start tag ends. */
  ends: readonly string[];
  /** True if it leads into SVG or MathML, where `/>` ends an element; false if it leads back to HTML. */
  isForeign: boolean | undefined;
}

const list = (names: string) => names.split(' ');

const VOID = list(
  'area base basefont br col command embed frame hr img input isindex keygen link meta param source track wbr',
);
const FOREIGN = list('math svg');
const NATIVE_AGAIN = list('annotation-xml desc foreignobject mi mn mo ms mtext title');
const BLOCKS =
  'address article aside blockquote details div dl fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr ' +
  'main nav ol p pre section table ul';
/** Start tags, and what they end. */
const ENDINGS = {
  [BLOCKS]: 'p',
  li: 'li',
  'dd dt': 'dd dt',
  'rp rt': 'rp rt',
  body: 'head link script',
  'tbody tfoot': 'tbody thead',
  tr: 'td th tr',
  td: 'td th thead',
  th: 'th',
  option: 'option',
  optgroup: 'optgroup option',
  'button datalist input output select textarea': 'button datalist input optgroup option select textarea',
};

/** As a property's name, a string is hashed once, compares by identity, and does not keep its page in memory. */
const interned = (text: string) => Object.keys({ [text]: true })[0]!;

const ENDS = new Map(
  Object.entries(ENDINGS).flatMap(([starts, ended]) => list(starts).map((start) => [start, list(ended).map(interned)])),
);

function describe(spelling: string): Name {
  const text = interned(spelling.toLowerCase());
  const isForeign = FOREIGN.includes(text) || (NATIVE_AGAIN.includes(text) ? false : undefined);
  return { text, isVoid: VOID.includes(text), ends: ENDS.get(text) ?? [], isForeign };
}

function isSpelt(html: string, start: number, end: number, spelling: string): boolean {
  if (spelling.length !== end - start) return false;
  for (let index = start; index < end; index++)
    if (html.charCodeAt(index) !== spelling.charCodeAt(index - start)) return false;
  return true;
}

const SLOTS = 1024;
const LONGEST_REMEMBERED = 24;
const remembered = Array.from({ length: SLOTS }, () => ({ spelling: '', name: describe('') }));

/** Names are remembered: in a Chinese page, cutting each out and putting it in lower case costs as much as finding it. */
export function nameAt(html: string, start: number, end: number): Name {
  if (end - start > LONGEST_REMEMBERED) return describe(html.slice(start, end));
  let hash = 0;
  for (let index = start; index < end; index++) hash = (hash * 31 + html.charCodeAt(index)) & (SLOTS - 1);
  const slot = remembered[hash]!;
  if (!isSpelt(html, start, end, slot.spelling)) {
    slot.spelling = interned(html.slice(start, end));
    slot.name = describe(slot.spelling);
  }
  return slot.name;
}
