import { counted } from '../../../shared/amounts';
import { messageOf } from '../../../shared/errors';
import type { IndexStatus } from '../../../shared/search';
import { Serial } from '../../core/serial';
import { Throttle } from '../../core/throttle';
import { Pace } from '../../core/workspace/pace';
import type { IndexHost } from './host';
import { Snapshot } from './snapshot';

const STATUS_GAP_MS = 250;
/** Changes come in bursts, as from a checkout. */
const UPDATE_DELAY_MS = 1000;
/** From here on a build is about as quick as an update, and it shows progress and can be cancelled. */
const MANY_CHANGES = 500;

/** Builds the index in the background, and keeps it current. */
export class WorkspaceIndex {
  /** What searches use. A first build is searched as it grows, and a later one replaces it only when it is whole. */
  snapshot?: Snapshot;
  private building?: { controller: AbortController; progress: NonNullable<IndexStatus['progress']> };
  private isWhole = false;
  /** Changes were left to a build that has not finished. */
  private isBehind = false;
  private isStarted = false;
  private updatedAt?: number;
  private problem?: string;
  private timer?: ReturnType<typeof setTimeout>;
  private readonly changed = new Set<string>();
  private readonly work = new Serial();
  private readonly ending = new AbortController();
  private readonly telling = new Throttle(() => this.host.onStatus(this.status));

  constructor(readonly host: IndexHost) {}

  get status(): IndexStatus {
    const { snapshot, building, updatedAt, problem } = this;
    const skipped = [...(snapshot?.skipped ?? [])].filter(([, count]) => count > 0);
    return {
      ...(snapshot?.totals ?? { files: 0, bytes: 0 }),
      progress: building?.progress,
      updatedAt,
      problem,
      gaps: this.gaps(),
      skipped: skipped.map(([reason, count]) => `${count} ${reason}`).toSorted(),
    };
  }

  /** Begins the first build. One that was cancelled, or has failed, stays so. */
  start(): void {
    if (!this.isStarted) void this.rebuild();
  }

  /** `discards` is for new folders, rules or limits, under which the old index must not be searched meanwhile. */
  rebuild({ discards = false } = {}): Promise<void> {
    if (!this.host.workspace.isTrusted() || this.ending.signal.aborted) return Promise.resolve();
    this.cancel();
    if (discards) this.discard();
    const building = { controller: new AbortController(), progress: { done: 0 } as { done: number; total?: number } };
    const { signal } = building.controller;
    this.building = building;
    this.isStarted = true;
    this.problem = undefined;
    this.telling.run();
    return this.attempt(signal, async () => {
      const snapshot = new Snapshot(this.host, this.snapshot);
      if (!this.isWhole) this.snapshot = snapshot;
      await snapshot.build(signal, (done, total) => {
        building.progress = { done, total };
        this.telling.request(STATUS_GAP_MS);
      });
      signal.throwIfAborted();
      this.snapshot = snapshot;
      this.isWhole = true;
      this.isBehind = false;
      this.problem = undefined;
    }).finally(() => {
      if (this.building === building) this.building = undefined;
      this.telling.run();
    });
  }

  cancel(): void {
    this.building?.controller.abort();
  }

  noteChange(uri: string): void {
    if (!this.isStarted || this.ending.signal.aborted) return;
    this.changed.add(uri);
    this.timer ??= setTimeout(() => void this.settle(), UPDATE_DELAY_MS);
  }

  /** Resolves once the build, and every change noted so far, is in. */
  async settle(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    const { signal } = this.ending;
    await this.work.run(async () => {});
    if (this.changed.size === 0) return this.work.run(async () => {});
    const uris = [...this.changed];
    this.changed.clear();
    if (!this.snapshot) return;
    if (this.isWhole && (await this.areMany(this.snapshot, uris))) {
      this.isBehind = true;
      return this.rebuild();
    }
    await this.attempt(signal, async () => this.snapshot?.update(uris, signal));
    // A folder may just have gone while it was walked. A real fault fails the build too.
    if (this.problem && !this.building) return this.rebuild();
    this.telling.request(STATUS_GAP_MS);
  }

  dispose(): void {
    this.cancel();
    this.ending.abort();
    clearTimeout(this.timer);
    this.telling.restart();
  }

  /** A build's output and Git's own files come by the thousand, and do not count. */
  private async areMany(snapshot: Snapshot, uris: string[]): Promise<boolean> {
    const pace = new Pace(new AbortController().signal);
    let count = 0;
    for (const uri of uris.length < MANY_CHANGES ? [] : uris) {
      if (pace.isDue()) await pace.rest();
      if (snapshot.isAffectedBy(uri) && ++count === MANY_CHANGES) return true;
    }
    return false;
  }

  /** After a failure nothing is known about what must stay out, so nothing is kept. */
  private attempt(signal: AbortSignal, step: () => Promise<void>): Promise<void> {
    return this.work.run(async () => {
      try {
        signal.throwIfAborted();
        await step();
        this.updatedAt = Date.now();
      } catch (error) {
        if (signal.aborted) return;
        this.discard();
        this.problem = messageOf(error);
      }
    });
  }

  private discard(): void {
    this.snapshot = this.updatedAt = undefined;
    this.isWhole = this.isBehind = false;
  }

  private gaps(): string[] {
    const { snapshot, isWhole, building, isStarted, problem } = this;
    const unreadable = snapshot?.unreadable.size;
    const gaps = [
      !isWhole && building && 'It is still being built.',
      !isWhole && !building && isStarted && !problem && 'Indexing was cancelled.',
      this.isBehind && 'Many files have changed since it was built.',
      snapshot?.hasTooManyFiles && `It stopped at ${snapshot.limits.maxFiles} files (outrigger.index.maxFiles).`,
      snapshot?.isTooLarge && `It stopped at ${snapshot.limits.maxTotalBytes} bytes (outrigger.index.maxTotalBytes).`,
      unreadable && `${counted(unreadable, 'folder')} could not be read.`,
    ];
    return gaps.filter((gap) => typeof gap === 'string');
  }
}
