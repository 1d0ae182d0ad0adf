import * as z from 'zod';
import type { Caller, ModelAccess } from '../../../../shared/contract/extensions';
import type { PricedUsage } from '../../../../shared/events';
import { tally } from '../../../../shared/usage';
import { DecisionFile } from '../../../core/log/decision-file';
import { addToTally, NO_REQUESTS } from '../../../core/log/ledger';
import type { Storage } from '../../../core/log/storage';
import { ApiError } from '../../../vscode/api-error';

export type Identity = Pick<Caller, 'id' | 'name'>;

export interface AccessParts {
  storage: Storage;
  /** Undefined when the question is dismissed. */
  askUser(caller: Identity): Promise<boolean | undefined>;
  onChange(): void;
  logError(error: unknown): void;
}

const ADVICE = 'Run Outrigger: Manage Model Access.';

const PROBLEMS = {
  newer: 'A newer Outrigger saved which extensions may use your models. Update to use or change that.',
  damaged: 'The record of which extensions may use your models is damaged.',
  unreadable: 'The record of which extensions may use your models could not be read.',
};

const saved = z.object({
  callers: z.array(z.object({ id: z.string(), name: z.string(), isAllowed: z.boolean(), usage: tally.optional() })),
});

/** Which extensions may use the user's models, and what each has used. */
export class Access {
  private readonly file: DecisionFile<{ callers: Caller[] }>;
  /** A question that was dismissed stays here, so that a caller cannot raise it again and again. */
  private readonly questions = new Map<string, Promise<boolean>>();
  /** Listed as not allowed, so that the user can still allow them. */
  private readonly dismissed = new Map<string, Caller>();
  private readonly revocations = new Map<string, AbortController>();
  private readonly unsaved: { id: string; usage: PricedUsage }[] = [];

  constructor(private readonly parts: AccessParts) {
    const format = { name: 'model-access', subject: 'model access decisions', advice: ADVICE };
    this.file = new DecisionFile(parts.storage, { ...format, schema: saved, empty: { callers: [] } });
  }

  async list(): Promise<ModelAccess> {
    const { callers, problem } = await this.file.read();
    return {
      callers: this.withDismissed(callers),
      problem: problem && { kind: problem.kind, message: PROBLEMS[problem.kind] },
    };
  }

  /** Throws unless the user allows the caller. Returns a signal that aborts when they revoke that in this window. */
  async admit(caller: Identity): Promise<AbortSignal> {
    const revocation = this.revocations.get(caller.id) ?? new AbortController();
    this.revocations.set(caller.id, revocation);
    const { callers, problem } = await this.list();
    if (problem) throw new ApiError('access-denied', `${problem.message} ${ADVICE}`);
    const isAllowed = callers.find(({ id }) => id === caller.id)?.isAllowed ?? (await this.askOnce(caller));
    if (!isAllowed) throw denied(caller.id);
    return revocation.signal;
  }

  async set(id: string, isAllowed: boolean): Promise<void> {
    await this.change((callers) =>
      this.withDismissed(callers, id).map((each) => (each.id === id ? { ...each, isAllowed } : each)),
    );
    this.questions.delete(id);
    if (isAllowed) return;
    this.revocations.get(id)?.abort(denied(id));
    this.revocations.delete(id);
  }

  async reset(): Promise<void> {
    await this.file.replaceDamaged({ callers: [] });
    this.questions.clear();
    this.dismissed.clear();
    this.parts.onChange();
  }

  /** Never rejects, since the answer is paid for. What cannot be saved now is saved with the next request. */
  async record(id: string, usage: PricedUsage): Promise<void> {
    const batch = [...this.unsaved.splice(0), { id, usage }];
    const withBatch = (caller: Caller) =>
      batch
        .filter((each) => each.id === caller.id)
        .reduce((sum, each) => ({ ...sum, usage: addToTally(sum.usage ?? NO_REQUESTS, each.usage) }), caller);
    try {
      await this.change((callers) => callers.map(withBatch));
    } catch (error) {
      this.unsaved.push(...batch);
      this.parts.logError(error);
    }
  }

  private withDismissed(callers: Caller[], only?: string): Caller[] {
    const isMissing = ({ id }: Caller) => id === (only ?? id) && !callers.some((each) => each.id === id);
    return [...callers, ...[...this.dismissed.values()].filter(isMissing)];
  }

  private askOnce(caller: Identity): Promise<boolean> {
    const question = this.questions.get(caller.id) ?? this.ask(caller);
    this.questions.set(caller.id, question);
    return question;
  }

  private async ask(caller: Identity): Promise<boolean> {
    const isAllowed = await this.parts.askUser(caller);
    if (isAllowed === undefined) {
      this.dismissed.set(caller.id, { ...caller, isAllowed: false });
      this.parts.onChange();
      return false;
    }
    // Another window may have asked meanwhile, and recorded usage since.
    await this.change((callers) => [
      ...callers.filter(({ id }) => id !== caller.id),
      { ...callers.find(({ id }) => id === caller.id), ...caller, isAllowed },
    ]).catch((error: unknown) => {
      this.questions.delete(caller.id);
      throw error;
    });
    return isAllowed;
  }

  private async change(changed: (callers: Caller[]) => Caller[]): Promise<void> {
    await this.file.update(({ callers }) => ({ callers: changed(callers) }));
    this.parts.onChange();
  }
}

function denied(id: string): ApiError {
  return new ApiError('access-denied', `${id} is not allowed to use Outrigger’s models. ${ADVICE}`);
}
