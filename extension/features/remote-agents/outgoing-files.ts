import type { Attachment } from '../../../shared/attachments';
import { messageOf } from '../../../shared/errors';
import type { ToolContext } from '../../core/tool';
import { holdsSecret, reachPath } from '../../core/workspace/access';
import { assertSize, NotTextError, readTextFile } from '../../core/workspace/text-file';
import type { Workspace } from '../../core/workspace/workspace';

export const MOST_FILES: number = 20;
const MOST_BYTES = 8 * 1024 * 1024;
const TEXT = 'text/plain';
const BINARY_TYPES: Record<string, string> = {
  pdf: 'application/pdf',
  png: 'image/png',
  jpg: 'image/jpeg',
  jpeg: 'image/jpeg',
};

export interface OutgoingFile {
  name: string;
  mediaType: string;
  bytes: Uint8Array;
}

/** Reads the files now, so that what is sent is what was listed. A path that cannot be sent throws; an attachment is withheld. */
export async function gatherFiles(
  workspace: Workspace,
  context: ToolContext,
  paths: string[],
  attachments: Attachment[],
): Promise<{ files: OutgoingFile[]; withheld: string[] }> {
  const files: OutgoingFile[] = [];
  const withheld: string[] = [];
  function add(file: OutgoingFile): void {
    if (files.length === MOST_FILES) throw new Error(`A message carries at most ${MOST_FILES} files.`);
    const total = files.reduce((sum, { bytes }) => sum + bytes.length, file.bytes.length);
    assertSize(`With ${file.name}, the message`, total, MOST_BYTES);
    files.push(file);
  }
  for (const path of new Set(paths)) add(await readFile(workspace, context, path));
  for (const attachment of attachments) {
    try {
      add(await readAttachment(workspace, context, attachment));
    } catch (error) {
      withheld.push(`${attachment.path}: ${messageOf(error)}`);
    }
  }
  return { files, withheld };
}

async function readAttachment(
  workspace: Workspace,
  context: ToolContext,
  attachment: Attachment,
): Promise<OutgoingFile> {
  const { path: name, lines } = attachment;
  if ('blob' in attachment) return { name, mediaType: TEXT, bytes: await context.blobs.get(attachment.blob) };
  if (attachment.kind === 'image') {
    const { mediaType, blob } = attachment.image;
    return { name, mediaType, bytes: await context.blobs.get(blob) };
  }
  if (!attachment.isChosen) throw new Error('It is only open in the editor. Attach it with @ to send it.');
  const file = await readFile(workspace, context, name);
  if (!lines) return file;
  const { start, end } = lines;
  const text = new TextDecoder()
    .decode(file.bytes)
    .split('\n')
    .slice(start - 1, end)
    .join('\n');
  return { ...file, name: `${file.name}:${start}-${end}`, bytes: new TextEncoder().encode(text) };
}

async function readFile(workspace: Workspace, context: ToolContext, path: string): Promise<OutgoingFile> {
  const file = await reachPath(workspace, context, path, 'look');
  const content = await readTextFile(workspace, file, MOST_BYTES).catch((error: unknown) => {
    if (error instanceof NotTextError && error.reason === 'binary') return { text: undefined };
    throw error;
  });
  if (!content) throw new Error(`${file.path} does not exist.`);
  const { text } = content;
  if (holdsSecret(workspace, path, file, text ?? '')) context.caution(`${file.path} may hold secrets.`);
  if (text !== undefined) return { name: file.path, mediaType: TEXT, bytes: new TextEncoder().encode(text) };
  const mediaType = BINARY_TYPES[file.path.split('.').at(-1)!.toLowerCase()] ?? 'application/octet-stream';
  return { name: file.path, mediaType, bytes: await workspace.read(file.uri) };
}
