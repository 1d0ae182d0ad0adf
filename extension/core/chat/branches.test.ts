import { describe, expect, test } from 'vitest';
import { chatRig, read, rowsOf, tool } from '../../testing/chat-rig';
import type { Chat } from './chat';
import { readToolDetails } from './read-rows';

async function threeTurns(options?: Parameters<typeof chatRig>[0]) {
  const rig = await chatRig(options);
  rig.server.replyAlways(() => ({ text: `A${rig.server.requests.length}` }));
  for (const text of ['Q1', 'Q2', 'Q3']) await rig.say(text);
  return {
    ...rig,
    sent: () =>
      JSON.stringify(rig.messages())
        .match(/\b[QA]\d\w*|Gist|Rules/g)
        ?.join(' '),
    resend: (row: number, text?: string, on = rig.chat) => on.resend(row, text).then(() => on.settled()),
  };
}

const shown = async (chat: Chat) =>
  (await rowsOf(chat)).map((row) => ('text' in row ? row.text : 'answer' in row ? row.answer : row.kind)).join(' ');

describe('going back', () => {
  test('an edited message takes the place of all from there on for the model, and the reader keeps both', async () => {
    const { chat, resend, sent, say, afterCrash } = await threeTurns();
    await resend(2, 'Q2b');
    expect(sent()).toBe('Q1 A1 Q2b');
    expect(await shown(chat)).toBe('Q1 A1 Q2 A2 Q3 A3 branch Q2b A4');

    const reloaded = await afterCrash();
    await say('Q5', reloaded);
    expect(sent()).toBe('Q1 A1 Q2b A4 Q5');
    expect(reloaded.status.replaced).toEqual([{ start: 2, end: 6 }]);
  });

  test('regenerating from any row of a turn sends that turn’s first request again', async () => {
    const { resend, messages } = await threeTurns({ contextSources: [async () => [{ key: 'rules', text: 'Rules' }]] });
    await resend(5);
    expect(messages()).toEqual(messages(2));
    await resend(1);
    expect(messages()).toEqual(messages(0));
  });

  test('what was replaced can be restored, and that can be undone in turn', async () => {
    const { chat, resend, sent, say, server } = await threeTurns();
    await resend(2, 'Q2b');
    await chat.restore(6);
    await chat.settled();
    expect(server.requests).toHaveLength(4);
    expect(chat.status.replaced).toEqual([{ start: 6, end: 9 }]);
    await say('Q5');
    expect(sent()).toBe('Q1 A1 Q2 A2 Q3 A3 Q5');

    await chat.restore(9);
    await chat.settled();
    await say('Q6');
    expect(sent()).toBe('Q1 A1 Q2b A4 Q6');
    await expect(chat.restore(0)).rejects.toThrow('nothing to restore');
  });

  test('to before a checkpoint drops its summary, and to after it keeps it', async () => {
    const { chat, resend, sent, say, afterCrash } = await threeTurns();
    chat.log.append({ type: 'checkpoint', row: 6, summary: 'Gist', keepFrom: 4 });
    const reloaded = await afterCrash();
    await say('Q4', reloaded);
    await resend(7, 'Q4b', reloaded);
    expect(sent()).toBe('Gist Q3 A3 Q4b');
    await resend(2, 'Q2b', reloaded);
    expect(sent()).toBe('Q1 A1 Q2b');
  });

  test('keeps signed thinking valid', async () => {
    const { server, chat, say } = await chatRig({ profile: { provider: 'anthropic', model: 'claude-opus-5-5' } });
    server.replyAlways(() => ({
      reasoning: 'Hmm.',
      ...(server.requests.length % 2 ? { calls: [read('a')] } : { text: 'Done.' }),
    }));
    await say('One');
    await say('Two');
    await chat.resend(5);
    await chat.settled();
    await say('Three');
    expect(server.requests).toHaveLength(8);
    expect(server.rejections).toEqual([]);
  });

  test('is refused for a blank text, and leaves the chat usable', async () => {
    const { chat, say } = await threeTurns();
    await expect(chat.resend(2, ' ')).rejects.toThrow('empty');
    await say('Q4');
    expect(await shown(chat)).toBe('Q1 A1 Q2 A2 Q3 A3 Q4 A4');
  });
});

describe('a fork', () => {
  test('holds the chat up to the end of the chosen turn, and goes its own way', async () => {
    const { chat, chats, say, sent } = await threeTurns();
    const fork = await chats.get(await chats.fork(chat.id, 2));
    expect(fork.status).toMatchObject({ title: 'Q1 (fork)', selection: { model: 'test' } });
    await say('Q4', fork);
    expect(sent()).toBe('Q1 A1 Q2 A2 Q4');
    expect(await shown(chat)).toBe('Q1 A1 Q2 A2 Q3 A3');
  });

  test('keeps its large results when the original is deleted', async () => {
    const result = 'x'.repeat(50_000);
    const { server, chat, chats, say } = await chatRig({ tools: [tool('files/read', 'read', () => result)] });
    server.reply({ calls: [read('a')] });
    server.reply({ text: 'Done.' });
    await say('Go');
    const id = await chats.fork(chat.id, 0);
    await chats.delete(chat.id);
    expect(await readToolDetails(await chats.logOf(id), 1)).toMatchObject({ result });
  });
});
