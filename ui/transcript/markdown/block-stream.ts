import type { List, RootContent, TableRow } from 'mdast';
import remend, { type RemendOptions } from 'remend';
import { allBlocks, isFenced, parseBlocks, startOf, type Target } from './syntax-tree';

/**
 * Markdown that is still growing. Whatever no later text can change is taken out of the source and kept parsed,
 * so that each addition parses only a few lines. The parser alone decides where blocks begin and end.
 */
export interface BlockStream {
  settled: RootContent[];
  /** The source after `settled`, less what `list` and `lifted` hold. It starts with a line break. */
  tail: string;
  /** The finished items of the list that the tail's first block continues. */
  list?: List;
  /** The finished lines of code blocks and rows of tables, by where their block starts in the tail. */
  lifted: Record<number, string | TableRow[]>;
  /** Those of the whole text, if they are known. */
  targets?: Target[];
}

export const emptyStream: BlockStream = { settled: [], tail: '\n', lifted: {} };

const MENDING: RemendOptions = {
  linkMode: 'text-only',
  htmlTags: false,
  katex: false,
  comparisonOperators: false,
  singleTilde: false,
};

/** A last line of nothing but markers, which would flash as one thing before it turns into another. */
const UNDECIDED_LINE = /(?<=\n)[ \t`~\-=*_#>|:+]+$/;

/** `text` must have `\n` line endings. */
export function append(stream: BlockStream, text: string): BlockStream {
  const grown = { ...stream, tail: stream.tail + text };
  return text.includes('\n') ? settle(grown) : grown;
}

/** The blocks so far, with unfinished emphasis, code spans and links closed. */
export function previewBlocks(stream: BlockStream): RootContent[] {
  const source = stream.tail.replace(UNDECIDED_LINE, '');
  const blocks = parseBlocks(source, stream.targets);
  const mended = mend(source, blocks);
  return [...stream.settled, ...restore(stream, mended === source ? blocks : parseBlocks(mended, stream.targets))];
}

export function finalBlocks(stream: BlockStream): RootContent[] {
  return [...stream.settled, ...restore(stream, parseBlocks(stream.tail, stream.targets))];
}

function mend(source: string, blocks: RootContent[]): string {
  const last = allBlocks(blocks).at(-1);
  if (source.endsWith('\n') || !last || !['paragraph', 'heading', 'table'].includes(last.type)) return source;
  return source.slice(0, startOf(last)) + remend(source.slice(startOf(last)), MENDING);
}

/** Puts what was taken out of the tail back into its freshly parsed blocks. */
function restore({ list, lifted }: BlockStream, blocks: RootContent[]): RootContent[] {
  for (const block of allBlocks(blocks)) {
    const part = lifted[startOf(block)];
    if (block.type === 'code' && typeof part === 'string') block.value = part + block.value;
    if (block.type === 'table' && Array.isArray(part)) block.children = block.children.toSpliced(1, 0, ...part);
  }
  const [first, ...rest] = blocks;
  if (!list || first?.type !== 'list') return list ? [list, ...blocks] : blocks;
  return [{ ...list, children: [...list.children, ...first.children] }, ...rest];
}

/** Looks at whole lines only: half a line can still turn out to belong to the block before it. */
function settle(stream: BlockStream): BlockStream {
  const blocks = parseBlocks(stream.tail.slice(0, stream.tail.lastIndexOf('\n') + 1), stream.targets);
  const rest = settleItems(stream, blocks) ?? settleBlocks(stream, blocks);
  return rest ? settle(rest) : liftFinishedLines(stream, allBlocks(blocks).at(-1));
}

function settleItems(stream: BlockStream, blocks: RootContent[]): BlockStream | undefined {
  const last = blocks.at(-1);
  const lastItem = last?.type === 'list' && last.children.length > 1 ? last.children.at(-1) : undefined;
  if (!lastItem) return undefined;
  const restored = restore(stream, blocks);
  const list = restored.pop() as List;
  return {
    targets: stream.targets,
    settled: [...stream.settled, ...restored],
    list: { ...list, children: list.children.slice(0, -1) },
    tail: fromLineOf(lastItem, stream.tail),
    lifted: {},
  };
}

function settleBlocks(stream: BlockStream, blocks: RootContent[]): BlockStream | undefined {
  const count = blocks.findLastIndex((block, index) => standsAlone(block, blocks[index - 1], stream.tail));
  const next = blocks[count];
  if (!next) return undefined;
  const settled = [...stream.settled, ...restore(stream, blocks.slice(0, count))];
  return { targets: stream.targets, settled, tail: fromLineOf(next, stream.tail), lifted: {} };
}

/** Whether a block reads the same without the one before it. */
function standsAlone(block: RootContent, previous: RootContent | undefined, source: string): boolean {
  if (!previous || (previous.type === 'code' && !isFenced(previous, source))) return false;
  const isAfterBlankLine = (block.position?.start.line ?? 0) > (previous.position?.end.line ?? 0) + 1;
  return isAfterBlankLine || previous.type === 'heading' || isFenced(previous, source) || isFenced(block, source);
}

function fromLineOf(block: RootContent, source: string): string {
  return source.slice(source.lastIndexOf('\n', startOf(block)));
}

/** Takes all but the last line of code, or the last row, out of the tail. The opening lines stay, for the parser. */
function liftFinishedLines(stream: BlockStream, block?: RootContent): BlockStream {
  if (!block) return stream;
  const start = startOf(block);
  const earlier = stream.lifted[start];
  const lift = (part: string | TableRow[], openingLines: number, count: number): BlockStream => {
    const lines = stream.tail.slice(start).split('\n').toSpliced(openingLines, count);
    return {
      ...stream,
      tail: stream.tail.slice(0, start) + lines.join('\n'),
      lifted: { ...stream.lifted, [start]: part },
    };
  };

  if (block.type === 'table') {
    const rows = block.children.slice(1, -1);
    return lift([...(Array.isArray(earlier) ? earlier : []), ...rows], 2, rows.length);
  }
  if (block.type === 'code' && isFenced(block, stream.tail)) {
    // Blank lines at the end stay too: the end of a list item can still take them back.
    const finished = block.value.slice(0, block.value.trimEnd().lastIndexOf('\n') + 1);
    return lift((typeof earlier === 'string' ? earlier : '') + finished, 1, finished.split('\n').length - 1);
  }
  return stream;
}
