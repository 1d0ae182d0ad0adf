import type { Locator } from '@playwright/test';
import { expect, test as base, type VsCode } from '../../harness';
import type { Settings } from '../../harness/settings';
import { startModelServer, type ModelServer } from '../../servers/model-server';
import type { ServerOptions } from '../../servers/script';

export { expect };

export const test = base.extend<{ startServer(options?: ServerOptions): Promise<ModelServer> }>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  startServer: async ({}, provide) => {
    const servers: ModelServer[] = [];
    await provide(async (options) => {
      const server = await startModelServer(options);
      servers.push(server);
      return server;
    });
    await Promise.all(servers.map((server) => server.close()));
  },
});

/** Settings whose first profile is the default. Each profile is on `origin` unless it says otherwise. */
export function settingsFor({ origin }: { origin: string }, ...profiles: Record<string, unknown>[]): Settings {
  const defaults = { id: 'small', provider: 'openai-compatible', model: 'small', baseUrl: origin };
  const all = (profiles.length > 0 ? profiles : [{}]).map((profile) => ({ ...defaults, ...profile }));
  return { 'outrigger.showDefaultProfiles': false, 'outrigger.defaultProfile': all[0]!.id, 'outrigger.profiles': all };
}

export const messageBox = ({ chat }: VsCode): Locator => chat.getByRole('textbox', { name: 'Message', exact: true });
export const button = ({ chat }: VsCode, name: string): Locator => chat.getByRole('button', { name, exact: true });
export const feed = ({ chat }: VsCode): Locator => chat.getByRole('feed');
export const lastRow = ({ chat }: VsCode): Locator => chat.getByRole('article').last();

export async function enter(vscode: VsCode, text: string): Promise<void> {
  await messageBox(vscode).fill(text);
  await messageBox(vscode).press('Enter');
}

/** Waits until the turn is over, and its last row holds `text`. */
export async function expectEnding(vscode: VsCode, text: string | RegExp): Promise<void> {
  await expect(lastRow(vscode)).toContainText(text);
  await expect(button(vscode, 'Send')).toBeVisible();
}
