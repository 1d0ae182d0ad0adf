import type * as z from 'zod';
import type { PermissionsProblem } from '../../../shared/contract/permissions';
import { messageOf } from '../../../shared/errors';
import { sleep } from '../abort';
import { objectIn } from '../json';
import { Serial } from '../serial';
import { FORMAT_VERSION, JsonFile } from './json-file';
import { decodeText, type Storage } from './storage';

const LOCK_WAIT_MS = 3000;
const LOCK_RETRY_MS = 20;

interface Format<Saved> {
  /** Without `.json`. */
  name: string;
  schema: z.ZodType<Saved>;
  /** What a missing file holds. It must allow nothing. */
  empty: Saved;
  /** For messages, in the plural, such as "permissions". */
  subject: string;
  /** Tells the user where to mend a problem. */
  advice: string;
}

/** With a problem, it is the empty value. */
export type Found<Saved> = Saved & { problem?: PermissionsProblem };

/** Saved decisions of the user's, which other windows may share. What cannot be understood counts for nothing. */
export class DecisionFile<Saved extends object> {
  private readonly path: string;
  private readonly file: JsonFile<Saved>;
  private readonly changes = new Serial();

  constructor(
    private readonly storage: Storage,
    private readonly format: Format<Saved>,
  ) {
    this.path = `${format.name}.json`;
    this.file = new JsonFile(storage, this.path, format.schema);
  }

  /** Never rejects. It reads the bytes itself, because a damaged file must not pass for a missing one. */
  async read(): Promise<Found<Saved>> {
    const { schema, empty, subject } = this.format;
    const unusable = (kind: PermissionsProblem['kind'], message: string) => ({ ...empty, problem: { kind, message } });
    try {
      await this.file.settled();
      const bytes = await this.storage.read(this.path);
      if (!bytes) return empty;
      const content = objectIn(decodeText(bytes));
      if (typeof content.version === 'number' && content.version > FORMAT_VERSION) {
        return unusable('newer', `A newer Outrigger saved this workspace’s ${subject}. Update to use or change them.`);
      }
      const found = content.version === FORMAT_VERSION && schema.safeParse(content).data;
      return found || unusable('damaged', `This workspace’s saved ${subject} are damaged.`);
    } catch (error) {
      return unusable('unreadable', `This workspace’s saved ${subject} could not be read. ${messageOf(error)}`);
    }
  }

  /** Changes what the file holds now. Refuses a file that it cannot understand. */
  update(change: (before: Saved) => Saved): Promise<void> {
    return this.locked(async () => {
      const before = await this.read();
      if (before.problem) throw new Error(`${before.problem.message} ${this.format.advice}`);
      await this.file.write(change(before));
    });
  }

  /** Keeps a damaged file's bytes beside it. */
  replaceDamaged(fresh: Saved): Promise<void> {
    return this.locked(async () => {
      const bytes = (await this.read()).problem?.kind === 'damaged' && (await this.storage.read(this.path));
      if (!bytes) return;
      await this.storage.write(`${this.format.name}.damaged-${Date.now()}.json`, bytes);
      await this.file.write(fresh);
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
      const release = await this.storage.lock(`${this.format.name}.lock`);
      if (release) return release;
      await sleep(LOCK_RETRY_MS, patience).catch(() => {});
    }
    throw new Error(`Another window is changing the ${this.format.subject}. Try again.`);
  }
}
