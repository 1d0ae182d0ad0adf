import type { ChangeLabel } from '../../../core/edits/change-record';
import type { Edits } from '../../../core/edits/edits';
import { Serial } from '../../../core/serial';
import { charge } from './charge.node';
import { compare } from './compare';
import { Copies } from './copies.node';
import { OtherWriters, type Period } from './other-writers.node';
import { readChanges } from './read-changes.node';
import { scan } from './scan.node';
import type { Limits, Snapshot } from './snapshot';
import { failureOf } from './wording';

export interface TrackedChanges {
  /** The journal's record. Absent when nothing changed. */
  changeId?: string;
  /** For the model. */
  note?: string;
}

interface Baseline {
  snapshot: Snapshot;
  copies: Copies;
}

interface Run {
  label: ChangeLabel;
  period: Period;
  others: OtherWriters;
}

/** Records what commands change, from a look at the workspace before each and another after it. */
export class Tracker {
  private copies?: Copies;
  private latest?: Snapshot;
  private readonly running = new Set<Run>();
  private readonly baselines = new Serial();

  constructor(
    private readonly edits: Edits,
    private readonly limits: Limits,
  ) {}

  /** Rejects only when the signal aborts. What it returns never does, and must be called. */
  async begin(label: ChangeLabel, signal: AbortSignal): Promise<() => Promise<TrackedChanges>> {
    const run = this.join(label);
    let record: () => Promise<TrackedChanges>;
    try {
      const since = await this.edits.beginCommand(label, signal);
      const baseline = await this.baselines.run(() => this.takeBaseline(signal));
      record = () => this.recordChanges(run, baseline, since);
    } catch (error) {
      if (signal.aborted) {
        this.leave(run);
        await this.edits.journal.forgetCommand(label.chatId, label.row).catch(() => {});
        throw signal.reason;
      }
      record = () => Promise.reject(error);
    }
    return () => {
      run.period.to = Date.now();
      return record()
        .catch((error: unknown) => this.recordFailure(label, failureOf(error)))
        .finally(() => this.leave(run));
    };
  }

  private join(label: ChangeLabel): Run {
    const run = { label, period: { from: Date.now(), to: Infinity }, others: new OtherWriters(this.edits.workspace) };
    for (const other of this.running) {
      if (other.label.chatId === label.chatId) continue;
      other.others.commands.push(run.period);
      if (other.period.to === Infinity) run.others.commands.push(other.period);
    }
    this.running.add(run);
    return run;
  }

  private leave(run: Run): void {
    run.period.to = Math.min(run.period.to, Date.now());
    run.others.dispose();
    this.running.delete(run);
  }

  private async takeBaseline(signal: AbortSignal): Promise<Baseline> {
    const { edits, limits } = this;
    const snapshot = await scan(edits.workspace, { limits, signal, previous: this.latest });
    if (this.copies?.isWasteful && this.running.size === 1) {
      this.copies.close();
      this.copies = this.latest = undefined;
    }
    const copies = (this.copies ??= new Copies(limits));
    await copies.fill(snapshot, this.latest, signal);
    this.latest = snapshot;
    return { snapshot, copies };
  }

  private async recordChanges(
    { label, period, others }: Run,
    { snapshot, copies }: Baseline,
    since: number,
  ): Promise<TrackedChanges> {
    const { edits, limits } = this;
    const { workspace, journal } = edits;
    const after = await scan(workspace, { limits, previous: snapshot, follows: true });
    const differences = compare(snapshot, after);
    const changes = await readChanges({ workspace, copies, limits, startedAt: period.from }, differences);
    let note: string | undefined;
    const record = await edits.endCommand(label, async () => {
      if (changes.length + differences.folders.length + differences.lostIgnored.length > 0)
        others.addRecords(await journal.list(undefined, since));
      const charged = await charge(workspace, { ...differences, changes, isCut: snapshot.isCut }, others, limits);
      note = charged.note;
      return charged;
    });
    return { changeId: record?.id, note };
  }

  private async recordFailure(label: ChangeLabel, gap: string): Promise<TrackedChanges> {
    const record = await this.edits
      .endCommand(label, async () => ({ writes: [], folders: [], unrestorable: [], gap }))
      .catch(() => void this.edits.report(`“${label.title}”: ${gap}`));
    return { changeId: record?.id, note: gap };
  }
}
