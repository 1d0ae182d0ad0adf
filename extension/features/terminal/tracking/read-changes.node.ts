import { join } from 'node:path';
import type { FileWrite } from '../../../core/edits/plan';
import { pathIn } from '../../../core/workspace/paths';
import type { Workspace } from '../../../core/workspace/workspace';
import type { Differences, Suspect } from './compare';
import type { Copies } from './copies.node';
import { inParallel } from '../../../core/in-parallel';
import { readToKeep } from './read-file.node';
import type { Change, FileNode, Lack, Limits } from './snapshot';

interface Parts {
  workspace: Workspace;
  copies: Copies;
  limits: Limits;
  startedAt: number;
}

const FROM_ELSEWHERE = 'may have been moved here from a place that is not tracked';
/** A file's time can lag the clock. */
const CLOCK_SLACK_MS = 20;

export async function readChanges(parts: Parts, { files, lostIgnored }: Differences): Promise<Change[]> {
  const { workspace, copies, limits, startedAt } = parts;
  const vacated = files.filter(({ before, after }) => before && before.ino !== after?.ino);
  const origins = new Map(vacated.flatMap((suspect) => identitiesOf(suspect.before!).map((key) => [key, suspect])));
  const changes = new Map<Suspect, Change>();
  const room = { files: limits.recordFiles, bytes: limits.recordBytes };
  const fileOf = ({ root, segments }: Suspect) => pathIn(workspace, root.folder, segments);
  const originOf = ({ after }: Suspect) =>
    after &&
    identitiesOf(after)
      .map((key) => origins.get(key))
      .find(Boolean);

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
    if (!origin) {
      // Taking it back would remove what may be the only copy.
      const hasOldContent = after.mtimeMs < startedAt;
      // Windows gives a new file the birth time of one that has just had its name.
      const isOld = isBornBefore(after, startedAt) && (hasOldContent || after.birthtimeMs !== before?.birthtimeMs);
      if (isOld || (hasOldContent && lostIgnored.length > 0)) write.doubt = FROM_ELSEWHERE;
    } else if (changes.get(origin)?.lack) changes.set(suspect, { ...change, write: undefined, lack: 'moved' });
    else if (changes.has(origin) && (!before || !origin.after)) write.movedFrom = fileOf(origin).uri;
  }
  return [...changes.values()].sort((a, b) => (a.file.path < b.file.path ? -1 : 1));
}

/** What a move leaves as it is. The birth time also outlasts a change, where there is one. */
function identitiesOf({ ino, size, mtimeMs, birthtimeMs }: FileNode): string[] {
  return [`${ino} ${size} ${mtimeMs}`, ...(birthtimeMs > 0 ? [`${ino} ${birthtimeMs}`] : [])];
}

function isBornBefore({ birthtimeMs }: FileNode, time: number): boolean {
  const rounding = birthtimeMs % 1000 === 0 ? 2000 : 0;
  return birthtimeMs > 0 && birthtimeMs + rounding + CLOCK_SLACK_MS < time;
}

function modesOf({ before, after }: Suspect): Pick<FileWrite, 'mode' | 'previousMode'> {
  if (!before || !after) return { mode: (before ?? after)?.mode };
  return before.mode === after.mode ? {} : { mode: after.mode, previousMode: before.mode };
}
