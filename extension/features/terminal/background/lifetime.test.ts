import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { eventually } from '../../../../shared/testing/waiting';
import { MOST_FOR_A_CHAT } from './processes.node';
import { get, portOf, processRig } from './testing/rig';

const SERVE = { command: 'node server.js 127.0.0.1 | cat', waitSeconds: 40 };
const expectClosed = (address: string) => expect(get(address)).rejects.toThrow('fetch failed');

test('a process outlives its turn, reports only new output, and ends whole on terminal/stop', async () => {
  const { call, servedPorts, listings, notes } = await processRig();
  const { id, address } = await call('start', SERVE);
  await get(address, 'first');
  const status = await call('status', { id });
  expect(status.result).toMatch(/is ready[^]*Output since you last looked:\nasked for \/first$/);
  expect((await call('status', { id })).result).toMatch(/\(no new output\)$/);

  const stop = await call('stop', { id });
  expect(stop.result).toContain('was stopped.');
  expect([status.hasAsked, stop.hasAsked]).toEqual([false, false]);
  await expectClosed(address);
  expect(servedPorts.size).toBe(0);
  expect([...new Set(listings.map(([{ state }]) => state))]).toEqual(['running', 'stopping', 'ended']);
  expect(await notes()).toEqual([]);
});

test('status of a flood is bounded, and says that it is the end', async () => {
  const { call } = await processRig();
  const command = 'seq 1 500000; echo finished; sleep 100';
  const { result } = await call('start', { command, readyText: '250000', waitSeconds: 40 });
  expect(result).toMatch(/is ready[^]*Output \(the end of \d+ bytes\)/);
  expect(result.length).toBeLessThan(9000);
});

test('Stop of a turn ends the process that is starting, and no other', async () => {
  const { call, begin, chat, ask } = await processRig();
  const { address } = await call('start', SERVE);
  const { rowNow } = await begin('start', { command: 'echo warming up; sleep 100', waitSeconds: 100 });
  await eventually(async () => expect((await rowNow()).card).toMatchObject({ data: { output: 'warming up' } }));
  chat.stop();
  await chat.settled();
  expect((await rowNow()).state).toBe('cancelled');
  expect(await ask('list')).toMatchObject([{ state: 'running' }, { state: 'ended', endedBy: 'stop' }]);
  expect(await get(address)).toMatch(/^\d+$/);
});

test('the model is told once of a process that died, and of one that the user stopped', async () => {
  const { call, ask, notes, servedPorts } = await processRig();
  const dying = await call('start', { ...SERVE, command: 'node server.js 127.0.0.1' });
  const stopped = await call('start', SERVE);
  expect(await notes()).toEqual([]);
  await get(dying.address, 'exit');
  await eventually(() => expect([...servedPorts]).toEqual([portOf(stopped.address)]));
  await ask('stop', { serial: 2 });
  await eventually(async () => expect(await ask('list')).toMatchObject([{ state: 'ended' }, { state: 'ended' }]));

  const told = await notes();
  expect(told).toEqual([
    expect.stringMatching(`${dying.id} .* exited with code 3`),
    expect.stringMatching(`${stopped.id} .* stopped by the user`),
  ]);
  expect(await notes()).toEqual(told);
  expect((await call('status', { id: dying.id })).result).toMatch(/exited with code 3[^]*asked for \/exit/);
});

test('after a reload the model is told that its process is gone', async () => {
  const { call, stopAll, openWindow, plugInto, notes } = await processRig();
  const ended = await call('start', SERVE);
  await call('stop', { id: ended.id });
  const { id } = await call('start', SERVE);
  await stopAll();
  const { chats, chat } = await openWindow();
  await plugInto(chats);
  expect(await notes(chat)).toEqual([expect.stringMatching(`${id} .* does not run in this window any more`)]);
  expect((await call('status', { id }, chat)).result).toContain('does not run in this window any more');
});

test('a rewind leaves a process running, and the model is told of it and of its end', async () => {
  const { call, chat, notes, stopAll } = await processRig();
  await call('start', SERVE);
  await chat.rewind(0);
  await chat.settled();
  expect(await notes()).toEqual([expect.stringContaining('is still running')]);
  await stopAll();
  expect((await notes()).at(-1)).toContain('stopped by the user');
});

test('a chat can neither see nor stop another’s process, which ends when its own chat is deleted', async () => {
  const { call, chats, chat, ask, servedPorts, root } = await processRig();
  const { id, address } = await call('start', SERVE);
  const other = await chats.get(crypto.randomUUID());
  expect((await call('status', {}, other)).result).toBe('This chat runs no background process.');
  for (const name of ['status', 'stop']) {
    expect((await call(name, { id }, other)).result).toContain(`This chat has no background process ${id}.`);
  }
  await expect(ask('stop', { chatId: other.id, serial: 1 })).rejects.toThrow('no longer kept');
  await get(address);

  await chats.delete(chat.id);
  expect(servedPorts.size).toBe(0);
  await eventually(() => expectClosed(address));
  expect(existsSync(join(root, 'chats', chat.id))).toBe(false);
});

test('one process too many is refused before the user is asked', async () => {
  const { call } = await processRig();
  const start = () => call('start', { command: 'sleep 100', waitSeconds: 0 });
  const ids: number[] = [];
  while (ids.length < MOST_FOR_A_CHAT) ids.push((await start()).id);
  expect(await start()).toMatchObject({
    hasAsked: false,
    result: expect.stringContaining(`first: ${ids.join(', ')}.`),
  });
  await call('stop', { id: ids[0] });
  expect((await start()).row.state).toBe('completed');
});
