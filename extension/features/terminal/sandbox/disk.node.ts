import { readdirSync, readFileSync, realpathSync, statSync, type Dirent, type Stats } from 'node:fs';
import { decodeLeniently } from '../../../core/workspace/encoding';

// These are synchronous because a command needs hundreds, each far quicker than a trip to the thread pool.

const MAX_TEXT_BYTES = 1024 * 1024;

export function orNone<T>(attempt: () => T): T | undefined {
  try {
    return attempt();
  } catch {
    return undefined;
  }
}

export function statOrNone(path: string): Stats | undefined {
  return orNone(() => statSync(path, { throwIfNoEntry: false }));
}

export function realOrNone(path: string): string | undefined {
  return statOrNone(path) && orNone(() => realpathSync.native(path));
}

export function entriesOf(folder: string): Dirent[] {
  return orNone(() => readdirSync(folder, { withFileTypes: true })) ?? [];
}

/** Only of a plain file of modest size: a command may have left a pipe there, which would block for ever. */
export function textOrNone(path: string): string | undefined {
  const stat = statOrNone(path);
  return stat?.isFile() && stat.size <= MAX_TEXT_BYTES ? orNone(() => decodeLeniently(readFileSync(path))) : undefined;
}
