import { expect, test } from 'vitest';
import type { Notify } from '../../../shared/contract';
import type { OpenedChat } from '../../../shared/contract/chat';
import { createRpcClient } from '../../../shared/rpc/client';
import { answerRequest } from '../../../shared/rpc/server';
import { Features } from '../../core/features';
import { chatRig } from '../../testing/chat-rig';
import { modelsFeature } from '../models';
import { chatFeature } from '.';

/** A window's host as its webview sees it. */
async function openView(rig: Awaited<ReturnType<typeof chatRig>>) {
  const { storage, host, models } = rig;
  const { chats } = await rig.openWindow();
  const features = new Features();
  const rpc = createRpcClient(async (message) => rpc.receive((await answerRequest(features.handlers, message))!));
  const notify: Notify = (name, data) => rpc.receive({ type: 'notification', name, data });
  const dialogs: string[] = [];
  const view = { focusComposer: async () => {}, openDialog: async (name: string) => void dialogs.push(name) };
  const environment = () => ({ sendKey: 'enter' as const, slashCommands: features.listSlashCommands() });
  const parts = { chats, storage, view, notify, features, environment, openSettings: async () => {}, logError() {} };
  features.add(chatFeature(parts));
  features.add(modelsFeature({ host, models, chats, view }));

  const ready = await rpc.request('view/ready', {});
  const shown: OpenedChat = ready.chat;
  rpc.on('chat/opened', (opened) => Object.assign(shown, opened));
  rpc.on('chat/status', (status) => Object.assign(shown, { status }));
  const send = (text: string) => rpc.request('chat/send', { chatId: shown.status.id, text, attachments: [] });
  return {
    rpc,
    shown,
    dialogs,
    send,
    environment: ready.environment,
    say: (text: string) => send(text).then(async () => (await chats.get(shown.status.id)).settled()),
    type: (text: string) => rpc.request('chat/save-draft', { chatId: shown.status.id, draft: { text } }),
    command: (name: string, text = '') => rpc.request('chat/command', { chatId: shown.status.id, name, text }),
  };
}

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
  const { shown, command, dialogs } = await openView(rig);
  await command('model', 'BIG-2');
  expect(shown.status.selection.model).toContain('big-2');
  await expect(command('model', 'big')).rejects.toThrow('2 models match');
  await expect(command('model', 'tiny')).rejects.toThrow('No model is named "tiny"');
  await command('model');
  expect(dialogs).toEqual(['models']);
});

test('a command that is unknown, or has text that it would drop, is refused', async () => {
  const { command, environment } = await openView(await chatRig());
  expect(environment.slashCommands.map(({ name }) => name).join()).toBe('new,clear,stop,help,model,connect');
  await expect(command('nope')).rejects.toThrow('no command /nope');
  await expect(command('new', 'a question')).rejects.toThrow('takes nothing after it');
});
