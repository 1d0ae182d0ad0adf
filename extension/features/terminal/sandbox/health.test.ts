import { expect, it, onTestFinished, vi } from 'vitest';
import { findingsOf } from '../../../testing/health';
import { sandboxChecks } from './health.node';
import { findSandbox } from './index.node';

const check = async (setting: 'auto' | 'required' | 'off') =>
  (await findingsOf(sandboxChecks({ sandboxSetting: () => setting })))['Sandbox']!;

it('agrees with what a command would find, unless the sandbox is off', async () => {
  expect((await check('auto')).state).toBe('missing' in (await findSandbox()) ? 'failed' : 'passed');
  expect((await check('off')).state).toBe('inapplicable');
});

it.runIf(process.platform === 'linux')('tries it anew, and says what a broken one means for commands', async () => {
  await findSandbox();
  vi.stubEnv('OUTRIGGER_BWRAP', '/bin/false');
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(await check('auto')).toMatchObject({ state: 'failed', fix: expect.stringContaining('ended with 1') });
  expect((await check('required')).summary).toContain('let no command run');
});
