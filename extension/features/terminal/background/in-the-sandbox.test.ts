import { existsSync } from 'node:fs';
import { expect } from 'vitest';
import { sandboxTest } from '../sandbox/testing/sandbox-rig';
import { get, portOf, processRig, stranger } from './testing/rig';

for (const network of [false, true]) {
  sandboxTest(`a confined server is reached until it is stopped (network: ${network})`, async () => {
    const { call, servedPorts, disk } = await processRig({}, 'auto');
    const command = 'touch inside; node server.js 127.0.0.1';
    const { id, address, row } = await call('start', { command, network, waitSeconds: 40 });
    expect(row.card).toMatchObject({ data: { sandbox: network ? 'network' : 'on' } });
    expect(existsSync(disk.pathOf('inside'))).toBe(true);
    expect([...servedPorts]).toEqual([portOf(address)]);
    expect(await get(address)).toMatch(/^\d+$/);
    await call('stop', { id });
    expect(servedPorts.size).toBe(0);
    await expect(get(address)).rejects.toThrow('fetch failed');
  });
}

sandboxTest('a second server does not claim the port of the first', async () => {
  const { call } = await processRig({}, 'auto');
  await call('start', { command: 'node server.js 127.0.0.1', waitSeconds: 40 });
  const { result } = await call('start', { command: 'sleep 100', waitSeconds: 2 });
  expect(result).toContain('readiness not confirmed');
});

sandboxTest('a confined server whose port leads to another program is not ready, whatever it prints', async () => {
  const { call, servedPorts } = await processRig({}, 'auto');
  const { port, visits } = await stranger();
  const { result } = await call('start', {
    command: `node server.js 127.0.0.1 ${port}`,
    readyText: 'listening',
    waitSeconds: 40,
  });
  expect(result).toMatch(new RegExp(`readiness not confirmed[^]*holds port ${port}`));
  expect([visits, servedPorts.size]).toEqual([[], 0]);
});

for (const [ending, rest] of [
  ['goes on', 'sleep 100'],
  ['exits', 'true'],
]) {
  sandboxTest(`a repository with hooks is disarmed when the process that made it ${ending}`, async () => {
    const { call, disk } = await processRig({}, 'auto');
    const command = `git init -q new && touch new/.git/hooks/pre-commit && echo made && ${rest}`;
    const { result, row } = await call('start', { command, readyText: 'made', waitSeconds: 40 });
    for (const told of [result, row.card.data.warning]) expect(told).toContain('renamed to new/.git-disarmed');
    expect(existsSync(disk.pathOf('new/.git'))).toBe(false);
  });
}

sandboxTest('a process that exits at once is not blamed for the sandbox’s placeholders', async () => {
  const { call } = await processRig({}, 'auto');
  const { row } = await call('start', { command: 'echo done' });
  expect(row.card.data).toMatchObject({ exitCode: 0, output: expect.stringContaining('done') });
  expect(row.card.data.warning).toBeUndefined();
});
