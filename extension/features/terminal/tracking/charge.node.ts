import type { CommandChanges } from '../../../core/edits/edits';
import { pathIn } from '../../../core/workspace/paths';
import type { Workspace } from '../../../core/workspace/workspace';
import type { Differences, Place } from './compare';
import type { OtherWriters } from './other-writers.node';
import type { Change, Limits } from './snapshot';
import { noteOn, reasonOf, UNKNOWN_FOLDER, WORKSPACE_TOO_LARGE } from './wording';

const MOST_LISTED = 500;

export interface Findings extends Pick<Differences, 'folders' | 'unknown'> {
  changes: Change[];
  isCut: boolean;
}

/** The part of what changed that is the command's, as the journal takes it and as the model is told. */
export async function charge(
  workspace: Workspace,
  findings: Findings,
  others: OtherWriters,
  limits: Limits,
): Promise<CommandChanges & { note?: string }> {
  const own: Change[] = [];
  for (const change of findings.changes) {
    const verdict = await others.judge(change);
    if (verdict !== 'theirs') own.push({ ...change, write: change.write && { ...change.write, ...verdict } });
  }
  const placeOf = ({ root, segments }: Place) => pathIn(workspace, root.folder, segments);
  const writes = own.flatMap(({ write }) => write ?? []);
  const unrestorable = [
    ...findings.unknown.map(placeOf).map(({ uri, path }) => ({ uri, path: `${path}/`, reason: UNKNOWN_FOLDER })),
    ...own.flatMap((change) =>
      change.lack ? { uri: change.file.uri, path: change.file.path, reason: reasonOf(change, change.lack) } : [],
    ),
  ];
  // A folder that only came or went with what cannot be restored is nothing to undo.
  const folders = (writes.length === 0 && findings.changes.length > 0 ? [] : findings.folders)
    .map((place) => ({ folder: placeOf(place), isCreated: place.isCreated }))
    .filter(({ folder }) => !others.ownsFolder(folder.uri))
    .slice(0, limits.recordFiles);

  const unlisted = unrestorable.length - MOST_LISTED;
  const cut = findings.isCut ? WORKSPACE_TOO_LARGE : undefined;
  const rest = unlisted > 0 && `${unlisted.toLocaleString('en')} more files cannot be restored, and are not listed.`;
  const gap = [cut, rest].filter(Boolean).join(' ') || undefined;
  return { writes, folders, unrestorable: unrestorable.slice(0, MOST_LISTED), gap, note: noteOn(own, cut) };
}
