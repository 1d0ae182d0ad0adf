import * as z from 'zod';
import { rule, type PermissionsProblem } from '../../../shared/contract/permissions';
import { messageOf } from '../../../shared/errors';
import { approvalMode } from '../../../shared/permissions';
import { sleep } from '../../core/abort';
import { objectIn } from '../../core/json';
import { FORMAT_VERSION, JsonFile } from '../../core/log/json-file';
import { decodeText, type Storage } from '../../core/log/storage';
import { Serial } from '../../core/serial';

const PATH = 'permissions.json';
const LOCK_WAIT_MS = 3000;
const LOCK_RETRY_MS = 20;

const saved = z.object({ mode: approvalMode.optional(), rules: z.array(rule) });
export type Saved = z.infer<typeof saved>;

/** With a problem, it holds no mode and no rules. */
export interface Found extends Saved {
  problem?: PermissionsProblem;
}

/** The workspace's saved decisions, which other windows may share. */
export class PermissionFile {
  private readonly file: JsonFile<Saved>;
  private readonly changes = new Serial();

  constructor(private readonly storage: Storage) {
    this.file = new JsonFile(storage, PATH, saved);
  }

  /** Never rejects. It reads the bytes itself, because a damaged file must not pass for a missing one. */
  async read(): Promise<Found> {
    try {
      await this.file.settled();
      const bytes = await this.storage.read(PATH);
      if (!bytes) return { rules: [] };
      const content = objectIn(decodeText(bytes));
      if (typeof content.version === 'number' && content.version > FORMAT_VERSION) {
        return unusable('newer', 'A newer Outrigger saved this workspace’s permissions. Update to use or change them.');
      }
      const found = content.version === FORMAT_VERSION && saved.safeParse(content).data;
      return found || unusable('damaged', 'This workspace’s saved permissions are damaged.');
    } catch (error) {
      return unusable('unreadable', `This workspace’s saved permissions could not be read. ${messageOf(error)}`);
    }
  }

  /** Changes what the file holds now. Refuses a file that it cannot understand. */
  update(change: (before: Saved) => Saved): Promise<void> {
    return this.locked(async () => {
      const { problem, ...before } = await this.read();
      if (problem) throw new Error(`${problem.message} Send /permissions for details.`);
      await this.file.write(change(before));
    });
  }

  /** Keeps a damaged file's bytes beside it. The new one says Ask first, since the old one may have. */
  replaceDamaged(): Promise<void> {
    return this.locked(async () => {
      const bytes = (await this.read()).problem?.kind === 'damaged' && (await this.storage.read(PATH));
      if (!bytes) return;
      await this.storage.write(`permissions.damaged-${Date.now()}.json`, bytes);
      await this.file.write({ mode: 'ask', rules: [] });
    });
  }

  private locked(work: () => Promise<void>): Promise<void> {
    return this.changes.run(async () => {
      const release = await this.lock();
      await work().finally(release);
    });
  }

  private async lock(): Promise<() => Promise<void>> {
    const patience = AbortSignal.timeout(LOCK_WAIT_MS);
    while (!patience.aborted) {
      const release = await this.storage.lock('permissions.lock');
      if (release) return release;
      await sleep(LOCK_RETRY_MS, patience).catch(() => {});
    }
    throw new Error('Another window is changing the permissions. Try again.');
  }
}

function unusable(kind: PermissionsProblem['kind'], message: string): Found {
  return { rules: [], problem: { kind, message } };
}
