import { exactCount } from '../../../../shared/amounts';
import type { CommandChanges } from '../../../core/edits/edits';
import { pathIn } from '../../../core/workspace/paths';
import type { Workspace } from '../../../core/workspace/workspace';
import type { Differences, Place } from './compare';
import type { OtherWriters } from './other-writers.node';
import type { Change, Limits } from './snapshot';
import { LOST_IGNORED, noteOn, reasonOf, UNKNOWN_FOLDER, WORKSPACE_TOO_LARGE } from './wording';

const MOST_LISTED = 500;
/** Enough for a database or a `.git`, and not for all that a clean build removes. */
const MOST_IGNORED_LISTED = 10;

export interface Findings extends Pick<Differences, 'folders' | 'unknown' | 'lostIgnored'> {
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
  const lost = findings.lostIgnored
    .toSorted((a, b) => a.segments.length - b.segments.length)
    .map(placeOf)
    .filter(({ uri }) => !others.owns(uri))
    .map(({ uri, path }) => ({ uri, path, reason: LOST_IGNORED }));
  const listed = [...unrestorable.slice(0, MOST_LISTED), ...lost.slice(0, MOST_IGNORED_LISTED)];
  // A folder that only came or went with what cannot be restored is nothing to undo.
  const folders = (writes.length === 0 && findings.changes.length > 0 ? [] : findings.folders)
    .map((place) => ({ folder: placeOf(place), isCreated: place.isCreated }))
    .filter(({ folder }) => !others.owns(folder.uri))
    .slice(0, limits.recordFiles);

  const unlisted = unrestorable.length + lost.length - listed.length;
  const cut = findings.isCut ? WORKSPACE_TOO_LARGE : undefined;
  const rest = unlisted > 0 && `${exactCount(unlisted)} more files cannot be restored, and are not listed.`;
  const gap = [cut, rest].filter(Boolean).join(' ') || undefined;
  return { writes, folders, unrestorable: listed, gap, note: noteOn(own, cut) };
}
