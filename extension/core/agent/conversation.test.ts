import { expect, test } from 'vitest';
import { chatRig, read, rowsOf, tool, write } from '../../testing/chat-rig';
import { fileKey, type ContextQuery } from '../context-source';

test('each request begins with the whole one before it, through changed instructions and a reload', async () => {
  let rules = 'Use tabs.';
  const rig = await chatRig({ contextSources: [async () => [{ key: 'rules', text: rules }]] });
  const { server, say, messages, capabilities } = rig;
  server.replyAlways(() => (server.requests.length % 2 ? { calls: [read('a')] } : { text: 'Done.' }));
  await say('One');
  await say('Two');
  rules = 'Use spaces.';
  capabilities.userInstructions = 'Be terse.';
  await say('Three');
  await say('Four', await rig.afterCrash());

  expect(server.requests).toHaveLength(8);
  for (let step = 1; step < 8; step++) {
    expect(messages(step).slice(0, messages(step - 1).length)).toEqual(messages(step - 1));
    expect(server.requests[step]!.body.tools).toEqual(server.requests[0]!.body.tools);
  }
  expect(JSON.stringify(messages()).match(/Use tabs|Be terse|Use spaces|Three/g)).toEqual([
    'Use tabs',
    'Be terse',
    'Use spaces',
    'Three',
  ]);
});

test('an attachment is read once, though its request fails and is retried', async () => {
  const source = async ({ attachments }: ContextQuery) => attachments.map(({ path }) => ({ text: `inside ${path}` }));
  const { server, chat, resume, messages } = await chatRig({ contextSources: [source] });
  server.reply({ status: 500 });
  server.reply({ calls: [read('b')] });
  server.reply({ text: 'Done.' });
  await chat.send('Explain', [{ kind: 'file', uri: 'file:///a', path: 'a' }]);
  await chat.settled();
  await resume();
  expect(JSON.stringify(messages()).match(/inside a|Explain/g)).toEqual(['inside a', 'Explain']);
});

test('a context that cannot be read keeps the message, with Retry, and sends nothing', async () => {
  const { server, chat, say } = await chatRig({ contextSources: [() => Promise.reject(new Error('No disk.'))] });
  await say('Go');
  expect(server.requests).toEqual([]);
  expect(await rowsOf(chat)).toMatchObject([{ text: 'Go' }, { notice: { detail: 'No disk.', remedy: 'retry' } }]);
});

test('a thought signature goes back to its origin after a reload, and to no other model', async () => {
  const { server, say, afterCrash, settings } = await chatRig({ server: { dialects: ['thought-signatures'] } });
  server.reply({ calls: [read('a')] });
  server.replyAlways({ text: 'Done.' });
  await say('One');
  const reloaded = await afterCrash();
  await say('Two', reloaded);
  expect(server.rejections).toEqual([]);
  expect(JSON.stringify(server.requests.at(-1)!.body)).toContain('thought_signature');

  settings.profiles = [{ id: 'other', provider: 'anthropic', model: 'claude-opus-5-5', baseUrl: server.origin }];
  await reloaded.select({ model: 'other' });
  await say('Three', reloaded);
  expect(server.rejections).toEqual([]);
  expect(JSON.stringify(server.requests.at(-1)!.body)).not.toContain('signature');
});

test('signed thinking is replayed while the tools stay the same, and dropped when they change', async () => {
  const { server, say, capabilities } = await chatRig({ profile: { provider: 'anthropic', model: 'claude-opus-5-5' } });
  server.replyAlways({ reasoning: 'A signed thought.', text: 'Done.' });
  await say('One');
  await say('Two');
  expect(JSON.stringify(server.requests[1]!.body)).toContain('A signed thought.');

  capabilities.tools = capabilities.tools.slice(1);
  await say('Three');
  expect(JSON.stringify(server.requests[2]!.body)).not.toContain('A signed thought.');
  await say('Four');
  expect(server.rejections).toEqual([]);
});

test('after a checkpoint the model gets the summary and the kept rows, and the reader keeps everything', async () => {
  const rig = await chatRig({ contextSources: [async () => [{ key: 'rules', text: 'Use tabs.' }]] });
  const { server, chat, say, messages } = rig;
  server.replyAlways(() => ({ text: `Answer ${server.requests.length}` }));
  await say('Question 1');
  await say('Question 2');
  chat.log.append({ type: 'checkpoint', row: 4, summary: 'The gist.', keepFrom: 2 });
  const reloaded = await rig.afterCrash();
  await say('Question 3', reloaded);

  expect(messages()[0]).toEqual(messages(0)[0]);
  expect(JSON.stringify(messages()).match(/The gist|Use tabs|(Question|Answer) \d/g)).toEqual([
    'The gist',
    'Question 2',
    'Answer 2',
    'Use tabs',
    'Question 3',
  ]);
  expect(await rowsOf(reloaded)).toHaveLength(7);
});

test('half an emoji never reaches the server', async () => {
  const { server, say, messages } = await chatRig();
  server.reply({ text: 'Done.' });
  await say('Cut \uD83D');
  expect(messages().at(-1)!.content).toBe('Cut \uFFFD');
});

test('the attachment of a message that could not be sent goes with the next one', async () => {
  const source = async ({ attachments }: ContextQuery) => attachments.map(({ path }) => ({ text: `inside ${path}` }));
  const { server, chat, say, messages } = await chatRig({ contextSources: [source] });
  await chat.select({ model: 'gone' });
  await chat.send('Fix this', [{ kind: 'file', uri: 'file:///a', path: 'a' }]);
  await chat.settled();
  await chat.select({});
  server.reply({ text: 'Done.' });
  await say('Go on');
  expect(JSON.stringify(messages())).toContain('inside a');
});

test('a file that the agent has edited is sent again, though the user has put its old text back', async () => {
  const run = async () => ({ content: 'Edited.', changeId: 'change', versions: { 'file:///a': 'new' } });
  const edit = { ...tool('files/write', 'write', String), prepare: async () => ({ title: 'Edit a', run }) };
  const source = async ({ attachments }: ContextQuery) =>
    attachments.map(({ uri }) => ({ key: fileKey(uri), text: 'old' }));
  const { server, chat, waitingRow, messages } = await chatRig({ tools: [edit], contextSources: [source] });
  const attachments = [{ kind: 'file' as const, uri: 'file:///a', path: 'a' }];
  server.reply({ calls: [write('a')] });
  server.replyAlways({ text: 'Done.' });
  await chat.send('Edit', attachments);
  await chat.approvals.decide(await waitingRow(), { allowed: true });
  await chat.settled();
  await chat.send('Again', attachments);
  await chat.settled();
  expect(messages().filter(({ content }) => content === 'old')).toHaveLength(2);
});
