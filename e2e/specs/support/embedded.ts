import type { Locator } from '@playwright/test';
import type { VsCode } from '../../harness';
import type { Settings } from '../../harness/settings';
import { startModelHub, type ModelHub } from '../../servers/model-hub';
import { test as base } from './chat';

export const REVISION = '0123456789abcdef0123456789abcdef01234567';

export const test = base.extend<{ startHub: typeof startModelHub }>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  startHub: async ({}, provide) => {
    const hubs: ModelHub[] = [];
    await provide(async (...setup) => {
      const hub = await startModelHub(...setup);
      hubs.push(hub);
      return hub;
    });
    await Promise.all(hubs.map((hub) => hub.close()));
  },
});

/** Settings whose first profile is the default. Each is a Transformers.js model on `hub`, unless it says otherwise. */
export function embeddedSettings(hub: ModelHub, ...profiles: ({ id: string } & Record<string, unknown>)[]): Settings {
  return {
    'outrigger.showDefaultProfiles': false,
    'outrigger.embedded.modelMirror': hub.origin,
    'outrigger.defaultProfile': profiles[0]!.id,
    'outrigger.profiles': profiles.map((profile) => ({
      provider: 'transformers',
      model: `test/${profile.id}`,
      revision: REVISION,
      ...profile,
    })),
  };
}

/** The editor's own dialog, which asks before a download. */
export const question = ({ page }: VsCode): Locator => page.locator('.monaco-dialog-box');

export async function answerQuestion(vscode: VsCode, answer: 'Download' | 'Cancel'): Promise<void> {
  await question(vscode).getByRole('button', { name: answer }).click();
}

/** The ids of the browser's workers that hold a model or its downloads. */
export async function modelWorkers({ page }: VsCode): Promise<string[]> {
  const session = await page.context().browser()!.newBrowserCDPSession();
  const { targetInfos } = await session.send('Target.getTargets');
  await session.detach();
  return targetInfos.filter(({ title }) => title.startsWith('outrigger-')).map(({ targetId }) => targetId);
}
