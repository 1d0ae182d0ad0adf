import { join } from 'node:path';
import type { FileWrite } from '../../../core/edits/plan';
import { pathIn } from '../../../core/workspace/paths';
import type { Workspace } from '../../../core/workspace/workspace';
import type { Differences, Suspect } from './compare';
import type { Copies } from './copies.node';
import { inParallel } from './in-parallel';
import { readToKeep } from './read-file.node';
import type { Change, FileNode, Lack, Limits } from './snapshot';

interface Parts {
  workspace: Workspace;
  copies: Copies;
  limits: Limits;
  startedAt: number;
}

const FROM_IGNORED = 'may have been moved here from an ignored place, which cannot be restored';

export async function readChanges(parts: Parts, { files, lostIgnored }: Differences): Promise<Change[]> {
  const { workspace, copies, limits, startedAt } = parts;
  const deleted = new Map(files.flatMap((suspect) => (suspect.after ? [] : [[identityOf(suspect.before!), suspect]])));
  const changes = new Map<Suspect, Change>();
  const room = { files: limits.recordFiles, bytes: limits.recordBytes };
  const fileOf = ({ root, segments }: Suspect) => pathIn(workspace, root.folder, segments);
  const originOf = ({ after }: Suspect) => after && deleted.get(identityOf(after));

  async function readSides(suspect: Suspect): Promise<Pick<FileWrite, 'before' | 'after'> | Lack | undefined> {
    const { root, segments, before, after } = suspect;
    if (before?.lack) return before.lack;
    // It is all that is left of a file that cannot come back, and may be a secret under another name.
    if (originOf(suspect)?.before?.lack) return 'moved';
    if (!before && room.files === 0) return after?.lack ?? 'over-limit';
    const now = after && (await readToKeep(join(root.path, ...segments), after, limits));
    if (typeof now === 'string') return now;
    const old = before?.copy && (await copies.read(before.copy));
    if (old && now?.equals(old) && before.mode === after?.mode) return undefined;

    const size = (old?.length ?? 0) + (now?.length ?? 0);
    if (room.files === 0 || size > room.bytes) return 'over-limit';
    room.files--;
    room.bytes -= size;
    return { before: old, after: now };
  }

  // What existed before matters most, should the record fill up.
  for (const group of [files.filter(({ before }) => before), files.filter(({ before }) => !before)]) {
    await inParallel(group, async (suspect) => {
      const sides = await readSides(suspect);
      if (!sides) return;
      const { before, after } = suspect;
      const change = { file: fileOf(suspect), before, after };
      const outcome =
        typeof sides === 'string' ? { lack: sides } : { write: { file: change.file, ...sides, ...modesOf(suspect) } };
      changes.set(suspect, { ...change, ...outcome });
    });
  }

  for (const [suspect, change] of changes) {
    const { before, after, write } = change;
    if (!write || !after || after.ino === before?.ino) continue;
    const origin = originOf(suspect);
    if (origin && !changes.get(origin)?.write) changes.set(suspect, { ...change, write: undefined, lack: 'moved' });
    else if (origin) write.movedFrom = fileOf(origin).uri;
    else if (lostIgnored.length > 0 && after.mtimeMs < startedAt) write.doubt = FROM_IGNORED;
  }
  return [...changes.values()].sort((a, b) => (a.file.path < b.file.path ? -1 : 1));
}

/** What a move leaves as it is. */
function identityOf({ ino, size, mtimeMs }: FileNode): string {
  return `${ino} ${size} ${mtimeMs}`;
}

function modesOf({ before, after }: Suspect): Pick<FileWrite, 'mode' | 'previousMode'> {
  if (!before || !after) return { mode: (before ?? after)?.mode };
  return before.mode === after.mode ? {} : { mode: after.mode, previousMode: before.mode };
}
