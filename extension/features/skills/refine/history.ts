import * as z from 'zod';
import { recordedRevision, type RecordedRevision, type Revision } from '../../../../shared/contract/refine';
import { DecisionFile, type Found } from '../../../core/log/decision-file';
import type { Storage } from '../../../core/log/storage';

const KEPT = 20;

interface Saved {
  /** The newest first. */
  revisions: RecordedRevision[];
}

/** The revisions that were applied in this workspace, with the text before and after each. */
export class History {
  private readonly file: DecisionFile<Saved>;

  constructor(storage: Storage) {
    this.file = new DecisionFile(storage, {
      name: 'refinements',
      schema: z.object({ revisions: z.array(recordedRevision) }),
      empty: { revisions: [] },
      subject: 'skill revisions',
      advice: 'Nothing was changed.',
    });
  }

  read(): Promise<Found<Saved>> {
    return this.file.read();
  }

  async get(id: string): Promise<RecordedRevision> {
    const { revisions, problem } = await this.read();
    const found = revisions.find((each) => each.id === id);
    if (found) return found;
    throw new Error(problem?.message ?? `No revision has the id "${id}". Send /refine history to list them.`);
  }

  /** The oldest go only once a new one is committed, so an edit that fails costs none of them. */
  async mark(revision: Revision, status: RecordedRevision['status']): Promise<void> {
    const marked = { ...revision, status, updatedAt: new Date().toISOString() };
    await this.file.replaceDamaged({ revisions: [] });
    await this.file.update(({ revisions }) => {
      const place = revisions.findIndex(({ id }) => id === revision.id);
      const all = place < 0 ? [marked, ...revisions] : revisions.with(place, marked);
      return { revisions: all.slice(0, status === 'prepared' ? KEPT + 1 : KEPT) };
    });
  }

  /** Puts back what was recorded before an edit that did not happen. */
  restore(id: string, earlier: RecordedRevision | undefined): Promise<void> {
    return this.file.update(({ revisions }) => ({
      revisions: revisions.flatMap((each) => (each.id === id ? (earlier ?? []) : each)),
    }));
  }
}
