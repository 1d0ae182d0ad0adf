import { describe, expect, test } from 'vitest';
import { chatRig, read, rowsOf, tool, write } from '../../testing/chat-rig';

describe('a turn', () => {
  test('runs calls and asks again until the model answers', async () => {
    const { server, chat, say, messages } = await chatRig();
    server.reply({ reasoning: 'Look first.', text: 'Reading.', calls: [read('a'), read('b')] });
    server.reply({ text: '\n', calls: [read('c')] });
    server.reply({ text: 'Done.' });
    await say('Go');

    expect(await rowsOf(chat)).toMatchObject([
      { kind: 'user', text: 'Go' },
      { kind: 'reply', reasoning: 'Look first.', answer: 'Reading.', state: 'complete' },
      { kind: 'tool', tool: 'files/read', title: 'files/read a', state: 'completed' },
      { kind: 'tool', title: 'files/read b', state: 'completed' },
      { kind: 'tool', title: 'files/read c', state: 'completed' },
      { kind: 'reply', answer: 'Done.', state: 'complete' },
    ]);
    const results = messages().filter(({ role }) => role === 'tool');
    expect(results.map(({ content }) => content)).toEqual(['text of a', 'text of b', 'text of c']);
    expect(server.rejections).toEqual([]);
    expect(chat.status.activity.kind).toBe('idle');
  });

  test('pauses at the step limit, and Continue carries on', async () => {
    const { server, chat, say, resume } = await chatRig({ maxSteps: 2 });
    for (const path of ['a', 'b', 'c']) server.reply({ calls: [read(path)] });
    server.reply({ text: 'Done.' });
    await say('Go');
    expect(server.requests).toHaveLength(2);
    expect((await rowsOf(chat)).at(-1)).toMatchObject({
      notice: { title: 'Paused after 2 steps.', remedy: 'continue' },
    });

    await resume();
    expect((await rowsOf(chat)).at(-1)).toMatchObject({ answer: 'Done.' });
  });

  test('has no step limit at 0', async () => {
    const { server, chat, say } = await chatRig({ maxSteps: 0 });
    for (let step = 0; step < 90; step++) server.reply({ calls: [read(`file ${step}`)], pieceLength: 100 });
    server.reply({ text: 'Done.' });
    await say('Go');
    expect((await rowsOf(chat)).at(-1)).toMatchObject({ answer: 'Done.' });
  });

  test('stops when the same call fails three times, whatever is read in between', async () => {
    const missing = tool('files/open', 'read', (path) => Promise.reject(new Error(`No file ${path}.`)));
    const { server, chat, say } = await chatRig({ tools: [missing, tool('files/read', 'read', () => 'text')] });
    server.replyAlways(() => ({
      calls: [server.requests.length % 2 ? { name: 'files_open', arguments: { path: 'x' } } : read('y')],
    }));
    await say('Go');
    expect(server.requests).toHaveLength(5);
    expect((await rowsOf(chat)).at(-1)).toMatchObject({
      notice: { title: 'Stopped: the same call failed 3 times.', detail: 'files_open: No file x.' },
    });
  });

  test('stops when the model keeps sending a denied call', async () => {
    const { server, chat, waitingRow } = await chatRig();
    server.replyAlways({ calls: [write('a')] });
    await chat.send('Go', []);
    for (let denial = 0; denial < 3; denial++) await chat.approvals.decide(await waitingRow(), { allowed: false });
    await chat.settled();
    expect((await rowsOf(chat)).at(-1)).toMatchObject({ notice: { title: 'Stopped: the same call failed 3 times.' } });
  });

  test('runs no call of a reply that hit the output limit, and does not retry it', async () => {
    const { server, chat, say, resume, messages } = await chatRig();
    server.reply({ text: 'Writing.', calls: [write('a')], finish: 'output-limit' });
    await say('Go');
    expect(server.requests).toHaveLength(1);
    expect((await rowsOf(chat)).slice(1)).toMatchObject([{ state: 'cut-off' }, { notice: { remedy: 'continue' } }]);

    server.reply({ text: 'The rest.' });
    await resume();
    expect(messages().slice(-2)).toEqual([
      { role: 'assistant', content: 'Writing.' },
      { role: 'user', content: expect.stringContaining('none of its tool calls ran') },
    ]);
  });

  test('reports a reply with no answer, and never replays it', async () => {
    const { server, chat, say, resume, messages } = await chatRig();
    server.reply({ reasoning: 'Hmm.', text: ' ' });
    await say('Go');
    expect((await rowsOf(chat)).at(-1)).toMatchObject({ notice: { title: 'The model returned no answer.' } });

    server.reply({ text: 'Here.' });
    await resume();
    expect(messages(1)).toEqual(messages(0));
  });

  test('shows text before a stray closing think tag as reasoning, also after a reload', async () => {
    const { server, say, afterCrash } = await chatRig();
    server.reply({ text: 'a long thought</think>b', pieceLength: 3 });
    await say('Go');
    expect((await rowsOf(await afterCrash()))[1]).toMatchObject({ reasoning: 'a long thought', answer: 'b' });
  });

  test('offers no tools, and says so, where there are none', async () => {
    const { server, say, messages } = await chatRig({ tools: [], userInstructions: 'Answer in Dutch.' });
    server.reply({ text: 'Ja.' });
    await say('Go');
    expect(server.requests[0]!.body.tools).toBeUndefined();
    expect(messages()[0]!.content).toMatch(/no tools[^]*Answer in Dutch\./);
  });
});

