import type { WorkspacePath } from './paths';
import type { Workspace } from './workspace';

/** A byte order mark outranks every setting. */
const MARKED_ENCODINGS = [
  { mark: [0xef, 0xbb, 0xbf], name: 'utf-8', encode: (text: string) => new TextEncoder().encode(text) },
  { mark: [0xff, 0xfe], name: 'utf-16le', encode: (text: string) => encodeUtf16(text, true) },
  { mark: [0xfe, 0xff], name: 'utf-16be', encode: (text: string) => encodeUtf16(text, false) },
];

/** A file's text without its byte order mark. Undefined for binary content. */
export async function decodeText(workspace: Workspace, uri: string, bytes: Uint8Array): Promise<string | undefined> {
  // ASCII reads the same under every setting, which spares most files a round trip to the editor.
  const name = markedEncodingOf(bytes)?.name ?? (isAscii(bytes) ? 'utf-8' : undefined);
  return name ? new TextDecoder(name).decode(bytes) : workspace.decode(uri, bytes);
}

/** For a file outside the editor's reach: UTF-8, or what its byte order mark says. Undefined for anything else. */
export function decodeMarked(bytes: Uint8Array): string | undefined {
  try {
    const text = new TextDecoder(markedEncodingOf(bytes)?.name, { fatal: true }).decode(bytes);
    return text.includes('\0') ? undefined : text;
  } catch {
    return undefined;
  }
}

/** The same for a file that is of use even with bytes that are neither: those become U+FFFD. */
export function decodeLeniently(bytes: Uint8Array): string {
  return new TextDecoder(markedEncodingOf(bytes)?.name).decode(bytes);
}

/** Encodes a text as `original`, the bytes now in the file, is encoded. Throws rather than lose a character. */
export async function encodeText(
  workspace: Workspace,
  { uri, path }: WorkspacePath,
  text: string,
  original: Uint8Array | undefined,
): Promise<Uint8Array> {
  const bytes = await encodeLike(workspace, uri, text, original);
  const decoded = await decodeText(workspace, uri, bytes);
  if (decoded !== text.replace(/^\uFEFF/, '')) {
    throw new Error(
      `The encoding of ${path} cannot hold the new text. Use escapes or plain ASCII for rare characters.`,
    );
  }
  return bytes;
}

/** Throws when writing a file's own text back would change its bytes. */
export async function assertRoundTrip(workspace: Workspace, file: WorkspacePath, bytes: Uint8Array): Promise<void> {
  const text = (await decodeText(workspace, file.uri, bytes)) ?? '';
  if (sameBytes(await encodeLike(workspace, file.uri, text, bytes), bytes)) return;
  throw new Error(
    `${file.path} is not valid in the encoding that the editor uses for it, so an edit would damage it. ` +
      'Ask the user to set "files.encoding", or to reopen the file with its own encoding.',
  );
}

export function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}

async function encodeLike(workspace: Workspace, uri: string, text: string, original?: Uint8Array): Promise<Uint8Array> {
  if (!original) return workspace.encode(uri, text);
  const marked = markedEncodingOf(original);
  if (marked) return marked.encode(`\uFEFF${text}`);
  // The settings may ask for a mark that this file never had.
  const bytes = await workspace.encode(uri, text);
  return bytes.subarray(markedEncodingOf(bytes)?.mark.length);
}

function markedEncodingOf(bytes: Uint8Array): (typeof MARKED_ENCODINGS)[number] | undefined {
  return MARKED_ENCODINGS.find(({ mark }) => mark.every((byte, index) => bytes[index] === byte));
}

function isAscii(bytes: Uint8Array): boolean {
  for (let index = 0; index < bytes.length; index++) {
    const byte = bytes[index];
    if (!byte || byte > 0x7f) return false;
  }
  return true;
}

function encodeUtf16(text: string, littleEndian: boolean): Uint8Array {
  const view = new DataView(new ArrayBuffer(text.length * 2));
  for (let index = 0; index < text.length; index++) view.setUint16(index * 2, text.charCodeAt(index), littleEndian);
  return new Uint8Array(view.buffer);
}
