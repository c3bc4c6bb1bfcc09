import { Element, isTag, isText, Text, type AnyNode, type ChildNode, type Document, type ParentNode } from 'domhandler';
import { html } from 'parse5';
import { adapter } from 'parse5-htmlparser2-tree-adapter';

/** Keeps recursive walks within the call stack. Real pages stay under 100. */
const MAX_DEPTH = 1000;
/** The structure miner does not recurse, so parsing goes on to this depth for a long list of unclosed rows. */
const MAX_PARSED_DEPTH = 5000;
/** A browser opens unclosed formatting again in each paragraph, so a small page can ask for any number. */
const MAX_ELEMENTS = 2_000_000;
/** For each misplaced tag the parser searches the open elements, or the siblings of what it moves. */
const MAX_STEPS = 100_000_000;
const SIBLINGS_A_STEP = 20;
/** A browser adds these by itself, so they count for no depth. */
const isImplied = (name: string) => name === 'html' || name === 'body' || name === 'tbody';

/** The parser spells each name anew. One shared string compares at once, in every later walk of the tree. */
const KNOWN_NAMES = new Map<string, string>(Object.values(html.TAG_NAMES).map((name) => [name, name]));

const hasRows = (table: AnyNode) =>
  isTag(table) && table.children.slice(0, 20).some((child) => isTag(child) && /^t(?:head|body)$/.test(child.name));

/** Most elements have one child, and a push on an empty array would make room for seventeen. */
export function appendChild(parent: ParentNode, child: ChildNode): void {
  const last = parent.children.at(-1);
  child.parent = parent;
  if (!last) return void (parent.children = [child]);
  last.next = child;
  child.prev = last;
  parent.children.push(child);
}

function insertText(parent: ParentNode, text: string): void {
  const last = parent.children.at(-1);
  if (last && isText(last)) last.data += text;
  else appendChild(parent, new Text(text));
}

export class PastLimit extends Error {}

/** Builds cheerio's usual nodes under `root`. It tells of each limit that is passed, and throws PastLimit to stop. */
export function treeBuilder(root: Document, tell: (excess: string) => void): typeof adapter {
  let [depth, elements, steps] = [0, 0, 0];
  function stop(excess: string): never {
    tell(excess);
    throw new PastLimit(excess);
  }
  function spend(cost: number): void {
    steps += cost;
    if (steps > MAX_STEPS) stop('it has too many misplaced tags to repair');
  }
  return {
    ...adapter,
    createDocument: () => root,
    appendChild,
    insertText,
    // Without the attributes' namespaces, which nothing reads, an element takes a third of the memory.
    createElement(name, namespace, attributes) {
      if (++elements > MAX_ELEMENTS) stop(`it has over ${MAX_ELEMENTS} elements; split the file`);
      const element = new Element(KNOWN_NAMES.get(name) ?? name, {});
      element.namespace = namespace;
      for (const attribute of attributes) element.attribs[attribute.name] = attribute.value;
      return element;
    },
    adoptAttributes({ attribs }, attributes) {
      for (const { name, value } of attributes) attribs[name] ??= value;
    },
    onItemPush({ name }) {
      if (!isImplied(name) && ++depth > MAX_DEPTH)
        (depth > MAX_PARSED_DEPTH ? stop : tell)(`elements are nested past the limit of ${MAX_DEPTH}`);
    },
    onItemPop({ name }) {
      if (!isImplied(name)) depth--;
    },
    getNamespaceURI(element) {
      spend(1);
      return adapter.getNamespaceURI(element);
    },
    // A browser moves what stands between a table's rows above the table. If the table is never closed, that would put
    // the page's footer above its text, so what follows a row goes below.
    insertBefore(parent, node, table) {
      spend(parent.children.length / SIBLINGS_A_STEP);
      if (hasRows(table)) appendChild(parent, node);
      else adapter.insertBefore(parent, node, table);
    },
    insertTextBefore(parent, text, table) {
      spend(parent.children.length / SIBLINGS_A_STEP);
      if (hasRows(table)) insertText(parent, text);
      else adapter.insertTextBefore(parent, text, table);
    },
    // Only the places of start tags are kept.
    getNodeSourceCodeLocation: () => undefined,
    setNodeSourceCodeLocation(node, location) {
      if (location?.startTag) adapter.setNodeSourceCodeLocation(node, location);
    },
    detachNode(node) {
      spend((node.parent?.children.length ?? 0) / SIBLINGS_A_STEP);
      adapter.detachNode(node);
    },
  };
}
