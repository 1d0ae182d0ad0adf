import type { LaunchOptions, VsCode } from '../../harness';
import type { ModelServer } from '../../servers/model-server';
import { expect, settingsFor, test as base } from './chat';

export type Call = [tool: string, input: object];

const REFERENCES = 'See `notes.txt:2`.\n\n```\nsnippet\n```';

/** Sends messages whose replies the test scripts, and gives back what the model was told. */
class Agent {
  constructor(
    readonly vscode: VsCode,
    private readonly server: ModelServer,
  ) {}

  /** Returns the messages that the request added after the model's last reply. */
  async send(): Promise<string> {
    const before = this.server.requests.length;
    await this.start([]);
    await this.finish(before + 1);
    return this.newMessages().join('\n');
  }

  /** Returns each call's result. `approve` answers the cards. */
  async call(calls: Call[], approve?: () => Promise<void>): Promise<string[]> {
    const before = this.server.requests.length;
    await this.start(calls);
    await approve?.();
    await this.finish(before + 2);
    return this.newMessages();
  }

  async allow(...titles: string[]): Promise<void> {
    for (const title of titles) {
      const card = this.vscode.chat.getByRole('article').filter({ hasText: title });
      await card.getByRole('button', { name: 'Allow once' }).click();
    }
  }

  private async start(calls: Call[]): Promise<void> {
    const scripted = calls.map(([tool, input]) => ({ name: `workspace_${tool}`, arguments: input }));
    if (calls.length > 0) this.server.reply({ calls: scripted, pieceLength: 1000 });
    this.server.reply(() => ({ text: `Done after ${this.server.requests.length}. ${REFERENCES}` }));
    await this.vscode.chat.getByRole('textbox', { name: 'Message', exact: true }).fill('Go on');
    await this.vscode.chat.getByRole('button', { name: 'Send', exact: true }).click();
  }

  private async finish(requests: number): Promise<void> {
    await expect(this.vscode.chat.getByRole('feed')).toContainText(`Done after ${requests}.`);
    await expect(this.vscode.chat.getByRole('button', { name: 'Send', exact: true })).toBeVisible();
  }

  private newMessages(): string[] {
    const messages = this.server.requests.at(-1)!.body.messages as { role: string; content: string }[];
    return messages.slice(messages.findLastIndex(({ role }) => role === 'assistant') + 1).map(({ content }) => content);
  }
}

export const test = base.extend<{ start: (options: LaunchOptions) => Promise<Agent> }>({
  start: async ({ launch, startServer }, provide) => {
    const server = await startServer();
    await provide(async (options) => {
      const settings = { ...settingsFor(server), ...options.settings };
      const vscode = await launch({ ...options, settings });
      await vscode.openChat();
      return new Agent(vscode, server);
    });
    expect(server.rejections).toEqual([]);
  },
});

export const replace = (path: string, oldText: string, newText: string): Call => [
  'replace_text',
  { path, oldText, newText },
];
