import * as z from 'zod';
import type { RecordedRevision, Revision } from '../../../../shared/contract/refine';
import { messageOf } from '../../../../shared/errors';
import type { Chat } from '../../../core/chat/chat';
import type { Edits } from '../../../core/edits/edits';
import { proposeChanges } from '../../../core/edits/propose';
import { describeFailure } from '../../../core/failure';
import type { Storage } from '../../../core/log/storage';
import type { PreparedCall, Tool, ToolContext } from '../../../core/tool';
import { reachPath } from '../../../core/workspace/access';
import { splitName } from '../actions';
import type { Catalog } from '../catalog';
import { History } from './history';
import { assertRevisable, revise } from './revise';
import { findTarget, type Target } from './target';

export interface Services {
  edits: Edits;
  storage: Storage;
  catalog: Catalog;
  showDiff(title: string, before: string, after: string): Promise<void>;
  onPending(pending: Revision | undefined): void;
}

/** One way through a revision. */
interface Step {
  title: string;
  /** The digest that the file must have, and the text that it gets. */
  from: string;
  to: string;
  /** How it is recorded before the edit, and after it. */
  statuses: [RecordedRevision['status'], RecordedRevision['status']];
  earlier?: RecordedRevision;
}

/** `/refine`: at most one preview, which lasts until a reload, and the revisions that were applied. */
export class Refinements {
  readonly history: History;
  pending?: Revision;

  constructor(private readonly services: Services) {
    this.history = new History(services.storage);
  }

  /** Returns the new revision, unless the user stopped it. */
  async preview(chat: Chat, typed: string): Promise<Revision | undefined> {
    const { edits, catalog } = this.services;
    const [name, correction] = splitName(typed.trim());
    if (!correction) throw new Error('Name a skill and say what to correct: /refine NAME CORRECTION.');
    const target = await findTarget(edits.workspace, catalog, name);
    assertRevisable(target, correction);
    let revision: Revision | undefined;
    await chat.withModel(async (turn) => {
      revision = await revise(turn, edits.workspace, name, target, correction).catch((error: unknown) => {
        throw new Error(`The skill was not revised. ${describeFailure(error)}`, { cause: error });
      });
    });
    if (!revision) return undefined;
    this.setPending(revision);
    await this.showDiff(revision.id);
    return revision;
  }

  discard(): void {
    if (!this.pending) throw new Error('There is no preview to discard.');
    this.setPending(undefined);
  }

  async showDiff(id: string): Promise<void> {
    const { skill, before, after } = this.pending?.id === id ? this.pending : await this.history.get(id);
    await this.services.showDiff(`${skill}: revision ${id}`, before, after);
  }

  async apply(chat: Chat, id: string): Promise<void> {
    const revision = this.previewOf(id);
    const title = `Apply revision ${id} to skill ${revision.skill}`;
    await this.propose(chat, revision, {
      title,
      from: revision.beforeSha256,
      to: revision.after,
      statuses: ['prepared', 'committed'],
    });
  }

  /** False when there was only a record to close. */
  async rollBack(chat: Chat, id: string): Promise<boolean> {
    const earlier = await this.history.get(id);
    if (earlier.status === 'rolled_back') throw new Error(`Revision ${id} is already rolled back.`);
    if ((await this.targetOf(earlier)).digest === earlier.beforeSha256) {
      await this.history.mark(earlier, 'rolled_back');
      return false;
    }
    const title = `Roll back revision ${id} of skill ${earlier.skill}`;
    await this.propose(chat, earlier, {
      title,
      from: earlier.afterSha256,
      to: earlier.before,
      statuses: ['rollback_prepared', 'rolled_back'],
      earlier,
    });
    return true;
  }

  private previewOf(id: string): Revision {
    if (this.pending?.id === id) return this.pending;
    throw new Error(
      this.pending
        ? `The preview that waits is ${this.pending.id}. Send /refine apply ${this.pending.id}.`
        : 'No preview waits. One lasts until it is applied or discarded, or the window reloads.',
    );
  }

  private async propose(chat: Chat, revision: Revision, step: Step): Promise<void> {
    // Here too, so that a stale revision gets a message and leaves no failed call in the chat.
    await this.unchangedTarget(revision, step);
    const tool: Tool = {
      name: 'skills/refine',
      description: 'Write a revision of a skill.',
      schema: z.object({ id: z.string() }),
      effect: 'write',
      prepare: (_, context) => this.prepare(revision, step, context),
    };
    await chat.callByHand(tool, { id: revision.id });
  }

  private async prepare(revision: Revision, step: Step, context: ToolContext): Promise<PreparedCall> {
    const { edits } = this.services;
    const target = await this.unchangedTarget(revision, step);
    const file = await reachPath(edits.workspace, context, target.file.path, 'write');
    const change = { action: 'write', file, before: target.content, text: step.to, isIndivisible: true } as const;
    const edit = await proposeChanges(edits, [change], context);
    return {
      title: step.title,
      card: edit.card,
      run: async (running, review) => {
        if (!step.earlier) this.previewOf(revision.id);
        await this.unchangedTarget(revision, step);
        const [begun, done] = step.statuses;
        await this.history.mark(revision, begun);
        const output = await edit.run(running, review).catch(async (error: unknown) => {
          // A record that stays open does no harm: a rollback looks at the file first.
          await this.history.restore(revision.id, step.earlier).catch(() => {});
          throw error;
        });
        if (this.pending === revision) this.setPending(undefined);
        const summary = await this.history.mark(revision, done).then(
          () => output.summary,
          (error: unknown) => `Done, but its record is still ${begun}. ${messageOf(error)}`,
        );
        return { ...output, summary };
      },
    };
  }

  private targetOf({ skill, target }: Revision): Promise<Target> {
    return findTarget(this.services.edits.workspace, this.services.catalog, skill, target);
  }

  private async unchangedTarget(revision: Revision, { from }: Step): Promise<Target> {
    const target = await this.targetOf(revision);
    if (target.digest !== from)
      throw new Error(`${target.file.path} has changed since revision ${revision.id}, so it stays as it is.`);
    return target;
  }

  private setPending(revision: Revision | undefined): void {
    this.pending = revision;
    this.services.onPending(revision);
  }
}
