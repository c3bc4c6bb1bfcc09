import { Document, hasChildren, isTag, isText, type AnyNode, type Element } from 'domhandler';
import { parseFragment } from 'parse5';
import { InputError } from '../errors.ts';
import { treeBuilder, PastLimit } from './builder.ts';
import { prepareMarkup } from './prepare.ts';
import { RunParser } from './runs.ts';

/** A page as a browser builds it. */
export interface PageTree {
  /** The markup that was parsed. */
  html: string;
  root: Document;
  /** Whether each element knows the place of its start tag in `html`. Wrappers need that, and it doubles the cost of parsing. */
  located: boolean;
  /** The first limit that the page passes. The tree may then hold only its start. */
  excess?: string;
}

/** Elements whose content a browser never shows as text of the page. */
export const UNSHOWN_TAGS = new Set('script style title noscript iframe noframes noembed svg'.split(' '));

export function parsePage(source: string, { located = false } = {}): PageTree {
  const { html, isFragment, excess } = prepareMarkup(source);
  const tree: PageTree = { html, root: new Document([]), located, excess };
  const treeAdapter = treeBuilder(tree.root, (passed) => (tree.excess ??= passed));
  const options = { treeAdapter, sourceCodeLocationInfo: located };
  try {
    // This is cheerio's parser and tree. Its `load` would add a class for each page, which keeps the tree until a full collection.
    tree.root = isFragment ? parseFragment(html, options) : RunParser.parse(html, options);
  } catch (error) {
    if (!(error instanceof PastLimit)) throw error;
  }
  return tree;
}

/** For a reader that needs all of a page. Throws an InputError for one that is past a limit. */
export function wholeRoot({ root, excess }: PageTree): Document {
  if (excess) throw new InputError(excess);
  return root;
}

export function textIn(node: AnyNode): string {
  if (isText(node)) return node.data;
  return hasChildren(node) ? node.children.map(textIn).join('') : '';
}

/** The elements inside a node, in document order. */
export function descendantsOf(node: AnyNode, found: Element[] = []): Element[] {
  for (const child of 'children' in node ? node.children : []) {
    if (isText(child)) continue;
    if (isTag(child)) found.push(child);
    descendantsOf(child, found);
  }
  return found;
}
