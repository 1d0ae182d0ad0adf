import type { Nodes, RootContent } from 'mdast';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified } from 'unified';

// A single tilde means "about" far more often than it means struck through.
const parser = unified().use(remarkParse).use(remarkGfm, { singleTilde: false }).freeze();

const CONTAINERS = new Set(['blockquote', 'list', 'listItem', 'footnoteDefinition']);

export function parseBlocks(source: string): RootContent[] {
  return parser.parse(source).children;
}

export function startOf(node: Nodes): number {
  return node.position?.start.offset ?? 0;
}

/** These blocks and all the blocks inside them, in the order of the text. */
export function allBlocks(blocks: RootContent[]): RootContent[] {
  return blocks.flatMap((block) =>
    CONTAINERS.has(block.type) && 'children' in block ? [block, ...allBlocks(block.children)] : [block],
  );
}
