import type { Code, Definition, FootnoteDefinition, Nodes, Parent, RootContent } from 'mdast';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified, type Data } from 'unified';

/** What reference links and footnote marks point at. */
export type Target = Definition | FootnoteDefinition;

type Extension = NonNullable<Data['micromarkExtensions']>[number];

const CONTAINERS = new Set(['blockquote', 'list', 'listItem', 'footnoteDefinition']);
/** Ten lists, each with its item. Anything deeper has no room left on its line, and could overflow the stack. */
const DEEPEST = 20;

const parser = createParser([]);

/** `targets` are defined outside `source`. */
export function parseBlocks(source: string, targets?: Target[]): RootContent[] {
  const code = readOpenCode(source);
  if (code) return [code];
  const { children } = (targets ? createParser([declare(targets)]) : parser).parse(source);
  return limitDepth(children, source, DEEPEST);
}

export function startOf(node: Nodes): number {
  return node.position?.start.offset ?? 0;
}

export function endOf(node: Nodes): number {
  return node.position?.end.offset ?? 0;
}

export function isContainer(block: RootContent | undefined): block is RootContent & Parent {
  return block !== undefined && CONTAINERS.has(block.type);
}

export function isFenced(block: RootContent, source: string): boolean {
  return block.type === 'code' && /[`~]/.test(source.charAt(startOf(block)));
}

/** These blocks and all the blocks inside them, in the order of the text. */
export function allBlocks(blocks: RootContent[]): RootContent[] {
  return blocks.flatMap((block) => (isContainer(block) ? [block, ...allBlocks(block.children)] : [block]));
}

/** The commonest tail of all needs no parser: nothing but a code block that has not ended. */
function readOpenCode(source: string): Code | undefined {
  const [, lang, code] = /^\n```(\w*)\n(.*)$/s.exec(source) ?? [];
  if (code === undefined || code.includes('```') || code.includes('\0')) return undefined;
  const start = { line: 2, column: 1, offset: 1 };
  const end = {
    line: source.split('\n').length,
    column: source.length - source.lastIndexOf('\n'),
    offset: source.length,
  };
  return { type: 'code', lang: lang || null, meta: null, value: code.replace(/\n$/, ''), position: { start, end } };
}

function createParser(micromarkExtensions: Extension[]) {
  // A single tilde means "about" far more often than it means struck through.
  return unified().data({ micromarkExtensions }).use(remarkParse).use(remarkGfm, { singleTilde: false }).freeze();
}

/** The parser takes `[label]` for a reference only if it has seen the label. This shows it some, and matches nothing. */
function declare(targets: Target[]): Extension {
  const labelsOf = (type: Target['type']) =>
    targets.filter((target) => target.type === type).map(({ identifier }) => identifier.toUpperCase());
  const labels = { defined: labelsOf('definition'), gfmFootnotes: labelsOf('footnoteDefinition') };
  return {
    document: {
      null: {
        tokenize(_effects, _ok, nok) {
          Object.assign(this.parser, labels);
          return nok;
        },
      },
    },
  };
}

function limitDepth(blocks: RootContent[], source: string, depth: number): RootContent[] {
  return blocks.map((block) => {
    if (!isContainer(block)) return block;
    if (depth <= 0 && block.type !== 'listItem') {
      return { type: 'html', value: source.slice(startOf(block), endOf(block)), position: block.position };
    }
    return Object.assign(block, { children: limitDepth(block.children, source, depth - 1) });
  });
}
