import { messageOf } from '../../../../shared/errors';
import type { GitFactsCardData } from '../../../../shared/github-commits';
import { unlessAborted } from '../../../core/abort';
import { oneLine } from '../../../core/text';
import type { PreparedCall, ToolContext, ToolOutput } from '../../../core/tool';
import { normalizeLineEndings } from '../../../core/workspace/lines';
import { defaultBranchCaution } from '../commits/remote';
import type { GitHubParts } from '../parts';
import { findDestination } from './destination';
import type { MessageInput, SourceControl } from './source-control';

/** The provider may wait for the user, or for hooks. */
const DEADLINE_MS = 10 * 60_000;
const PROVIDER_NOTE = 'The provider chooses the files, and may publish the commit at once.';
const HOOKS_NOTE = 'It runs the repository’s hooks, without a sandbox.';
const UNKNOWN_BRANCH = 'Its branch could not be told, and may be the default branch.';
const CHECK = 'Check Source Control, or github/status, before you try again.';

/** Commits through whichever provider fills the Source Control view. */
export class Committer {
  /** The one text that may be replaced, since the user did not write it. */
  private placed?: string;

  constructor(
    private readonly control: SourceControl,
    private readonly parts: GitHubParts,
  ) {}

  async prepareMessage(message: string): Promise<PreparedCall> {
    const input = await this.theInput();
    const data: GitFactsCardData = { facts: { Provider: input.provider }, message };
    return {
      title: 'Prepare a commit message',
      card: { kind: 'git-facts', data },
      run: async ({ signal }) => {
        await this.place(input, message, signal);
        return {
          content: 'The message is in the Source Control input. Nothing was committed: that is up to the user.',
          summary: 'Ready in Source Control',
          endsTurn: true,
        };
      },
    };
  }

  async prepareCommit(given: string | undefined, context: ToolContext): Promise<PreparedCall> {
    const input = await this.theInput();
    const { provider, rootUri } = input;
    const message = given ?? textOf(input);
    if (!message) throw new Error('The Source Control input is empty. Give a message.');
    // A repository on a disk can name programs in many ways, so it is not searched for them.
    const mayRunHooks = provider === 'git' || !rootUri || /^(file|vscode-remote):/.test(rootUri);
    const note = mayRunHooks ? `${PROVIDER_NOTE} ${HOOKS_NOTE}` : PROVIDER_NOTE;
    const branch = await findDestination(this.parts, context.signal);
    if (!branch) context.caution(UNKNOWN_BRANCH);
    else if (branch.isDefault) context.caution(defaultBranchCaution(branch.name));
    const facts = { Provider: provider, ...(branch && { Branch: branch.name }) };
    const data: GitFactsCardData = { facts, message, note };
    return {
      title: 'Commit in Source Control',
      card: { kind: 'git-facts', data },
      asksInAuto: mayRunHooks,
      deadlineMs: DEADLINE_MS,
      run: async ({ signal }) => {
        const now = await this.theInput();
        if (now.provider !== provider || now.rootUri !== rootUri) {
          throw new Error('Source Control has another repository now. Nothing was committed.');
        }
        if (branch && (await findDestination(this.parts, signal))?.name !== branch.name) {
          throw new Error(`The workspace is no longer known to be on ${branch.name}. Nothing was committed.`);
        }
        await this.place(now, message, signal);
        return this.commit(now, signal);
      },
    };
  }

  private async commit(input: MessageInput, signal: AbortSignal): Promise<ToolOutput> {
    signal.throwIfAborted();
    try {
      await unlessAborted(this.control.accept(), signal);
      await this.control.waitFor(() => textOf(input) === '', signal);
    } catch (error) {
      if (!signal.aborted)
        throw new Error(`The provider failed: ${oneLine(messageOf(error), 600)} ${CHECK}`, { cause: error });
      const content = `Stopped after the provider was asked to commit, which it may still do. ${CHECK}`;
      return { content, summary: 'The provider may still commit', outcome: 'cancelled' };
    }
    if (textOf(input) !== '') {
      throw new Error(
        `No commit was observed: the input still holds a message. The provider may have had nothing to commit, have refused, or still be at work. ${CHECK}`,
      );
    }
    return {
      content: `The provider (${input.provider}) ran its commit action and emptied the input, as it does after a commit. It does not tell which commit it made, or whether that is published.`,
      summary: 'Accepted by the provider',
    };
  }

  private async place(input: MessageInput, message: string, signal: AbortSignal): Promise<void> {
    const wanted = normalizeLineEndings(message);
    await this.control.focusInput(signal);
    const found = textOf(input);
    if (found === wanted) return;
    if (found && found !== this.placed) {
      throw new Error(
        `The Source Control input holds the user’s own message, which was left as it is: ${JSON.stringify(oneLine(found, 300))}`,
      );
    }
    const isSet = await input.setText(wanted);
    this.placed = wanted;
    // An input that appears late starts again from the provider's value.
    if (isSet) await this.control.focusInput(signal);
    if (textOf(input) !== wanted)
      throw new Error('The Source Control input did not keep the message. Nothing was committed.');
  }

  private async theInput(): Promise<MessageInput> {
    const missing = await this.control.missingCommands();
    const [input, ...others] = this.control.inputs();
    if (!input) throw new Error('Source Control has no repository with a message input. No provider is active here.');
    if (missing.length > 0) throw new Error(`This editor lacks the commands ${missing.join(', ')}.`);
    if (others.length > 0) {
      throw new Error(
        'Source Control has several repositories, and VS Code does not tell which is active. Give the user the message instead.',
      );
    }
    return input;
  }
}

function textOf(input: MessageInput): string {
  return normalizeLineEndings(input.text()).trim();
}
