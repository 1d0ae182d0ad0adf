import { readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { eventually } from '../../../shared/testing/waiting';
import { snapshotOf } from '../../core/chat/testing/faults';
import { chatRig, write } from '../../testing/chat-rig';
import { openView } from './testing/window';

type View = Awaited<ReturnType<typeof openView>>;

const rowsIn = async ({ rpc, shown }: View) =>
  (await rpc.request('chat/rows', { chatId: shown.status.id, count: 50 })).rows;
const titlesIn = async ({ rpc }: View) => (await rpc.request('chats/list', {})).map(({ title }) => title).sort();

test('a chat that is cut short, or has lost its header, opens with what is left, and the others are whole', async () => {
  const rig = await chatRig();
  rig.server.replyAlways({ text: 'Hello.' });
  const before = await openView(rig);
  const folders: Record<string, string> = {};
  for (const title of ['Cut', 'Headless', 'Whole']) {
    await before.command('new');
    await before.say(title);
    folders[before.shown.status.id] = join(rig.root, 'chats', before.shown.status.id);
  }
  const [cut, headless] = Object.values(folders) as [string, string];
  const segment = join(
    cut,
    readdirSync(cut).find((name) => name.endsWith('.jsonl'))!,
  );
  for (const file of [segment, join(cut, 'chat.json')]) truncateSync(file, statSync(file).size - 10);
  const damaged = readFileSync(segment, 'utf8');
  for (const file of [join(headless, 'chat.json'), join(rig.root, 'view.json')]) rmSync(file);

  const after = await openView(rig);
  expect(await titlesIn(after)).toEqual(['Cut', 'Headless', 'Whole']);
  for (const chatId of Object.keys(folders)) {
    await after.rpc.request('chats/open', { chatId });
    await after.say('More');
    const texts = (await rowsIn(after)).flatMap((row) => row.text ?? row.answer ?? []);
    expect(texts).toEqual([after.shown.status.title, 'Hello.', 'More', 'Hello.']);
  }
  expect(readFileSync(segment, 'utf8').startsWith(damaged)).toBe(true);
});

test('two windows on one storage keep both of their chats, each with its own model and scope', async () => {
  const rig = await chatRig();
  rig.settings.profiles.push({ ...rig.settings.profiles[0], id: 'other' });
  rig.server.replyAlways({ text: 'Hello.' });
  const one = await openView(rig);
  await one.say('One');
  const two = await openView(rig);
  await two.command('new');
  const selection = { model: 'other', scope: { kind: 'machine' } } as const;
  const chat = await two.chats.get(two.shown.status.id);
  await chat.select(selection);
  await chat.setScope(selection.scope);
  await Promise.all([one.say('Again'), two.say('Two')]);

  const restarted = await openView(rig);
  expect(await titlesIn(restarted)).toEqual(['One', 'Two']);
  const selections = [];
  for (const { shown } of [one, two]) {
    await restarted.rpc.request('chats/open', { chatId: shown.status.id });
    selections.push(restarted.shown.status.selection);
  }
  expect(selections).toEqual([{ model: 'test' }, selection]);
});

test('a window learns on Send that its chat runs in another, and Retry takes it over once that has ended', async () => {
  const rig = await chatRig();
  rig.server.reply({ text: 'Hello.' });
  const first = await openView(rig);
  await first.say('One');
  const second = await openView(rig);
  const chatId = second.shown.status.id;

  rig.server.reply({ calls: [write('a')] });
  await first.send('Two');
  await eventually(() => expect(first.shown.status.activity.kind).toBe('approval'));
  await expect(second.send('Mine')).rejects.toThrow('active in another window');
  await second.rpc.request('chat/recover', { chatId });
  expect(second.shown.status.activity.kind).toBe('elsewhere');
  await expect(second.rpc.request('chat/decide', { chatId, row: 3, allowed: true })).rejects.toThrow('another window');

  await first.command('stop');
  await eventually(async () => {
    await second.rpc.request('chat/recover', { chatId });
    expect(second.shown.status.activity.kind).toBe('idle');
  });
  expect(await rowsIn(second)).toEqual(await rowsIn(first));
});

test('what one window has continued, another does not continue again', async () => {
  const { server, say, resume, openWindow } = await chatRig();
  server.reply({ status: 400 });
  await say('One');
  const { chat: second } = await openWindow();
  server.replyAlways({ text: 'Hello.' });
  await resume();
  await expect(resume(second)).rejects.toThrow('nothing to retry');
  expect(server.requests).toHaveLength(2);
});

test('a chat of a newer format opens read-only, and nothing in its folder is written', async () => {
  const rig = await chatRig();
  rig.server.reply({ text: 'Hello.' });
  const before = await openView(rig);
  await before.say('One');
  const chatId = before.shown.status.id;
  const folder = join(rig.root, 'chats', chatId);
  writeFileSync(join(folder, 'chat.json'), '{"version":2,"title":"One"}');
  const [stored, changedAt] = [snapshotOf(folder), statSync(folder).mtimeMs];

  const view = await openView(rig);
  expect(view.shown.status).toMatchObject({ id: chatId, activity: { kind: 'read-only' } });
  expect(await rowsIn(view)).toHaveLength(2);
  await view.type('A draft');
  await view.rpc.request('chat/recover', { chatId });
  await expect(view.send('Two')).rejects.toThrow('newer Outrigger');
  await expect(view.rpc.request('chats/rename', { chatId, title: 'Mine' })).rejects.toThrow('newer Outrigger');
  await expect(view.rpc.request('chats/delete', { chatId })).rejects.toThrow('newer Outrigger');
  expect([snapshotOf(folder), statSync(folder).mtimeMs]).toEqual([stored, changedAt]);
});

test('New Chat never returns to a chat of a newer format, though none of its rows can be read', async () => {
  const rig = await chatRig();
  const { id } = (await openView(rig)).shown.status;
  await rig.storage.write(`chats/${id}/chat.json`, Buffer.from('{"version":2}'));
  const view = await openView(rig);
  await view.command('new');
  expect(view.shown.status.activity.kind).toBe('idle');
});
