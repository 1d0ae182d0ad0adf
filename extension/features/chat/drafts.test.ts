import { expect, onTestFinished, test, vi } from 'vitest';
import { chatRig } from '../../testing/chat-rig';
import { Drafts } from './drafts';
import { openView } from './testing/window';

const active = { kind: 'file', uri: 'file:///open.ts', path: 'open.ts' } as const;
const chosen = { kind: 'file', uri: 'file:///a.ts', path: 'a.ts', isChosen: true } as const;

async function open() {
  const rig = await chatRig();
  const view = await openView(rig);
  const chatId = view.shown.status.id;
  const write = rig.storage.write.bind(rig.storage);
  const writes = vi.spyOn(rig.storage, 'write');
  return {
    ...view,
    server: rig.server,
    chatId,
    /** Starts a turn that goes on, and waits until its message has left the stored draft. */
    async startTurn() {
      await Promise.all([view.send('First'), rig.server.reply({ text: 'Late.', holdAfter: '' }).held]);
      await (await view.chats.logOf(chatId)).whenStored();
    },
    /** The draft that a reload would find. */
    stored: () => new Drafts(rig.storage, view.chats).read(chatId),
    /** Holds up or fails all writes but the draft's, until the returned function is called. */
    hinder(how: 'slow' | 'full') {
      let release!: () => void;
      const released = new Promise<void>((resolve) => (release = resolve));
      writes.mockImplementation(async (path, bytes) => {
        if (!path.endsWith('draft.json')) await (how === 'slow' ? released : Promise.reject(new Error('No space.')));
        return write(path, bytes);
      });
      const end = () => void (writes.mockImplementation(write), release());
      onTestFinished(end);
      return end;
    },
  };
}

test.each(['chat/send', 'chat/queue'] as const)('the stored draft outlasts a slow %s', async (method) => {
  const { rpc, server, chatId, startTurn, type, stored, hinder, shown, chats } = await open();
  if (method === 'chat/queue') await startTurn();
  else server.reply({ text: 'Late.', holdAfter: '' });
  const release = hinder('slow');
  const sent = rpc.request(method, { chatId, text: 'Keep me', attachments: [active, chosen], steers: false });
  await type('');
  expect(await stored()).toMatchObject({ text: 'Keep me', attachments: [chosen] });
  await type('next');
  expect((await stored()).text).toBe('Keep me\nnext');
  await rpc.request('chats/open', { chatId });
  expect(shown.draft.text).toBe('next');

  release();
  await sent;
  await expect.poll(stored).toEqual({ text: 'next', savedAt: expect.any(Number) });
  await rpc.request('chat/stop', { chatId });
  await (await chats.get(chatId)).settled();
});

test('the stored draft outlasts a command that sends its text, and no other', async () => {
  const { features, command, type, stored } = await open();
  let end!: () => void;
  const ended = new Promise<void>((resolve) => (end = resolve));
  const slow = { description: '', argumentHint: '[text]', run: () => ended };
  features.add({
    slashCommands: [
      { ...slow, name: 'plan', sendsText: true },
      { ...slow, name: 'search' },
    ],
  });
  const running = Promise.all([command('plan', 'it'), command('search', 'that')]);
  await type('');
  expect((await stored()).text).toBe('/plan it');
  end();
  await running;
  await expect.poll(stored).toMatchObject({ text: '' });
});

test('a message that a full disk keeps out of its chat stays in the stored draft until there is room', async () => {
  const { rpc, server, chatId, say, type, stored, hinder } = await open();
  server.replyAlways({ text: 'Hello.' });
  const makeRoom = hinder('full');
  await Promise.all([say('Keep me'), type('')]);
  expect((await stored()).text).toBe('Keep me');
  makeRoom();
  await rpc.request('chat/recover', { chatId });
  await expect.poll(stored).toMatchObject({ text: '' });
});

test('a refusal that overtakes the emptied box loses nothing, and the message can then be erased', async () => {
  const { rpc, startTurn, chatId, send, type, stored, chats } = await open();
  await startTurn();
  await expect(send('Keep me')).rejects.toThrow('still working');
  for (const [box, kept] of [
    ['', 'Keep me'],
    ['Keep me', 'Keep me'],
    ['', ''],
  ]) {
    await type(box);
    expect((await stored()).text).toBe(kept);
  }
  await rpc.request('chat/stop', { chatId });
  await (await chats.get(chatId)).settled();
});

test('a refused message stays in the stored draft when an earlier one leaves it', async () => {
  const { rpc, server, chatId, send, type, stored, hinder, chats } = await open();
  server.reply({ text: 'Late.', holdAfter: '' });
  const release = hinder('slow');
  const first = send('First');
  await expect(send('Keep me')).rejects.toThrow('still working');
  await type('');
  release();
  await first;
  await expect.poll(async () => (await stored()).text).not.toContain('First');
  expect((await stored()).text).toBe('Keep me');
  await rpc.request('chat/stop', { chatId });
  await (await chats.get(chatId)).settled();
});

test('a queued message that is taken back is in the stored draft before it leaves the queue', async () => {
  const { rpc, startTurn, chatId, type, stored, shown, chats } = await open();
  await startTurn();
  await rpc.request('chat/queue', { chatId, text: 'Later', attachments: [chosen], steers: false });
  await type('next');
  await rpc.request('chat/unqueue', { chatId, id: shown.status.queue[0].id, toDraft: true });
  expect(await stored()).toMatchObject({ text: 'Later\nnext', attachments: [chosen] });
  await rpc.request('chat/stop', { chatId });
  await (await chats.get(chatId)).settled();
});
