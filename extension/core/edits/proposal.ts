import * as z from 'zod';
import { counted } from '../../../shared/amounts';
import { fileDiff, type Card, type DiffCardData, type DiffHunk } from '../../../shared/cards';
import { parseJson } from '../json';
import { decodeText as decodeStored } from '../log/storage';
import { head } from '../text';
import type { Blobs } from '../tool';
import { decodeMarked, decodeText } from '../workspace/encoding';
import type { Workspace } from '../workspace/workspace';
import type { BytesChange, FileChange } from './file-change';
import { diffTexts } from './hunks';

const CARD_FILES = 6;
const CARD_LINES = 200;
const CARD_LINE_CHARACTERS = 240;

const UNSAVED_NOTE = 'This also saves your unsaved changes to the file, with the editor’s save actions.';
const LONG_LINES_NOTE = 'Long lines are cut here. Open diff shows them whole.';

/** A file's whole diff, and the text on each side that has any. */
const proposedFile = fileDiff.extend({ before: z.string().optional(), after: z.string().optional() });
export type ProposedFile = z.infer<typeof proposedFile>;

const proposal = z.object({ files: z.array(proposedFile) });

export async function describeChange(workspace: Workspace, change: FileChange): Promise<ProposedFile> {
  const { path } = change.file;
  const bare = { path, added: 0, removed: 0, hunks: [], isAdjustable: false };
  switch (change.action) {
    case 'write': {
      const { before, text, isIndivisible, readable = (whole) => whole } = change;
      const note = before?.isUnsaved ? UNSAVED_NOTE : undefined;
      const sides = { before: before?.text, after: text, ...diffTexts(readable(before?.text ?? ''), readable(text)) };
      return { action: before ? 'edit' : 'create', path, ...sides, isAdjustable: !isIndivisible, note };
    }
    case 'write-bytes':
      return { ...bare, action: change.before ? 'edit' : 'create', ...describeBytes(change) };
    case 'delete': {
      const before = await decodeText(workspace, change.file.uri, change.bytes);
      if (before !== undefined) return { ...bare, action: 'delete', before, ...diffTexts(before, '') };
      return { ...bare, action: 'delete', note: `A binary file of ${sizeOf(change.bytes)}.` };
    }
    case 'move':
      return { ...bare, action: 'move', from: change.from.path };
    case 'create-folder':
      return { ...bare, action: 'create-folder' };
  }
}

function describeBytes({ before: old, bytes }: BytesChange): Partial<ProposedFile> {
  const [before, after] = [old && decodeMarked(old), decodeMarked(bytes)];
  const replaced = old && `This replaces a file of ${sizeOf(old)}.`;
  if (after === undefined) return { binarySize: bytes.length, note: replaced };
  const diff = diffTexts(before ?? '', after);
  // No diff shows what a binary file held, or that only the encoding or the line endings change.
  const showsAll = before !== undefined && diff.hunks.length > 0;
  return { before, after, ...diff, note: showsAll ? undefined : replaced };
}

function sizeOf(bytes: Uint8Array): string {
  return counted(bytes.length, 'byte');
}

/** Stores the files as one blob, and returns a bounded card that names it. */
export async function storeProposal(files: ProposedFile[], blobs: Blobs): Promise<Card & { data: DiffCardData }> {
  const shown = files.slice(0, CARD_FILES);
  const total = (count: 'added' | 'removed') => files.reduce((sum, file) => sum + file[count], 0);
  const data = {
    proposal: await blobs.put(JSON.stringify({ files })),
    fileCount: files.length,
    added: total('added'),
    removed: total('removed'),
    files: shown.map((file) => abridge(file, Math.floor(CARD_LINES / shown.length))),
  };
  return { kind: 'diff', data };
}

export async function readProposal(blobs: Blobs, id: string): Promise<ProposedFile[]> {
  const stored = proposal.safeParse(parseJson(decodeStored(await blobs.get(id))));
  if (!stored.success) throw new Error('The saved diff could not be read.');
  return stored.data.files;
}

function abridge(
  { before: _before, after: _after, ...file }: ProposedFile,
  most: number,
): DiffCardData['files'][number] {
  const hunks: DiffHunk[] = [];
  let [room, omittedLines] = [most, 0];
  for (const hunk of file.hunks) {
    const lines = hunk.lines.slice(0, room);
    if (lines.length > 0) hunks.push({ ...hunk, lines });
    room -= lines.length;
    omittedLines += hunk.lines.length - lines.length;
  }
  const isLong = (line: string) => line.length > CARD_LINE_CHARACTERS;
  const cut = (line: string) => (isLong(line) ? `${head(line, CARD_LINE_CHARACTERS)}…` : line);
  const hidesChange = hunks.some(({ lines }) => lines.some((line) => isLong(line) && !line.startsWith(' ')));
  return {
    ...file,
    hunks: hunks.map((hunk) => ({ ...hunk, lines: hunk.lines.map(cut) })),
    omittedLines,
    note: [file.note, hidesChange && LONG_LINES_NOTE].filter(Boolean).join(' ') || undefined,
  };
}
