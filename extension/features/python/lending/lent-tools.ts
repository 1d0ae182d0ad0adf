import { unlessAborted } from '../../../core/abort';
import type { PythonOperations } from '../operations';
import type { Operation } from '../operations/operation';
import { inputOf, propose, type Proposal } from './proposal';

/** VS Code does not say who calls, so all callers share their variables. */
const OWNER = 'vscode.lm';
/** Nothing tells of a declined confirmation, and each holds its staged files. */
const MOST_KEPT = 8;

/** The operations as `vscode.lm` calls them: once to prepare a confirmation, and again, unconnected, to run. */
export class LentTools {
  private shown: { call: string; proposal: Proposal }[] = [];

  constructor(
    private readonly operations: PythonOperations,
    /** Puts a call to the user, where VS Code's confirmation is not known to cover it. */
    private readonly confirm: (proposal: Proposal) => Promise<boolean>,
  ) {}

  /** What VS Code is to confirm, if anything. */
  async prepare(name: string, input: unknown): Promise<Proposal | undefined> {
    const proposal = await this.propose(name, input);
    if (!hasEffect(proposal)) return undefined;
    this.shown = [...this.shown, { call: JSON.stringify([name, input]), proposal }].slice(-MOST_KEPT);
    return proposal;
  }

  async invoke(name: string, input: unknown, signal: AbortSignal): Promise<{ report: string; result: unknown }> {
    const confirmed = this.takeConfirmed(JSON.stringify([name, input]));
    const proposal = confirmed ?? (await this.propose(name, input));
    // VS Code can be set to confirm by itself, which a secret or a protected path must not slip through.
    const asks = hasEffect(proposal) && (!confirmed || proposal.cautions.length > 0);
    signal.throwIfAborted();
    if (asks && !(await unlessAborted(this.confirm(proposal), signal))) throw new Error('The user declined the call.');
    const result = await proposal.run({ signal });
    return { report: this.named(name).report(result), result };
  }

  /** Undefined when none was shown, or when the same input was shown as two things, as after a script was edited. */
  private takeConfirmed(call: string): Proposal | undefined {
    const candidates = this.shown.filter((each) => each.call === call);
    const looks = new Set(candidates.map(({ proposal: { code, details } }) => JSON.stringify([code, details])));
    const taken = looks.size === 1 ? candidates.slice(-1) : candidates;
    this.shown = this.shown.filter((each) => !taken.includes(each));
    return looks.size === 1 ? taken[0]!.proposal : undefined;
  }

  private propose(name: string, input: unknown): Promise<Proposal> {
    const operation = this.named(name);
    return propose(operation, inputOf(operation, input ?? {}, 'input'), OWNER);
  }

  private named(name: string): Operation {
    return (Object.values(this.operations) as Operation[]).find((operation) => operation.name === name)!;
  }
}

function hasEffect({ effects }: Proposal): boolean {
  return Object.values(effects).includes(true);
}
