import { expect, test } from 'vitest';
import { chatRig, read, rowsOf, write } from '../../testing/chat-rig';

const message = (text: string, steers = false) => ({ text, attachments: [], steers });

async function runningChat(first: object = { text: 'One done.' }) {
  const rig = await chatRig();
  const reply = rig.server.reply({ ...first, holdAfter: '' });
  rig.server.replyAlways({ text: 'Done.' });
  await rig.chat.send('One', []);
  await reply.held;
  const lastOfEach = () => rig.server.requests.map((_, index) => rig.messages(index).at(-1)!.content);
  return { ...rig, lastOfEach, finish: () => (reply.release(), rig.chat.settled()) };
}

test('queued messages go one a turn, in order, and the chat is never idle in between', async () => {
  const { chat, finish, lastOfEach, statuses, afterCrash } = await runningChat({ calls: [read('a')] });
  await chat.enqueue(message('Two'));
  await chat.enqueue(message('Three'));
  expect(chat.status.queue).toMatchObject([{ text: 'Two' }, { text: 'Three' }]);
  await finish();
  expect(lastOfEach()).toEqual(['One', 'text of a', 'Two', 'Three']);
  expect(statuses.filter(({ activity }) => activity.kind === 'idle')).toHaveLength(1);
  await expect.poll(async () => (await afterCrash()).status.queue).toEqual([]);
});

test('a steering message joins the turn at its next step, after the results of the calls', async () => {
  const { chat, finish, messages, server } = await runningChat({ calls: [read('a')] });
  await chat.enqueue(message('Use b instead'));
  await chat.hasten(chat.status.queue[0]!.id);
  await finish();
  expect(server.requests).toHaveLength(2);
  expect(messages().slice(-2)).toMatchObject([{ role: 'tool' }, { role: 'user', content: 'Use b instead' }]);
});

test('a steering message that comes too late opens the next turn, ahead of the queue', async () => {
  const { chat, finish, lastOfEach } = await runningChat();
  await chat.enqueue(message('Later'));
  await chat.enqueue(message('Now', true));
  await finish();
  expect(lastOfEach()).toEqual(['One', 'Now', 'Later']);
});

test('after Stop the queue waits, outlives a reload, and gives back or sends each message whole', async () => {
  const { chat, server, afterCrash, lastOfEach } = await runningChat();
  const long = `${'word '.repeat(100)}\nend`;
  await chat.enqueue(message(long));
  await chat.enqueue(message('Three', true));
  chat.stop();
  await chat.settled();
  expect(server.requests).toHaveLength(1);

  const reloaded = await afterCrash();
  const [two, three] = reloaded.status.queue;
  expect(await reloaded.unqueue(two!.id)).toBe(long);
  await reloaded.hasten(three!.id);
  await reloaded.settled();
  expect(lastOfEach()).toEqual(['One', 'Three']);
  await expect(reloaded.unqueue(three!.id)).rejects.toThrow('already been sent');
});

test('after an error the queue waits', async () => {
  const { server, chat } = await chatRig();
  server.reply({ status: 400 });
  await chat.send('One', []);
  await chat.enqueue(message('Two'));
  await chat.settled();
  expect(server.requests).toHaveLength(1);
  expect(chat.status.queue).toHaveLength(1);
});

test('a message queued just after the run has ended is sent', async () => {
  const { chat, finish } = await runningChat();
  await finish();
  await chat.enqueue(message('Two'));
  await chat.settled();
  expect((await rowsOf(chat)).slice(2)).toMatchObject([{ text: 'Two' }, { answer: 'Done.' }]);
});

test('attention is called once for each approval, answer, pause and error, and never for Stop or a reload', async () => {
  const { server, chat, say, waitingRow, attentions, capabilities, afterCrash } = await chatRig();
  server.reply({ text: 'Editing.', calls: [read('a'), write('a')] });
  server.reply({ text: 'A long answer in many pieces.' });
  await chat.send('Edit', []);
  const row = await waitingRow();
  await afterCrash();
  await chat.approvals.decide(row, { allowed: true });
  await chat.settled();
  server.reply({ status: 400 });
  await say('Fail');
  capabilities.maxSteps = 1;
  server.reply({ calls: [read('a')] });
  await say('Pause');
  const held = server.reply({ text: 'Late.', holdAfter: '' });
  await chat.send('Stop', []);
  await held.held;
  chat.stop();
  await chat.settled();

  expect(attentions).toMatchObject([
    { kind: 'approval', text: 'files/write a', chatTitle: 'Edit' },
    { kind: 'reply', text: 'A long answer in many pieces.' },
    { kind: 'error' },
    { kind: 'pause' },
    { kind: 'stop' },
  ]);
});

test('a second window does not send again what the first has sent from the queue', async () => {
  const { chat, finish, lastOfEach, openWindow, say } = await runningChat();
  await chat.enqueue(message('Two'));
  const { chat: second } = await openWindow();
  await finish();
  await say('Three', second);
  expect(lastOfEach()).toEqual(['One', 'Two', 'Three']);
});

test('a change to the queue that cannot be stored is undone, so the message is in exactly one place', async () => {
  const { chat, storage } = await runningChat();
  await chat.enqueue(message('Two'));
  storage.write = () => Promise.reject(new Error('No space left.'));
  await expect(chat.enqueue(message('Three'))).rejects.toThrow('No space');
  await expect(chat.unqueue(chat.status.queue[0]!.id)).rejects.toThrow('No space');
  expect(chat.status.queue).toMatchObject([{ text: 'Two' }]);
});

test('a fork holds the whole of a turn that was steered', async () => {
  const { chat, chats, finish } = await runningChat({ calls: [read('a')] });
  await chat.enqueue(message('Steer', true));
  await chat.enqueue(message('Next'));
  await finish();
  const rows = await rowsOf(await chats.get(await chats.fork(chat.id, 0)));
  expect(rows.map(({ kind }) => kind).join()).toBe('user,tool,user,reply');
});
