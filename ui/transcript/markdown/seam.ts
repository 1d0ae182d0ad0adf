import type { RootContent } from 'mdast';
import { finalBlocks, type BlockStream } from './block-stream';
import { endOf, isContainer, isFenced, parseBlocks, startOf } from './syntax-tree';
import { HEAVIEST, weightOf } from './weight';

/**
 * Where a block that is too heavy to parse whole was cut. The text after the seam is parsed on its own, behind a few
 * lines that reopen the lists, quotes and code around it. Those stay whole; only a paragraph becomes two.
 */
export interface Seam {
  before: RootContent[];
  /** How many containers were reopened. */
  depth: number;
  isInCode: boolean;
}

interface Cut {
  /** The source before the seam. */
  head: string;
  /** Where in the tail the rest starts. */
  at: number;
  /** The lines that reopen the last block of `head`, if it goes on. */
  opening?: string;
  isInCode?: boolean;
}

/** Holds a container open, and lets any block follow. `join` drops it. */
const EMPTY_HEADING = '#';
/** Starts a paragraph, whatever follows it. */
const SPACE = '&#32;';
/** Keeps the blanks on either side of a seam in code. `join` drops it. */
const PLUG = 'x';

/** Cuts the stream's tail if it is too heavy. The seam holds only this stream's blocks. */
export function cutIfHeavy(stream: BlockStream): { seam: Seam; stream: BlockStream } | undefined {
  const cut = weightOf(stream.tail) > HEAVIEST ? chooseCut(stream.tail) : undefined;
  if (!cut) return undefined;
  const { head, at, opening = '', isInCode = false } = cut;
  const containers = lastPath(parseBlocks(head)).filter(isContainer);
  const reopening = containers
    .filter(({ type }) => type !== 'list')
    .map((container) => `\n${indentOf(container, head)}${markerOf(container, head)}${EMPTY_HEADING}`)
    .join('')
    .concat(opening);
  const lifted = Object.entries(stream.lifted)
    .filter(([start]) => Number(start) > at)
    .map(([start, part]) => [Number(start) - at + reopening.length, part]);
  return {
    seam: { before: finalBlocks({ ...stream, tail: head }), depth: containers.length, isInCode },
    stream: {
      settled: [],
      tail: reopening + stream.tail.slice(at),
      lifted: Object.fromEntries(lifted),
      targets: stream.targets,
    },
  };
}

/** The blocks on both sides of a seam, as one document. */
export function join({ before, depth, isInCode }: Seam, after: RootContent[]): RootContent[] {
  const last = before.at(-1);
  const [first, ...rest] = after;
  if (depth > 0 && isContainer(last) && isContainer(first) && first.type === last.type) {
    const added = first.type === 'list' ? first.children : first.children.slice(1);
    const children = join({ before: last.children, depth: depth - 1, isInCode }, added);
    return [...before.slice(0, -1), { ...last, children } as RootContent, ...rest];
  }
  if (isInCode && last?.type === 'code' && first?.type === 'code') {
    const value = last.value.slice(0, -PLUG.length) + first.value.slice(PLUG.length);
    return [...before.slice(0, -1), { ...last, value }, ...rest];
  }
  return [...before, ...after];
}

/** Between two blocks if that will do, else between two lines, else between two words. */
function chooseCut(tail: string): Cut | undefined {
  const lastBreak = tail.lastIndexOf('\n');
  const isInLine = weightOf(tail.slice(lastBreak)) > HEAVIEST / 2;
  const at = isInLine ? lastGap(tail) : lastBreak;
  const head = tail.slice(0, at);
  const path = lastPath(parseBlocks(head));
  const block = path.at(-1);
  if (!block) return { head, at };
  // A table's tail is its heading and two rows, and a row cannot be cut.
  if (block.type === 'table' && weightOf(tail) <= 2 * HEAVIEST) return undefined;

  const blockLine = head.lastIndexOf('\n', startOf(block));
  if (!isInLine && weightOf(head.slice(blockLine)) < HEAVIEST / 4) {
    const afterBlankLine = head.endsWith('\n', blockLine) ? 1 : 0;
    return { head: head.slice(0, blockLine), at: blockLine - afterBlankLine };
  }

  const fence = openFenceOf(block, head);
  if (fence) {
    const indent = indentOf(block, head);
    const plugged = head + (head.endsWith('\n') ? indent : '') + PLUG;
    return { head: plugged, at, opening: `\n${indent}${fence}\n${indent}${PLUG}`, isInCode: true };
  }
  if (head.endsWith('\n')) return { head, at: at - 1 };
  if (!isInLine && block.type !== 'paragraph') return { head, at };
  const parent = path.findLast(isContainer);
  return { head, at, opening: `\n${parent ? blank(indentOf(parent, head) + markerOf(parent, head)) : ''}${SPACE}` };
}

/** After the last sentence or word near the end, or else before the last character. */
function lastGap(text: string): number {
  const start = text.length - 200;
  const near = text.slice(start);
  const gap = [/.*[.!?](?= )/s, /.*\S(?= )/s, /.*(?=[^\uDC00-\uDFFF])/s].map((end) => end.exec(near)).find(Boolean);
  return start + (gap?.[0].length ?? 0);
}

/** The last block, its last block, and so on. */
function lastPath(blocks: RootContent[]): RootContent[] {
  const last = blocks.at(-1);
  if (!last) return [];
  return isContainer(last) ? [last, ...lastPath(last.children)] : [last];
}

function openFenceOf(block: RootContent, source: string): string | undefined {
  const code = isFenced(block, source) ? source.slice(startOf(block), endOf(block)) : '';
  const fence = /^(?:`+|~+)/.exec(code)?.[0];
  if (!fence || weightOf(fence) > HEAVIEST / 4) return undefined;
  return new RegExp(String.raw`\n[ \t>]*${fence}+[ \t]*$`).test(code) ? undefined : fence;
}

/** What a later line needs in front of it to stand where this block starts. */
function indentOf(block: RootContent, source: string): string {
  return blank(source.slice(source.lastIndexOf('\n', startOf(block)) + 1, startOf(block)));
}

function markerOf(container: RootContent, source: string): string {
  const [, marker, spaces] = /^(>|\S*)( {1,4}(?! ))?/.exec(source.slice(startOf(container))) ?? [];
  return `${marker}${spaces ?? ' '}`;
}

function blank(prefix: string): string {
  return prefix.replaceAll(/[^>\t]/g, ' ');
}
