import { expect, test } from 'vitest';
import { chatRig, write } from '../../testing/chat-rig';
import { openView } from './testing/window';

test('each chat keeps its draft across switches and a restart, a new chat too', async () => {
  const rig = await chatRig();
  rig.server.replyAlways({ text: 'Hello.' });
  const { rpc, shown, say, type, command } = await openView(rig);
  await say('First');
  const first = shown.status.id;
  await Promise.all([type('a'), type('ab'), type('abc')]);
  await command('new');
  expect(shown.draft.text).toBe('');
  await type('for the new chat');

  await rpc.request('chats/open', { chatId: first });
  expect(shown.draft.text).toBe('abc');
  expect(await rpc.request('chats/list', {})).toMatchObject([{ title: 'Draft: for the new chat' }, { title: 'First' }]);
  const restarted = await openView(rig);
  expect(restarted.shown).toMatchObject({ status: { title: 'First' }, draft: { text: 'abc' } });
  await restarted.command('new');
  expect(restarted.shown.draft.text).toBe('for the new chat');
});

test('/clear starts over with the same model and keeps the old chat; /new takes the default', async () => {
  const rig = await chatRig();
  rig.server.replyAlways({ text: 'Hello.' });
  const { rpc, shown, say, command } = await openView(rig);
  await rpc.request('chat/select', { chatId: shown.status.id, selection: { model: 'test', effort: 'high' } });
  await say('First');
  await command('clear');
  expect(shown.status).toMatchObject({ title: '', selection: { model: 'test', effort: 'high' } });
  await say('Second');
  expect(JSON.stringify(rig.messages())).not.toContain('First');

  await command('clear');
  await command('new');
  expect(shown.status.selection).toEqual({});
  expect(await rpc.request('chats/list', {})).toHaveLength(2);
});

test('a chat goes on running out of sight, posts nothing meanwhile, and /stop ends it', async () => {
  const rig = await chatRig();
  const { rpc, shown, send, command } = await openView(rig);
  const reply = rig.server.reply({ text: 'Late.', holdAfter: '' });
  await send('First');
  const chatId = shown.status.id;
  await reply.held;
  await command('new');
  expect(await rpc.request('chats/list', {})).toMatchObject([{ id: chatId, activity: 'requesting' }]);

  await rpc.request('chat/command', { chatId, name: 'stop', text: '' });
  await reply.hungUp;
  await expect.poll(() => rpc.request('chats/list', {})).toMatchObject([{ activity: 'idle' }]);
  expect(shown.status.id).not.toBe(chatId);
});

test('/model chooses by name, also among a server’s other models, and never guesses', async () => {
  const rig = await chatRig({ server: { models: ['test-model', 'big-1', 'big-2'] } });
  const { shown, command, heard } = await openView(rig);
  await command('model', 'BIG-2');
  expect(shown.status.selection.model).toContain('big-2');
  await expect(command('model', 'big')).rejects.toThrow('2 models match');
  await expect(command('model', 'tiny')).rejects.toThrow('No model is named "tiny"');
  await command('model');
  expect(heard('view/open-dialog')).toEqual([{ name: 'models' }]);
});

test('a command that is unknown, or has text that it would drop, is refused', async () => {
  const { command, environment } = await openView(await chatRig());
  expect(environment.slashCommands.map(({ name }) => name).join()).toBe('new,clear,stop,help,model,connect');
  await expect(command('nope')).rejects.toThrow('no command /nope');
  await expect(command('new', 'a question')).rejects.toThrow('takes nothing after it');
});

test('a chat moves to a tab and runs beside another, and opening it again brings the tab forward', async () => {
  const rig = await chatRig();
  const sideBar = await openView(rig);
  const slow = rig.server.reply({ text: 'For the tab.', holdAfter: '' });
  await sideBar.send('First');
  await slow.held;
  const chatId = sideBar.shown.status.id;
  await sideBar.rpc.request('chats/open-in-editor', { chatId });
  const tab = await sideBar.tabs[0]!.load();
  expect(tab.shown.status).toMatchObject({ id: chatId, activity: { kind: 'requesting' } });
  expect(sideBar.shown.status.title).toBe('');

  rig.server.reply({ text: 'For the side bar.' });
  await sideBar.say('Second');
  slow.release();
  await expect.poll(() => tab.heard('chat/attention')).toMatchObject([{ text: 'For the tab.' }]);
  expect(JSON.stringify(sideBar.heard('chat/rows'))).not.toContain('For the tab.');

  await sideBar.rpc.request('chats/open', { chatId });
  expect(sideBar.shown.status.title).toBe('Second');
  expect(sideBar.tabs).toHaveLength(1);
  expect(tab.heard('view/focus-composer')).toHaveLength(1);

  sideBar.tabs[0]!.isVisible = false;
  rig.server.reply({ text: 'From behind.' });
  await tab.say('Third');
  expect(sideBar.heard('chat/attention').at(-1)).toMatchObject({ chatId, text: 'From behind.' });
});

