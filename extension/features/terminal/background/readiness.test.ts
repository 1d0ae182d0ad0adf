import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { eventually } from '../../../../shared/testing/waiting';
import { fromLsof, listenersInNetstat } from './listeners.node';
import { ServedAddresses } from './served-addresses.node';
import { get, portOf, processRig, stranger } from './testing/rig';
import { TextWatch } from './text-watch.node';

test.each([
  ['a child', 'node server.js 127.0.0.1; echo over'],
  ['an orphan', '(node server.js 127.0.0.1 &); sleep 100'],
  ['a child on every interface', 'node server.js'],
])('the port of %s is evidence', async (_, command) => {
  const { call, servedPorts } = await processRig();
  const { result, address, row, hasAsked } = await call('start', { command, waitSeconds: 40 });
  expect(hasAsked).toBe(true);
  expect(result).toMatch(/is ready\.\nAccepts connections at: http:\/\/127\.0\.0\.1:\d+\/\nOutput:\nlistening$/);
  expect(row).toMatchObject({ state: 'completed', summary: `Was ready on port ${portOf(address)}` });
  expect([...servedPorts]).toEqual([portOf(address)]);
  expect(await get(address)).toMatch(/^\d+$/);
});

test('a port that another program holds is no evidence, and is never connected to', async () => {
  const { call, servedPorts } = await processRig();
  const { port, visits } = await stranger();
  const command = `echo Listening on http://127.0.0.1:${port}/; sleep 100`;
  const { result, row } = await call('start', { command, waitSeconds: 1 });
  expect(result).toContain('has started, readiness not confirmed.\nNo port of its own accepts connections.');
  expect(row.summary).toBe('Started, readiness not confirmed');
  expect([visits, servedPorts.size]).toEqual([[], 0]);
});

test('a server whose port is taken fails, with its output', async () => {
  const { call, servedPorts } = await processRig();
  const { port, visits } = await stranger();
  const { result, row } = await call('start', { command: `node server.js 127.0.0.1 ${port}`, waitSeconds: 40 });
  expect(result).toMatch(/exited with code 1\.[^]*EADDRINUSE/);
  expect(row).toMatchObject({ state: 'failed', card: { data: { exitCode: 1 } } });
  expect([visits, servedPorts.size]).toEqual([[], 0]);
});

test('a port that is shared with another program is left alone', async () => {
  const { port, visits } = await stranger();
  const listeners = [true, false].map((isOwn) => ({ hosts: ['127.0.0.1'], port, isOwn }));
  expect(await new ServedAddresses(async () => listeners).look()).toEqual(new Map());
  expect(visits).toEqual([]);
});

test('a process that exits at once is a failure, even with code 0 and its ready text', async () => {
  const { call, notes } = await processRig();
  const { result, row } = await call('start', { command: 'sleep 100 & echo ready', readyText: 'ready' });
  expect(result).toMatch(/exited with code 0\.\nOutput:\nready\n.*terminal_run/);
  expect(row.state).toBe('failed');
  expect(await notes()).toEqual([]);
});

test('named text is evidence once it has appeared, and status can wait for it', async () => {
  const { call, disk } = await processRig();
  const command = 'until [ -f go ]; do sleep 0.05; done; echo Compiled; sleep 100';
  const { id, result } = await call('start', { command, readyText: 'Compiled', waitSeconds: 0 });
  expect(result).toMatch(/readiness not confirmed[^]*"Compiled" has not appeared/);
  await disk.put('go', '');
  expect((await call('status', { id, waitSeconds: 40 })).result).toMatch(/is ready[^]*"Compiled" has appeared/);
});

test('named text is found through colours, wherever the writes end', () => {
  const bytes = new TextEncoder().encode('x\n\x1b[32mprêt\x1b[0m in 3 ms\n');
  for (let cut = 0; cut <= bytes.length; cut++) {
    const [watch, other] = [new TextWatch('prêt in'), new TextWatch('prêt on')];
    for (const part of [bytes.subarray(0, cut), bytes.subarray(cut)])
      [watch, other].forEach((each) => each.write(part));
    expect([watch.hasAppeared, other.hasAppeared]).toEqual([true, false]);
  }
});

test('a server that closes its port is no longer ready or served, though nobody asks', async () => {
  const { call, servedPorts } = await processRig();
  const input = { command: 'node server.js 127.0.0.1', readyText: 'listening', waitSeconds: 40 };
  const { id, address } = await call('start', input);
  await get(address, 'close');
  await eventually(() => expect(servedPorts.size).toBe(0));
  expect((await call('status', { id })).result).toContain('readiness not confirmed');
});

test('netstat’s listeners are read in any language, and only those that loopback leads to', () => {
  const table = `
    Proto  Lokale Adresse   Remoteadresse    Status       PID
    TCP    0.0.0.0:135      0.0.0.0:0        ABHÖREN      4
    TCP    127.0.0.1:5173   127.0.0.1:50000  HERGESTELLT  70
    TCP    192.0.2.1:139    0.0.0.0:0        ABHÖREN      70
    TCP    [::1]:5173       [::]:0           ABHÖREN      70
    UDP    0.0.0.0:500      *:*                           70`;
  expect(listenersInNetstat(table, new Set([70]))).toEqual([
    { hosts: ['127.0.0.1'], port: 135, isOwn: false },
    { hosts: ['::1'], port: 5173, isOwn: true },
  ]);
});

test('lsof tells a tree’s listeners from the rest', async ({ skip }) => {
  if (spawnSync('lsof', ['-v']).error) skip('lsof is not installed');
  const { port } = await stranger();
  expect(await fromLsof(process.pid)).toContainEqual({ hosts: ['127.0.0.1'], port, isOwn: true });
  expect(await fromLsof(2 ** 30)).toContainEqual({ hosts: ['127.0.0.1'], port, isOwn: false });
});
