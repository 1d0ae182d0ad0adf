import type { Definition, RootContent } from 'mdast';
import { emptyStream } from './block-stream';
import { SlicedParser } from './sliced-parser';
import { allBlocks, parseBlocks, type Target } from './syntax-tree';
import { HEAVIEST, weightOf } from './weight';

const SLICE_LENGTH = 200;

export interface MarkdownDocument {
  /** A finished block is the same object from one reading to the next. */
  blocks: RootContent[];
  /** What reference links point at. Absent while there are none, and until the text is complete. */
  definitions?: Definition[];
  /** Present while there is more to do: read the same text again. It is the end of the text, which `blocks` lacks. */
  unread?: string;
}

export type DocumentReader = (text: string, isStreaming: boolean) => MarkdownDocument;

/** Returns a function that parses a text, doing only the new work when it extends the text of the call before. */
export function createDocumentReader(sliceLength: number = SLICE_LENGTH): DocumentReader {
  let parser = new SlicedParser(sliceLength);
  let read = '';
  let revise: (() => MarkdownDocument) | undefined;

  return (text, isStreaming) => {
    if (!text.startsWith(read)) [parser, read] = [new SlicedParser(sliceLength), ''];
    if (revise && text === read && !isStreaming) return revise();
    revise = undefined;
    if (!isStreaming && read === '' && isLight(text)) return readWhole(text);

    // A carriage return at the very end may be the first half of a line ending.
    const readable = isStreaming && text.endsWith('\r') ? text.slice(0, -1) : text;
    parser.add(withLineFeeds(readable.slice(read.length)));
    read = readable;
    const blocks = parser.step(isStreaming);
    if (parser.unread) return { blocks, unread: parser.unread };
    if (isStreaming || targetsIn(blocks).length === 0) return { blocks };

    // A definition changes the meaning of text anywhere, even in blocks that were finished before it came.
    if (isLight(text)) return readWhole(text);
    revise = startRevision(text, blocks, sliceLength);
    return { blocks, unread: '' };
  };
}

/** Reads the text again, now that its definitions are known. The draft stands in for what is yet to be read. */
function startRevision(text: string, draft: RootContent[], sliceLength: number): () => MarkdownDocument {
  const parser = new SlicedParser(sliceLength, targetsIn(draft));
  const definitions = definitionsIn(draft);
  parser.add(withLineFeeds(text));
  return () => {
    const blocks = parser.step(false);
    if (!parser.unread) return { blocks, definitions };
    const revised = blocks.slice(0, -2);
    return { blocks: [...revised, ...draft.slice(revised.length)], definitions, unread: '' };
  };
}

function isLight(text: string): boolean {
  return text.length < HEAVIEST && weightOf(sourceOf(text)) <= HEAVIEST;
}

function readWhole(text: string): MarkdownDocument {
  const blocks = parseBlocks(sourceOf(text));
  return { blocks, definitions: definitionsIn(blocks) };
}

function targetsIn(blocks: RootContent[]): Target[] {
  return allBlocks(blocks).filter((block) => block.type === 'definition' || block.type === 'footnoteDefinition');
}

function definitionsIn(blocks: RootContent[]): Definition[] | undefined {
  const definitions = allBlocks(blocks).filter((block) => block.type === 'definition');
  return definitions.length > 0 ? definitions : undefined;
}

function sourceOf(text: string): string {
  return emptyStream.tail + withLineFeeds(text);
}

function withLineFeeds(text: string): string {
  return text.replaceAll(/\r\n?/g, '\n');
}
