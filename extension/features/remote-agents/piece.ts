import type { Part } from '@a2a-js/sdk';
import { concatBytes } from '../../core/bytes';

export interface NamedBytes {
  name: string;
  bytes: Uint8Array;
}

/** Coding agents often put a file's text in an artifact that is named after it. */
const FILE_NAME = /^\S+\.[a-z]\w{0,9}$/i;

interface File {
  /** Empty where the agent gave none. */
  name: string;
  first: Part;
  chunks: Uint8Array[];
}

/** The text and the files of an artifact or a message. */
export class Piece {
  text = '';
  readonly files: File[] = [];
  /** The file that the last part went to. */
  private open?: File;

  /** Without a name it is a message, which never comes in chunks. */
  constructor(readonly artifactName?: string) {}

  /** Keeps the files among the parts, and returns the text of the rest. */
  take(parts: Part[], appends: boolean): string {
    let text = '';
    for (const [position, part] of parts.entries()) {
      const bytes = bytesOf(part);
      this.open = bytes && this.fileFor(part, appends && position === 0);
      if (bytes && this.open) this.open.chunks.push(bytes);
      else text += textOf(part);
    }
    return text;
  }

  private fileFor(part: Part, startsChunk: boolean): File | undefined {
    const { open, artifactName } = this;
    // Often only the first chunk names its file, and a stored task no longer shows where chunks began.
    const mayGoOn = open && artifactName !== undefined && (startsChunk || open.name !== '');
    if (mayGoOn && !part.filename && isAlike(open.first, part)) return open;
    const name = part.filename || (artifactName && FILE_NAME.test(artifactName) ? artifactName : '');
    if (!name && part.content?.$case !== 'raw') return undefined;
    const known = name && this.files.find((file) => file.name === name);
    if (known) return known;
    this.files.push({ name, first: part, chunks: [] });
    return this.files.at(-1);
  }
}

/** Those without a name of their own get their artifact's, and a number where that is taken. */
export function filesOf(pieces: Piece[]): NamedBytes[] {
  const counts = new Map<string, number>();
  function nameAfter(base: string): string {
    const count = (counts.get(base) ?? 0) + 1;
    counts.set(base, count);
    return count === 1 ? base : `${base}-${count}`;
  }
  return pieces.flatMap(({ artifactName, files }) =>
    files.map(({ name, chunks }) => ({
      name: name || nameAfter(artifactName || 'unnamed'),
      bytes: concatBytes(chunks),
    })),
  );
}

function isAlike(first: Part, next: Part): boolean {
  return first.content?.$case === next.content?.$case && (!next.mediaType || next.mediaType === first.mediaType);
}

function bytesOf({ content }: Part): Uint8Array | undefined {
  if (content?.$case === 'raw') return content.value;
  return content?.$case === 'text' ? new TextEncoder().encode(content.value) : undefined;
}

/** A file that is given by its address is never fetched. */
export function textOf({ content, filename }: Part): string {
  if (content?.$case === 'text') return content.value;
  if (content?.$case === 'url') return `\n\n${filename || 'File'}: ${content.value}\n\n`;
  return content?.$case === 'data' ? `\n\n\`\`\`json\n${JSON.stringify(content.value, null, 2)}\n\`\`\`\n\n` : '';
}