test('the badge counts the chats that need the user out of sight, until they are seen', async () => {
  const rig = await chatRig();
  const { rpc, shown, say, send, command, badges, setVisible } = await openView(rig);
  rig.server.reply({ text: 'Seen.' });
  await say('Visible');
  expect(badges).toEqual([]);

  rig.server.reply({ calls: [write('a')] });
  await send('Edit');
  const waiting = shown.status.id;
  await expect.poll(() => shown.status.activity.kind).toBe('approval');
  await command('new');
  setVisible(false);
  rig.server.reply({ text: 'Unseen.' });
  await say('Hidden');
  setVisible(true);
  await rpc.request('chats/open', { chatId: waiting });
  expect(badges).toEqual([1, 2, 1, 0]);
  await command('stop');
});

test('the history is searched by content, and a chat can be renamed and deleted, even while it runs', async () => {
  const rig = await chatRig();
  const { rpc, shown, say, send, command, heard } = await openView(rig);
  rig.server.reply({ text: 'The tide turns at noon.' });
  await say('When?');
  const first = shown.status.id;
  await command('new');
  const running = rig.server.reply({ text: 'Late.', holdAfter: '' });
  await send('Other');
  await running.held;
  expect(await rpc.request('chats/search', { query: 'TIDE' })).toEqual([
    { chatId: first, row: 1, excerpt: 'The tide turns at noon.' },
  ]);

  await rpc.request('chats/rename', { chatId: first, title: ' Tides\n' });
  await expect(rpc.request('chats/rename', { chatId: first, title: ' ' })).rejects.toThrow('Enter a name');
  const deleted = shown.status.id;
  heard('chats/changed');
  await rpc.request('chats/delete', { chatId: deleted });
  await running.hungUp;
  expect(heard('chats/changed')).not.toEqual([]);
  expect(shown.status.id).not.toBe(deleted);
  await rpc.request('chat/save-draft', { chatId: deleted, draft: { text: 'late' } });
  await expect(rpc.request('chat/send', { chatId: deleted, text: 'late', attachments: [] })).rejects.toThrow('deleted');
  expect(await rig.storage.list('chats')).toEqual([first]);
  expect(await (await openView(rig)).rpc.request('chats/list', {})).toMatchObject([{ title: 'Tides' }]);
});

test('a huge message comes as a preview, and whole when it is copied, opened or exported', async () => {
  const rig = await chatRig();
  const { rpc, shown, say, heard, documents, runCommand } = await openView(rig);
  const [question, answer] = [`${'ask '.repeat(20_000)}END`, `${'tell '.repeat(20_000)}END`];
  rig.server.reply({ text: answer, pieceLength: 10_000 });
  await say(question);
  const chatId = shown.status.id;
  expect(JSON.stringify(heard('chat/rows')[0]).length).toBeLessThan(5000);
  expect((await rpc.request('chat/rows', { chatId, count: 10 })).rows).toMatchObject([
    { omitted: question.length - 4000 },
    { omitted: answer.length - 32_000 },
  ]);

  expect(await rpc.request('chat/whole-row', { chatId, row: 1 })).toMatchObject({ answer });
  await rpc.request('chat/open-row', { chatId, row: 0 });
  await runCommand('outrigger.openLastReply');
  await runCommand('outrigger.exportTranscript');
  expect(documents).toEqual([
    ['Message 1', question],
    ['Last reply', answer],
    [
      expect.stringMatching(/^outrigger-transcript-[\d-]+\.md$/),
      expect.stringContaining(`${question}\n\n## Outrigger\n\n${answer}`),
    ],
  ]);
});
