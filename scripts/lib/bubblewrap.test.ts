import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { createScratch } from '../testing/scratch';
import { tryToInstallBubblewrap } from './bubblewrap.mjs';

afterEach(() => {
  vi.unstubAllEnvs();
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
});

/** What it prints on a Linux whose PATH holds only this `apt-get`. */
async function printedWith(aptGet: string, uid: number) {
  const folder = await createScratch({ 'apt-get': `#!/bin/sh\n${aptGet}` });
  chmodSync(join(folder, 'apt-get'), 0o755);
  vi.stubEnv('PATH', folder);
  vi.stubGlobal('process', { ...process, platform: 'linux', getuid: () => uid });
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  tryToInstallBubblewrap();
  return log.mock.calls.join('\n');
}

const INSTALLS = '[ "$*" != "install -y bubblewrap" ] || /bin/cp "$0" "$PATH/bwrap"';

test('root gets bubblewrap installed', async () => {
  expect(await printedWith(INSTALLS, 0)).toMatch(/^Installing the system package "bubblewrap".*$/);
});

test('another user is told how', async () => {
  expect(await printedWith(INSTALLS, 1000)).toMatch(/^The tests of the sandbox need bubblewrap.*$/);
});

test('a failed install does not end the run', async () => {
  expect(await printedWith('exit 100', 0)).toMatch(/exit code 100.*\n.*need bubblewrap/);
});
