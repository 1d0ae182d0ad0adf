import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { chatRig, read, rowsOf } from '../../testing/chat-rig';
import { png } from '../../testing/images';

const source = async ({ attachments }) => attachments.map(({ path, image }) => ({ text: path, images: [image] }));

async function setUp(options = {}) {
  const rig = await chatRig({ contextSources: [source], ...options });
  async function show(bytes: Buffer, chat = rig.chat) {
    const image = { blob: await chat.log.blobs.put(bytes), mediaType: 'image/png', width: 1, height: 1 } as const;
    await chat.send('Look', [{ kind: 'image', uri: image.blob, path: 'shot.png', image }]);
    await chat.settled();
    return image;
  }
  const carrying = (bytes: Buffer) =>
    rig.server.requests
      .filter(({ protocol }) => protocol !== 'show')
      .map(({ body }) => JSON.stringify(body).includes(bytes.toString('base64')));
  const notices = async () => (await rowsOf(rig.chat)).flatMap((row) => (row.kind === 'notice' ? row.notice : []));
  const reply = (...answers) => answers.forEach((answer) => rig.server.reply(answer));
  return { ...rig, reply, show, carrying, notices };
}

const [thin, small] = [png(1, 9000), png(40, 40)];

describe.each([
  ['Chat Completions', {}, []],
  ['strict turns', {}, ['alternating-roles']],
  ['Responses', { api: 'responses' }, []],
  ['Anthropic', { provider: 'anthropic' }, []],
  ['Ollama', { provider: 'ollama' }, []],
  ['the text envelope', { toolCalling: 'text' }, []],
])('%s', (_, profile, dialects) => {
  test('carries an image in every later request', async () => {
    const { reply, show, say, carrying, notices } = await setUp({ profile, server: { dialects } });
    reply({ text: 'A square.' }, { text: 'Grey.' });
    await show(small);
    await say('Which colour?');
    expect(await notices()).toEqual([]);
    expect(carrying(small).slice(-2)).toEqual([true, true]);
  });

  test('goes on without an image that the model cannot take, and says so', async () => {
    const { reply, server, show, chat, notices } = await setUp({
      profile,
      server: { dialects: [...dialects, 'no-images'] },
    });
    reply({ text: 'I see nothing.' });
    await show(small);
    expect(await notices()).toMatchObject([{ level: 'warning', detail: expect.stringContaining('image') }]);
    expect((await rowsOf(chat)).at(-1)).toMatchObject({ answer: 'I see nothing.' });
    expect(JSON.stringify(server.requests.at(-1)!.body)).toContain('you cannot see it');
  });
});

test('a 1 x 9000 px image is refused once, and blocks no later step, message or window', async () => {
  const { reply, show, say, carrying, notices, afterCrash, messages } = await setUp();
  reply({ text: 'A square.' }, { status: 400, message: 'Invalid request.' }, { calls: [read('a')] });
  reply({ text: 'Done.' }, { text: 'Again.' });
  await show(small);
  await show(thin);
  await say('Text only', await afterCrash());
  expect(carrying(thin)).toEqual([false, true, false, false, false]);
  expect(carrying(small)).not.toContain(false);
  expect(messages().slice(0, messages(2).length)).toEqual(messages(2));
  expect(await notices()).toMatchObject([{ title: 'The model refused an image, so the chat goes on without it.' }]);
});

test('an image that was taken before is left out too, once the server refuses all', async () => {
  const { reply, show, carrying, chat } = await setUp();
  const refusal = { status: 404, message: 'No endpoints found that support image input' };
  reply({ text: 'A square.' }, refusal, refusal, { text: 'Blind.' });
  await show(small);
  await show(thin);
  expect(carrying(small)).toEqual([true, true, true, false]);
  expect((await rowsOf(chat)).at(-1)).toMatchObject({ answer: 'Blind.' });
});

test('a failure that has another cause costs no image', async () => {
  const { reply, show, resume, carrying, notices } = await setUp();
  const broken = { status: 400, message: 'Bad temperature.' };
  reply(broken, broken, { status: 402, message: 'Pay.' }, { status: 503 }, { text: 'A square.' });
  await show(small);
  await resume();
  await resume();
  expect(carrying(small)).toEqual([true, false, true, true, true]);
  expect(JSON.stringify(await notices())).not.toContain('an image');
});

test('Regenerate offers a refused image again', async () => {
  const { reply, show, chat, carrying } = await setUp();
  reply({ status: 400, message: 'Bad image.' }, { text: 'Blind.' }, { text: 'A square.' });
  await show(small);
  await chat.resend(0);
  await chat.settled();
  expect(carrying(small)).toEqual([true, false, true]);
});

test('an image that storage has lost blocks nothing', async () => {
  const { reply, show, say, chat, root, afterCrash, carrying } = await setUp();
  reply({ text: 'A square.' }, { text: 'Gone.' });
  rmSync(join(root, 'chats', chat.id, 'blobs', (await show(small)).blob));
  const reopened = await afterCrash();
  await say('And now?', reopened);
  expect(carrying(small)).toEqual([true, false]);
  expect((await rowsOf(reopened)).at(-1)).toMatchObject({ answer: 'Gone.' });
});
