import { expect, it } from 'vitest';
import { chatRig, write } from '../../testing/chat-rig';
import { openView } from '../../features/chat/testing/window';

const file = { kind: 'file', uri: 'file:///p/a.ts', path: 'a.ts' } as const;

it('keeps the scope when a model or an effort is chosen, and through /clear, but not in a new chat', async () => {
  const rig = await chatRig();
  const { rpc, shown, command, say } = await openView({ ...rig, openWindow: async () => rig });
  await (await rig.chats.get(shown.status.id)).setScope(file);
  await rpc.request('chat/select', { chatId: shown.status.id, selection: { effort: 'high', scope: undefined } });
  expect(shown.status.selection).toEqual({ effort: 'high', scope: file });
  await command('model', 'test');
  rig.server.reply({ text: 'Hello.' });
  await say('Hi');
  await command('clear');
  expect(shown.status).toMatchObject({ title: '', selection: { model: 'test', scope: file } });
  await command('new');
  expect(shown.status.selection).toEqual({});
});

it('changes no scope while the chat runs, and limits no chat with messages to one file', async () => {
  const { chat, server, waitingRow } = await chatRig();
  server.reply({ calls: [write('a')] });
  await chat.send('Go', []);
  await waitingRow();
  await expect(chat.setScope({ kind: 'machine' })).rejects.toThrow('still working');
  chat.stop();
  await chat.settled();
  await expect(chat.setScope(file)).rejects.toThrow('Only a new chat');
  expect(chat.status.selection.scope).toBeUndefined();
});

it('tells its listeners of a deleted chat', async () => {
  const { chat, chats } = await chatRig();
  const deleted = [];
  chats.listen({ deleted: (id) => deleted.push(id) });
  await chats.delete(chat.id);
  expect(deleted).toEqual([chat.id]);
});