describe('a fault of the server', () => {
  test('is retried, visibly and no sooner than asked, while nothing has been shown', async () => {
    const { server, chat, say, waits, statuses } = await chatRig();
    server.reply({ status: 429, headers: { 'retry-after': '7' } });
    server.reply({ calls: [write('a/long/path')], cutAfter: '"pa' });
    server.reply({ text: 'Done.' });
    await say('Go');

    expect(await rowsOf(chat)).toMatchObject([{ kind: 'user' }, { answer: 'Done.' }]);
    expect(waits[0]).toBe(7000);
    expect(statuses.map(({ activity }) => activity).filter(({ kind }) => kind === 'retrying')).toMatchObject([
      { attempt: 2, attempts: 3, seconds: 7 },
      { attempt: 3, attempts: 3 },
    ]);
  });

  test('gives one card after three attempts, however often Retry fails', async () => {
    const { server, chat, say, resume } = await chatRig();
    server.replyAlways({ status: 503, message: 'busy' });
    await say('Go');
    expect(server.requests).toHaveLength(3);
    await resume();
    expect(await rowsOf(chat)).toMatchObject([
      { kind: 'user', text: 'Go' },
      { notice: { level: 'error', detail: expect.stringContaining('busy'), remedy: 'retry' } },
    ]);
  });

  test('that asks for a long wait is shown at once', async () => {
    const { server, chat, say, waits } = await chatRig();
    server.reply({ status: 429, headers: { 'retry-after': '86400' } });
    await say('Go');
    expect(waits).toEqual([]);
    expect((await rowsOf(chat))[1]).toMatchObject({ notice: { detail: expect.stringContaining('24 hours') } });
  });

  test('in mid-answer keeps the text on screen, and Retry asks the same question again', async () => {
    const { server, chat, say, resume, messages } = await chatRig();
    server.reply({ text: 'Half of the answer and the rest', cutAfter: 'answer', pieceLength: 18 });
    await say('Go');
    expect(server.requests).toHaveLength(1);
    expect((await rowsOf(chat)).slice(1)).toMatchObject([
      { answer: 'Half of the answer', state: 'failed' },
      { notice: { level: 'error' } },
    ]);

    server.reply({ text: 'Whole.' });
    await resume();
    expect(messages(1)).toEqual(messages(0));
  });

  test('that is down gives one card that names it', async () => {
    const { server, chat, say } = await chatRig();
    await server.close();
    await say('Go');
    expect((await rowsOf(chat)).slice(1)).toMatchObject([
      { notice: { title: expect.stringContaining(new URL(server.origin).host), remedy: 'retry' } },
    ]);
  });
});

describe('Stop', () => {
  test('closes the connection, and keeps the words so far for the reader and the model', async () => {
    const { server, chat, say, messages, batches } = await chatRig();
    const reply = server.reply({ text: 'First words, then more', holdAfter: 'words,', pieceLength: 12 });
    await chat.send('Go', []);
    await expect.poll(() => JSON.stringify(batches)).toContain('words,');
    chat.stop();
    await Promise.all([reply.hungUp, chat.settled()]);
    expect((await rowsOf(chat)).slice(1)).toMatchObject([{ answer: 'First words,', state: 'stopped' }]);

    server.reply({ text: 'Hello.' });
    await say('hi');
    expect(messages().at(-2)).toEqual({ role: 'assistant', content: 'First words,' });
  });

  test('before any answer keeps the message, with Retry', async () => {
    const { server, chat } = await chatRig();
    const reply = server.reply({ text: 'Late.', holdAfter: '' });
    await chat.send('Go', []);
    await reply.held;
    chat.stop();
    await chat.settled();
    expect(await rowsOf(chat)).toMatchObject([{ text: 'Go' }, { notice: { level: 'info', remedy: 'retry' } }]);
  });
});

test('a warning that holds for every step is shown once a turn', async () => {
  const { server, chat, say } = await chatRig({ profile: { provider: 'ollama' } });
  server.reply({ calls: [read('a')], inputTokens: 2000 });
  server.reply({ text: 'Done.', inputTokens: 2000 });
  await say('word '.repeat(10_000));
  expect((await rowsOf(chat)).filter(({ kind }) => kind === 'notice')).toMatchObject([
    { notice: { title: 'Ollama read only part of this chat.' } },
  ]);
});
