import { chmodSync } from 'node:fs';
import { expect, test } from 'vitest';
import { diskWorkspace } from '../../../core/workspace/testing/disk-workspace';
import { findBubblewrap } from './find-bubblewrap.node';

async function findWith(script: string, machine: Record<string, string> = {}) {
  const disk = await diskWorkspace({ bwrap: `#!/bin/sh\n${script}`, ...machine });
  chmodSync(disk.pathOf('bwrap'), 0o755);
  return findBubblewrap([disk.pathOf('absent'), disk.pathOf('bwrap')], disk.pathOf('.'));
}

test('where it is missing, the reason names the package', async () => {
  expect(await findBubblewrap([])).toEqual({ missing: expect.stringContaining('Install the package “bubblewrap”') });
});

test.each([
  [{ '.dockerenv': '' }, 'This container'],
  [{ 'proc/sys/kernel/apparmor_restrict_unprivileged_userns': '1\n' }, 'AppArmor'],
  [{ 'proc/sys/user/max_user_namespaces': '0\n' }, 'user.max_user_namespaces=15000'],
  [{ 'proc/sys/kernel/osrelease': '4.4.0-19041-Microsoft\n' }, 'WSL 1'],
  [{}, 'needs user namespaces'],
])('where it fails with %j, the reason has the cause and its own words', async (machine, cause) => {
  const found = await findWith('echo "bwrap: refused" >&2; exit 1', machine);
  expect(found).toEqual({ missing: expect.stringMatching(`${cause}.*\\(bwrap: refused\\)$`) });
});

test('an old one serves without the option that it lacks', async () => {
  expect(await findWith('case "$*" in *--disable-userns*) exit 1; esac')).toHaveProperty('confine');
});
