import { ACTIVE_ELSEWHERE } from '../../../shared/chats';
import { messageOf } from '../../../shared/errors';
import type { ChatLog } from '../log/chat-log';
import type { Storage } from '../log/storage';
import { Serial } from '../serial';

export class ActiveElsewhere extends Error {
  constructor() {
    super(ACTIVE_ELSEWHERE);
  }
}

export function notSaved(cause: string): string {
  return `This chat could not be saved: ${cause}`;
}

/** Makes this window a chat's only writer while it has work to do or events to save, and no longer. */
export class WriteLease {
  private users = 0;
  private release?: () => Promise<void>;
  private readonly serial = new Serial();

  constructor(
    private readonly storage: Storage,
    private readonly path: string,
    private readonly log: ChatLog,
    /** Catches up with what other windows did before the lock was had. */
    private readonly onAcquired: (isLogChanged: boolean) => Promise<void>,
  ) {}

  /** Resolves once `work` is done and saved. Throws `ActiveElsewhere` when another window writes the chat. */
  async during<Value>(work: () => Promise<Value>): Promise<Value> {
    await this.enter();
    try {
      return await work();
    } finally {
      await this.leave();
    }
  }

  private enter(): Promise<void> {
    return this.serial.run(async () => {
      this.release ??= await this.acquire();
      this.users++;
    });
  }

  /** Never rejects: the log reports a failed write, and the lock stays until those events are saved. */
  private async leave(): Promise<void> {
    await this.log.flush().catch(() => {});
    await this.serial.run(async () => {
      if (--this.users > 0 || !this.log.isSaved) return;
      await this.release?.().catch(() => {});
      this.release = undefined;
    });
  }

  private async acquire(): Promise<() => Promise<void>> {
    // The lock is a write too.
    this.assertKnownFormat();
    const release = await this.storage.lock(this.path).catch((error: unknown) => {
      throw new Error(notSaved(messageOf(error)), { cause: error });
    });
    if (!release) throw new ActiveElsewhere();
    try {
      await this.onAcquired(await this.log.reload());
      this.assertKnownFormat();
      return release;
    } catch (error) {
      await release();
      throw error;
    }
  }

  private assertKnownFormat(): void {
    if (this.log.isNewerFormat) throw new Error('A newer Outrigger saved this chat. Update to continue it.');
  }
}
