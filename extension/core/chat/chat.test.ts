import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { applyChange, type Row } from '../../../shared/rows';
import { chatRig, read, rowsOf, write } from '../../testing/chat-rig';
import { Chats } from './chats';

test('a page read at any moment, with the batches after it, gives the final transcript', async () => {
  const { server, chat, batches, afterCrash } = await chatRig();
  server.reply({ reasoning: 'Think. '.repeat(10), text: 'Words. '.repeat(20), calls: [read('a')], pauseMs: 2 });
  server.reply({ text: 'More. '.repeat(20), pauseMs: 2 });
  await chat.send('Go', []);
  const pages = [];
  while (chat.status.activity.kind !== 'idle') {
    pages.push(await chat.feed.page(0, 50));
    await new Promise((resolve) => setTimeout(resolve, 3));
  }
  const final = await rowsOf(await afterCrash());

  expect(batches.map(({ sequence }) => sequence)).toEqual(batches.map((_, index) => index + 1));
  expect(pages.length).toBeGreaterThan(0);
  for (const page of pages) {
    const rows: (Row | undefined)[] = page.rows;
    for (const { changes } of batches.slice(page.sequence)) {
      for (const change of changes) rows[change.index] = applyChange(rows[change.index], change);
    }
    expect(rows).toEqual(final);
  }
});

test('no batch carries the answer so far', async () => {
  const { server, say, batches } = await chatRig();
  const text = Array.from({ length: 100 }, (_, index) => `word${index} `).join('');
  server.reply({ text, pauseMs: 1 });
  await say('Go');
  expect(JSON.stringify(batches).match(/word0/g)).toHaveLength(1);
});

test('the message is posted before the model is ready', async () => {
  const { chat, host, batches, settings } = await chatRig();
  // The key prompt stays open, so this address is never contacted.
  settings.profiles = [{ id: 'test', provider: 'anthropic', model: 'm', baseUrl: 'https://models.invalid' }];
  host.askKey = () => new Promise(() => {});
  await chat.send('Go', []);
  expect(batches[0]!.changes).toMatchObject([{ row: { kind: 'user', text: 'Go' } }]);
  expect(chat.status.activity.kind).toBe('preparing');
  await expect(chat.send('Again', [])).rejects.toThrow('still working');
});

test('a crash in mid-answer leaves the words that were stored, and Continue', async () => {
  const { server, chat, afterCrash, resume, batches } = await chatRig();
  server.reply({ text: 'First words, then more', holdAfter: 'words,', pieceLength: 12 });
  await chat.send('Go', []);
  await expect.poll(() => JSON.stringify(batches)).toContain('words,');
  const reopened = await afterCrash();
  expect((await rowsOf(reopened)).slice(1)).toMatchObject([
    { answer: 'First words,', state: 'stopped' },
    { notice: { title: 'Interrupted turn', remedy: 'continue' } },
  ]);

  server.reply({ text: 'then more' });
  await resume(reopened);
  expect((await rowsOf(reopened)).at(-1)).toMatchObject({ answer: 'then more' });
});

test('one window writes a chat at a time, and the other picks up where it ended', async () => {
  const { server, chat, waitingRow, openWindow, say, messages } = await chatRig();
  server.reply({ calls: [write('a')] });
  server.reply({ text: 'From the first.' });
  await chat.send('One', []);
  const row = await waitingRow();
  await chat.log.flush();

  const { chat: second } = await openWindow();
  await second.recover();
  expect(second.status.activity.kind).toBe('elsewhere');
  await expect(second.send('Two', [])).rejects.toThrow('active in another window');
  await expect(second.select({ model: 'other' })).rejects.toThrow('active in another window');

  await chat.approvals.decide(row, { allowed: true });
  await chat.settled();
  await second.recover();
  expect(second.status.activity.kind).toBe('idle');
  server.replyAlways({ text: 'Next.' });
  await say('Two', second);
  await say('Three');
  expect(JSON.stringify(messages()).match(/One|From the first|Two|Three/g)).toHaveLength(4);
  expect((await rowsOf(chat)).map(({ kind }) => kind).join()).toBe('user,tool,reply,user,reply,user,reply');
});

test('a chat stays with the model that answered, though the default changes', async () => {
  const { server, say, settings, afterCrash } = await chatRig();
  server.replyAlways({ text: 'Hello.' });
  await say('One');
  settings.defaultProfile = 'other';
  await say('Two', await afterCrash());
  expect(server.requests.map(({ body }) => body.model)).toEqual(['test-model', 'test-model']);
});

test('a chat of a later format can be read, and is never written', async () => {
  const { server, chat, say, root, openWindow } = await chatRig();
  server.reply({ text: 'Hello.' });
  await say('One');
  const header = join(root, 'chats', chat.id, 'chat.json');
  expect(JSON.parse(readFileSync(header, 'utf8'))).toMatchObject({ version: 1, title: 'One' });
  writeFileSync(header, '{"version":2}');

  const { chat: later } = await openWindow();
  await expect(later.send('Two', [])).rejects.toThrow('newer Outrigger');
  expect(await rowsOf(later)).toHaveLength(2);
  expect(later.status.activity.kind).toBe('read-only');
  expect(readFileSync(header, 'utf8')).toBe('{"version":2}');
});

test('the history lists every chat, also when a header is lost', async () => {
  const { server, chat, chats, say, root, storage } = await chatRig();
  server.replyAlways({ text: 'Hello.', pauseMs: 2 });
  await say('Older');
  await say('Newer\nchat', await chats.get(crypto.randomUUID()));
  await (await chats.get(crypto.randomUUID())).select({ model: 'test' });
  rmSync(join(root, 'chats', chat.id, 'chat.json'));
  writeFileSync(join(root, 'chats', '.DS_Store'), '');

  const listed = await new Chats({ storage } as never).list();
  expect(listed.map(({ title }) => title).sort()).toEqual(['', 'Newer chat', 'Older']);
});

test('a chat shows as idle only once its answer is stored', async () => {
  const { server, chat, chats, say } = await chatRig();
  const savedWhenIdle: boolean[] = [];
  chats.listen({ status: ({ activity }) => activity.kind === 'idle' && savedWhenIdle.push(chat.log.isSaved) });
  server.reply({ text: 'Hello.' });
  await say('Go');
  expect(savedWhenIdle).toEqual([true]);
});

test('a chat that cannot be saved says so, and goes on', async () => {
  const { server, storage, openWindow, say } = await chatRig();
  const { chat } = await openWindow({ ...storage, write: () => Promise.reject(new Error('No space left.')) });
  server.reply({ text: 'Hello.' });
  await say('One', chat);
  expect(chat.status.storageProblem).toBe('This chat could not be saved: No space left.');
  expect(await rowsOf(chat)).toMatchObject([{ text: 'One' }, { answer: 'Hello.' }]);
});

test('a message for a new chat never lands unseen in what another window has made of it', async () => {
  const { server, say, openWindow } = await chatRig();
  const { chat: second } = await openWindow();
  server.reply({ text: 'Hello.' });
  await say('One');
  await expect(second.send('Two', [])).rejects.toThrow('Another window has started');
  await second.settled();
  expect(await rowsOf(second)).toHaveLength(2);
});
