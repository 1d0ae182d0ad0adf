import { describeChange, type ProposedFile } from '../../../core/edits/proposal';
import { gitBlobHash } from '../../../core/git-hash';
import { decodeMarked } from '../../../core/workspace/encoding';
import { MAX_EDIT_BYTES } from '../../../core/workspace/text-file';
import type { Workspace } from '../../../core/workspace/workspace';
import type { Conversion } from './clone-conversion';
import type { LocalFile } from './local-files';
import { kindOf, type TreeEntry, type Trees } from './trees';

const LFS_POINTER = 'version https://git-lfs.github.com/spec/';
const PLAIN = '100644';
const EXECUTABLE = '100755';
const KINDS = { file: 'a file', folder: 'a folder', link: 'a symbolic link', submodule: 'a submodule' };

/** One file of a commit. */
export interface Staged {
  /** From the repository's root. */
  path: string;
  mode: string;
  /** Absent for a deletion. */
  blob?: { bytes: Uint8Array; sha: string };
  /** The file at the parent. */
  replaces?: TreeEntry;
  shown: ProposedFile;
}

export interface Stage {
  workspace: Workspace;
  trees: Trees;
  parent: string;
  prefix: string;
  /** Absent in a virtual workspace, whose files are the repository's own bytes. */
  convert?: Conversion;
  /** Otherwise a file keeps the mode that it has on the branch. */
  hasModes: boolean;
}

/** Undefined when the parent has it already. */
export async function stageFile(stage: Stage, local: LocalFile): Promise<Staged | undefined> {
  const { workspace, trees, parent, prefix, convert, hasModes } = stage;
  const { place: file } = local;
  const path = prefix + file.segments.join('/');
  const entry = await trees.find(parent, path.split('/'));
  if (entry) assertReplaceable(entry, path);
  if (!entry && !local.bytes) throw new Error(`${file.path} is neither in the workspace nor on the branch.`);

  const isExecutable = (hasModes ? local.isExecutable : undefined) ?? entry?.mode === EXECUTABLE;
  const isSameMode = isExecutable === (entry?.mode === EXECUTABLE);
  const isHuge = (entry?.size ?? 0) > MAX_EDIT_BYTES;
  if (!convert && isSameMode && local.bytes && (await gitBlobHash(local.bytes)) === entry?.sha) return undefined;
  const before = entry && !isHuge ? await trees.bytesOf(entry.sha, MAX_EDIT_BYTES) : undefined;
  const common = { path, mode: isExecutable ? EXECUTABLE : PLAIN, replaces: entry };
  const hugeNote = isHuge && 'What the branch has now is too large to show.';
  if (!local.bytes) {
    const shown = await describeChange(workspace, { action: 'delete', file, bytes: before ?? new Uint8Array() });
    return { ...common, shown: { ...shown, note: hugeNote || shown.note } };
  }

  const bytes = convert?.(file.segments.join('/'), local.bytes, before) ?? local.bytes;
  const sha = await gitBlobHash(bytes);
  if (sha === entry?.sha && isSameMode) return undefined;
  if (before && isLfsPointer(before) && !isLfsPointer(bytes)) {
    throw new Error(`${file.path} is kept in Git LFS, which this tool cannot upload to.`);
  }
  const shown = await describeChange(workspace, { action: 'write-bytes', file, before, bytes });
  const notes = [
    sha !== entry?.sha && (hugeNote || shown.note),
    describeEndings(shown),
    bytes.length < local.bytes.length && 'Its line endings are committed as LF, as Git would.',
    !isSameMode && `It ${entry ? (isExecutable ? 'becomes' : 'is no longer') : 'is'} executable.`,
  ];
  const note = notes.filter(Boolean).join(' ') || undefined;
  return { ...common, blob: { bytes, sha }, shown: { ...shown, action: entry ? 'edit' : 'create', note } };
}

/** Where the workspace has no modes, a new file with the bytes of a deleted script is taken for that script, moved. */
export function withMovedModes(files: Staged[]): Staged[] {
  const scripts = files.flatMap(({ blob, replaces }) => (!blob && replaces?.mode === EXECUTABLE ? replaces.sha : []));
  return files.map((file) => {
    if (file.replaces || !file.blob || !scripts.includes(file.blob.sha)) return file;
    const note = [file.shown.note, 'It is executable, as it was before the move.'].filter(Boolean).join(' ');
    return { ...file, mode: EXECUTABLE, shown: { ...file.shown, note } };
  });
}

/** The card's diff takes all endings for the same, but Git's will show each such line as changed. */
function describeEndings({ before = '', after = '' }: ProposedFile): string | undefined {
  const [old, now] = [before, after].map((text) =>
    [/(?<!\r)\n/.test(text) && 'LF', text.includes('\r\n') && 'CRLF'].filter(Boolean).join(' and '),
  );
  return old && now && old !== now ? `Its line endings change from ${old} to ${now}.` : undefined;
}

function assertReplaceable(entry: TreeEntry, path: string): void {
  const kind = kindOf(entry);
  if (kind === 'file' && entry.path === path) return;
  throw new Error(`On the branch, ${entry.path} is ${KINDS[kind]}, so this tool cannot commit ${path}.`);
}

function isLfsPointer(bytes: Uint8Array): boolean {
  return decodeMarked(bytes.subarray(0, LFS_POINTER.length)) === LFS_POINTER;
}
