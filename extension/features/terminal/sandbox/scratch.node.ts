import { appendFileSync, lstatSync, mkdirSync, mkdtempSync, realpathSync, rmdirSync, rmSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { entriesOf, orNone, statOrNone, textOrNone } from './disk.node';

const PREFIX = 'outrigger-sandbox-';
const PLACEHOLDER_LIST = 'placeholders';

let folder: string | undefined;
/** How many running commands need each placeholder. */
const placeholders = new Map<string, number>();

/** This process's own folder. A command can write only the subfolder that it gets as its temp folder. */
export function scratchFolder(): string {
  // Systems clear out old temp folders, also under a running editor.
  if (folder && statOrNone(folder)?.uid === process.getuid?.()) return folder;
  const parent = realpathSync(tmpdir());
  clearAbandoned(parent);
  const created = mkdtempSync(join(parent, `${PREFIX}${process.pid}-`));
  process.once('exit', () => {
    removeEmpty([...placeholders.keys()]);
    orNone(() => rmSync(created, { recursive: true }));
  });
  return (folder = created);
}

/**
 * Puts an empty folder at each path where nothing is, so that it can be made read-only. Returns the function that takes
 * them away again, unless another command still needs them or the user has put something in.
 */
export function holdPlaceholders(paths: string[]): { held: string[]; release(): void } {
  const list = join(scratchFolder(), PLACEHOLDER_LIST);
  const held = paths.filter((path) => {
    const isNew = orNone(() => (mkdirSync(path), true));
    if (isNew) appendFileSync(list, `${path}\0`);
    if (isNew || placeholders.has(path)) placeholders.set(path, (placeholders.get(path) ?? 0) + 1);
    return placeholders.has(path);
  });
  const unreleased = [...held];
  function release() {
    for (const path of unreleased.splice(0)) {
      const users = (placeholders.get(path) ?? 1) - 1;
      if (users > 0) placeholders.set(path, users);
      else if (placeholders.delete(path)) removeEmpty([path]);
    }
    if (placeholders.size === 0) rmSync(list, { force: true });
  }
  return { held, release };
}

/** What a killed host has left. */
function clearAbandoned(parent: string): void {
  for (const { name } of entriesOf(parent).filter((entry) => entry.isDirectory() && entry.name.startsWith(PREFIX))) {
    const path = join(parent, name);
    const isOurs = orNone(() => lstatSync(path).uid) === process.getuid?.();
    const pid = Number.parseInt(name.slice(PREFIX.length));
    if (!isOurs || !(pid > 0) || orNone(() => process.kill(pid, 0))) continue;
    removeEmpty(textOrNone(join(path, PLACEHOLDER_LIST))?.split('\0') ?? []);
    rm(path, { recursive: true, force: true }).catch(() => {});
  }
}

function removeEmpty(folders: string[]): void {
  for (const path of folders) orNone(() => rmdirSync(path));
}
