import type { Definition, RootContent } from 'mdast';
import { append, emptyStream, finalBlocks, previewBlocks } from './block-stream';
import { allBlocks, parseBlocks } from './syntax-tree';

export interface MarkdownDocument {
  /** A finished block is the same object from one reading to the next. */
  blocks: RootContent[];
  /** What reference links point at. Absent while there are none, and until the text is complete. */
  definitions?: Definition[];
}

/** Returns a function that parses a text, doing only the new work when it extends the text of the call before. */
export function createDocumentReader(): (text: string, isStreaming: boolean) => MarkdownDocument {
  let stream = emptyStream;
  let read = '';

  return (text, isStreaming) => {
    if (!text.startsWith(read)) [stream, read] = [emptyStream, ''];
    if (!isStreaming && read === '') return readWhole(text);

    // A carriage return at the very end may be the first half of a line ending.
    const readable = isStreaming && text.endsWith('\r') ? text.slice(0, -1) : text;
    stream = append(stream, withLineFeeds(readable.slice(read.length)));
    read = readable;
    if (isStreaming) return { blocks: previewBlocks(stream) };

    const blocks = finalBlocks(stream);
    // A definition changes the meaning of text anywhere, even in blocks that were finished before it came.
    const hasDefinitions = allBlocks(blocks).some(({ type }) => type === 'definition' || type === 'footnoteDefinition');
    return hasDefinitions ? readWhole(text) : { blocks };
  };
}

function readWhole(text: string): MarkdownDocument {
  const blocks = parseBlocks(emptyStream.tail + withLineFeeds(text));
  const definitions = allBlocks(blocks).filter((block) => block.type === 'definition');
  return definitions.length > 0 ? { blocks, definitions } : { blocks };
}

function withLineFeeds(text: string): string {
  return text.replaceAll(/\r\n?/g, '\n');
}
