import { cautionOfSecret, holdsSecret, reachPath } from '../../../core/workspace/access';
import { decodeLeniently, encodeText } from '../../../core/workspace/encoding';
import { parsePath, type WorkspacePath } from '../../../core/workspace/paths';
import { assertSize, unsavedText } from '../../../core/workspace/text-file';
import type { Workspace } from '../../../core/workspace/workspace';
import type { StagedFile } from '../interpreter';
import { LIMITS } from '../limits';
import type { Caller } from './operation';
import { asToolPath, stagedPathOf } from './paths';

/** As much as a secret is recognized by. */
const OPENING_BYTES = 2000;

/** A workspace file that may be read, and has not been yet. */
export interface Input {
  file: WorkspacePath;
  spelled: string;
  /** Below `/inputs`. A link keeps its own name there, which is the one that the code uses. */
  path: string;
  size: number;
  /** What its editor holds, if that is not saved. */
  unsaved?: Uint8Array;
}

export async function findInput(workspace: Workspace, given: string, caller: Caller): Promise<Input> {
  const spelled = asToolPath(workspace, given);
  const file = await reachPath(workspace, caller, spelled, 'look');
  const found = { file, spelled, path: stagedPathOf(workspace, parsePath(workspace, spelled)) };
  const text = unsavedText(workspace, file.uri);
  if (text !== undefined) {
    const unsaved = await encodeText(workspace, file, text, undefined);
    return { ...found, size: unsaved.length, unsaved };
  }
  const stat = await workspace.stat(file.uri);
  if (!stat) throw new Error(`${found.path} does not exist in the workspace.`);
  if (stat.kind === 'folder') throw new Error(`${found.path} is a folder. Name the files in it.`);
  if (stat.kind !== 'file') throw new Error(`${found.path} is not a regular file.`);
  return { ...found, size: stat.size };
}

/** Each file once, in the order given. Nothing is read unless all of it fits. */
export async function readInputs(workspace: Workspace, inputs: Input[], caller: Caller): Promise<StagedFile[]> {
  const distinct = [...new Map(inputs.map((input) => [input.path, input])).values()];
  if (distinct.length > LIMITS.stagedFiles) throw new Error(`A run can have at most ${LIMITS.stagedFiles} files.`);
  const total = distinct.reduce((sum, { size }) => sum + size, 0);
  assertSize('The size of the files for this run', total, LIMITS.stagedBytes);
  return Promise.all(
    distinct.map(async ({ file, spelled, path, unsaved }) => {
      const bytes = unsaved ?? (await workspace.read(file.uri));
      const opening = decodeLeniently(bytes.subarray(0, OPENING_BYTES));
      if (holdsSecret(workspace, spelled, file, opening)) cautionOfSecret(caller, file);
      return { path, bytes };
    }),
  );
}
