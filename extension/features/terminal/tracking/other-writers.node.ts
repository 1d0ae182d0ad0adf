import { lstatSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { ChangeRecord, RecordedFile } from '../../../core/edits/change-record';
import { sha256 } from '../../../core/hash';
import type { Workspace } from '../../../core/workspace/workspace';
import { sameStamp, type Change, type Stamp } from './snapshot';

/** A file's time can lag the clock. */
const CLOCK_SLACK_MS = 50;

export interface Period {
  from: number;
  to: number;
}

/** Who else changed files while a command ran, as far as this window can know. */
export class OtherWriters {
  /** When the commands of other chats ran. */
  readonly commands: Period[] = [];
  /** What the editor left at each URI: a file's stamp, or else `true`. */
  private readonly inEditor = new Map<string, Stamp | true>();
  /** How the editor found each file when it first wrote to it. */
  private readonly found = new Map<string, Stamp | undefined>();
  private readonly recorded = new Map<string, RecordedFile>();
  private readonly recordedFolders = new Set<string>();
  private readonly watcher: { dispose(): unknown };

  constructor(workspace: Workspace) {
    this.watcher = workspace.watchEditor((uri, isDone) => {
      if (!isDone && !this.found.has(uri)) this.found.set(uri, stampAt(uri));
      this.inEditor.set(uri, (isDone && stampAt(uri)) || true);
    });
  }

  /** Takes in the transactions that were made meanwhile, oldest first. */
  addRecords(records: ChangeRecord[]): void {
    for (const { files, folders, command } of records) {
      for (const file of files) if (!file.doubt) this.recorded.set(file.uri, file);
      if (!command) for (const { uri } of folders) this.recordedFolders.add(uri);
    }
  }

  /** `theirs` when the file is as another left it, and a doubt when the command may not have been alone. */
  async judge({ file: { uri }, before, after, write }: Change): Promise<'theirs' | { doubt: string } | undefined> {
    const recorded = this.recorded.get(uri);
    if (recorded && (!write || recorded.after?.hash === (write.after && (await sha256(write.after))))) return 'theirs';
    const saved = this.leftByEditor(uri);
    const found = this.found.get(uri);
    const wasUntouched = !found || (before && sameStamp(found, before));
    if (saved === true || (saved && after && sameStamp(saved, after) && wasUntouched)) return 'theirs';
    if (saved) return { doubt: 'was also saved in the editor while the command ran' };
    if (recorded) return { doubt: 'was also changed by a chat while the command ran' };
    const isWithin = ({ from, to }: Period) =>
      !after || (after.ctimeMs > from - CLOCK_SLACK_MS && after.ctimeMs < to + 1);
    return this.commands.some(isWithin) ? { doubt: 'changed while another chat’s command ran too' } : undefined;
  }

  /** For a folder or an ignored file, whose content is not known. */
  owns(uri: string): boolean {
    return this.recorded.has(uri) || this.recordedFolders.has(uri) || this.leftByEditor(uri) !== undefined;
  }

  dispose(): void {
    this.watcher.dispose();
  }

  /** The Explorer names only the folder that it moves or deletes. */
  private leftByEditor(uri: string): Stamp | true | undefined {
    for (let end = uri.length; end > 0; end = uri.lastIndexOf('/', end - 1)) {
      const left = this.inEditor.get(uri.slice(0, end));
      if (left) return left;
    }
    return undefined;
  }
}

/** At once, before the command can write the file again. */
function stampAt(uri: string): Stamp | undefined {
  try {
    const stats = lstatSync(fileURLToPath(uri));
    return stats.isFile() ? stats : undefined;
  } catch {
    return undefined;
  }
}
