import { mkdtemp, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base } from '@playwright/test';
import { ensureChromium, findHeadlessShell } from '../../scripts/lib/chromium.mjs';
import type { WorkerOptions } from './config';
import { KeptTab } from './kept-tab';
import { type LaunchOptions, openWindow } from './open-window';
import { notePageProblems } from './page-problems';
import { type Server, startServer } from './server';
import type { VsCode } from './vscode';

export { expect } from '@playwright/test';
export type { LaunchOptions, VsCode };

export type Launch = (options?: LaunchOptions) => Promise<VsCode>;

const offline = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'];

export const test = base.extend<{ launch: Launch }, WorkerOptions & { codeServer: Server; keptTab: KeptTab }>({
  host: ['node', { option: true, scope: 'worker' }],
  isLean: [false, { option: true, scope: 'worker' }],

  launchOptions: [
    async ({ launchOptions, isLean }, provide, { project }) => {
      const args = [...offline, ...(isLean ? ['--disable-gpu'] : []), ...(launchOptions.args ?? [])];
      const shell = isLean && project.use.headless !== false ? findHeadlessShell() : undefined;
      await provide({ ...launchOptions, args, executablePath: shell ?? (await ensureChromium()) });
    },
    { scope: 'worker', timeout: 600_000 },
  ],

  codeServer: [
    async ({ host, isLean }, provide) => {
      const scratchDir = await realpath(await mkdtemp(join(tmpdir(), 'outrigger-')));
      try {
        const server = await startServer(scratchDir, host, isLean);
        await provide(server);
        await server.stop();
      } finally {
        await rm(scratchDir, { recursive: true, force: true, maxRetries: 5 });
      }
    },
    { scope: 'worker', timeout: 600_000 },
  ],

  keptTab: [({ browser }, provide) => provide(new KeptTab(browser)), { scope: 'worker' }],

  page: async ({ codeServer, keptTab, context, isLean, bypassCSP }, provide) => {
    if (isLean && !bypassCSP) {
      await keptTab.lend(codeServer.url, provide);
    } else {
      await provide(await context.newPage());
      await context.close();
    }
    await codeServer.reset();
  },

  launch: async ({ codeServer, page }, provide, testInfo) => {
    const problems = notePageProblems(page);
    await provide((options = {}) => openWindow(codeServer, page, options));

    if (testInfo.status !== testInfo.expectedStatus) {
      await page.screenshot({ path: testInfo.outputPath('failure.png') }).catch(() => undefined);
      await writeFile(testInfo.outputPath('page.log'), problems());
      await codeServer.copyLogs(testInfo.outputPath('logs'));
    }
  },
});
