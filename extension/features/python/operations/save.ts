import * as z from 'zod';
import { byteSize } from '../../../../shared/amounts';
import { OUTSIDE_ANY_CHAT, type ChangeLabel } from '../../../core/edits/change-record';
import type { Edits } from '../../../core/edits/edits';
import { planChanges, type BytesChange } from '../../../core/edits/file-change';
import { readBytes, sameContent } from '../../../core/edits/plan';
import { reachPath } from '../../../core/workspace/access';
import { assertTrusted, NO_EFFECTS, type Caller, type Operation, type Prepared, type PythonParts } from './operation';
import { asToolPath, stagedPathOf } from './paths';

const MOST_FILES = 100;

const saveInput = z.object({
  artifacts: z
    .array(z.object({ artifactId: z.string().min(1), workspacePath: z.string().min(1) }))
    .min(1)
    .max(MOST_FILES),
  overwrite: z.boolean().optional().describe('Replace files that exist. Only when the user wants that'),
});
export type SaveInput = z.infer<typeof saveInput>;

export interface SaveResult {
  saved: { path: string; uri: string; size: number; replaced: boolean }[];
}

export interface PreparedSave extends Prepared<SaveResult> {
  /** For a caller that puts them to the user as a diff. Those that would change nothing are left out. */
  changes: BytesChange[];
}

/** For a caller that can ask the user, and try again with `overwrite`. */
export class AlreadyExists extends Error {
  constructor(readonly paths: string[]) {
    const exist = paths.length === 1 ? 'exists' : 'exist';
    super(`${paths.join(', ')} already ${exist}, so nothing was saved. Choose another path, or set overwrite.`);
  }
}

interface Saving {
  files: { path: string; bytes: Uint8Array }[];
  overwrite?: boolean;
  /** The chat that the change belongs to. */
  place?: Pick<ChangeLabel, 'chatId' | 'row'>;
}

export function saveOperation({ interpreter, edits }: PythonParts): Operation<SaveInput, SaveResult, PreparedSave> {
  return {
    name: 'save_artifacts',
    description: 'Save the artifacts of Python runs as files in the workspace, all or none.',
    schema: saveInput,
    async prepare({ artifacts, overwrite }, caller) {
      const files = artifacts.map(({ artifactId, workspacePath }) => ({
        path: workspacePath,
        bytes: interpreter.readArtifact(artifactId).bytes,
      }));
      return prepareSave(edits, { files, overwrite }, caller);
    },
    report: ({ saved }) =>
      saved
        .map(({ path, size, replaced }) => `${replaced ? 'Replaced' : 'Created'} ${path} (${size} bytes).`)
        .join('\n'),
  };
}

export async function prepareSave(
  edits: Edits,
  { files, overwrite = false, place = OUTSIDE_ANY_CHAT }: Saving,
  caller: Omit<Caller, 'owner'>,
): Promise<PreparedSave> {
  const { workspace } = edits;
  assertTrusted(workspace, 'Saving an artifact');
  const wanted = await Promise.all(
    files.map(async ({ path, bytes }): Promise<BytesChange> => {
      const file = await reachPath(workspace, caller, asToolPath(workspace, path), 'write');
      return { action: 'write-bytes', file, before: await readBytes(workspace, file), bytes };
    }),
  );
  const saved = wanted.map(({ file, before, bytes }) => ({
    path: stagedPathOf(workspace, file),
    uri: file.uri,
    size: bytes.length,
    replaced: before !== undefined,
  }));
  const taken = saved.filter(({ replaced }) => replaced).map(({ path }) => path);
  if (taken.length > 0 && !overwrite) throw new AlreadyExists(taken);
  // Nobody should be asked to approve what cannot be written.
  await planChanges(workspace, wanted);

  const changes = wanted.filter(({ before, bytes }) => !sameContent(before, bytes));
  const title = `Save ${saved.length === 1 ? saved[0]!.path : `${saved.length} artifacts`}`;
  return {
    title,
    effects: { ...NO_EFFECTS, workspaceWrite: true },
    details: saved.map(
      ({ path, size, replaced }) => `${replaced ? 'Replaces' : 'Creates'} ${path} (${byteSize(size)})`,
    ),
    changes,
    async run({ signal } = {}) {
      const plan = () => planChanges(workspace, wanted);
      await (changes.length > 0 ? edits.apply({ ...place, title }, plan, signal) : plan());
      return { saved };
    },
  };
}
