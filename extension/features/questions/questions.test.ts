import { expect, test } from 'vitest';
import { until } from '../../../shared/testing/waiting';
import { chatRig, rowsOf, tool, read } from '../../testing/chat-rig';
import { exportTranscript } from '../chat/export';
import { openView } from '../chat/testing/window';
import { LONGEST_ANSWER } from '../../core/answers';
import { askQuestions } from './ask-questions';

const questions = [
  { question: 'Which store?', choices: ['Redis', 'SQLite'] },
  { question: 'Which hosts?', choices: ['Node', 'Web', 'Deno'], multiple: true },
  { question: 'Its name?' },
];
const ask = (asked = questions) => ({ name: 'ui_ask_questions', arguments: { questions: asked } });
const answer = (chosen = [], text = '') => ({ chosen, text });
const answers = [answer([1], 'in memory'), answer([2, 0]), answer()];

const untilAsked = (chat) => until(() => chat.status.activity.kind === 'question');

async function asked(before = async (_rig) => {}) {
  const rig = await chatRig({ tools: [askQuestions] });
  await before(rig);
  rig.server.reply({ calls: [ask()] });
  rig.server.replyAlways({ text: 'Thanks.' });
  await rig.chat.send('Go', []);
  await untilAsked(rig.chat);
  return rig;
}

test('the model gets the answers in words, and the card keeps them through a reload', async () => {
  const { chat, messages, attentions, afterCrash } = await asked();
  expect(attentions).toMatchObject([{ kind: 'question', text: 'The agent has 3 questions' }]);
  await chat.approvals.decide(1, { allowed: true, answer: answers });
  await chat.settled();
  expect(messages().at(-1).content).toBe(
    'Q: Which store?\nA: SQLite\nA: in memory\n\nQ: Which hosts?\nA: Node\nA: Deno\n\nQ: Its name?\nA: (no answer)',
  );
  expect((await rowsOf(await afterCrash()))[1]).toMatchObject({
    state: 'completed',
    summary: '2 of 3 answered',
    card: { kind: 'questions', data: { questions, answers } },
  });
});

test.each([
  [undefined, 'do not fit'],
  [answers.slice(1), 'do not fit'],
  [answers.with(0, answer([-1])), 'do not fit'],
  [answers.with(0, answer([2])), 'Answer 1 has a choice that was not offered'],
  [answers.with(0, answer([0, 1])), 'Answer 1 has too many choices'],
  [answers.with(2, answer([], 'x'.repeat(LONGEST_ANSWER + 1))), 'Answer 3 is over 10,000 characters'],
  [[answer(), answer(), answer([], ' ')], 'Answer a question'],
])('bad answers are refused, and the question goes on waiting: %#', async (given, message) => {
  const { chat, messages } = await asked();
  await expect(chat.approvals.decide(1, { allowed: true, answer: given })).rejects.toThrow(message);
  expect(chat.status.activity.kind).toBe('question');
  await chat.approvals.decide(1, { allowed: false });
  await chat.settled();
  expect(messages().at(-1).content).toContain('skipped');
});

test('a long answer reaches the model and an export whole, and the card cut', async () => {
  const { chat, messages } = await asked();
  const text = 'x'.repeat(LONGEST_ANSWER);
  await chat.approvals.decide(1, { allowed: true, answer: answers.with(2, answer([], text)) });
  await chat.settled();
  expect(messages().at(-1).content).toContain(text);
  expect(await exportTranscript(chat.log)).toContain(`Q: Its name?\nA: ${text}`);
  expect(JSON.stringify((await rowsOf(chat))[1]).length).toBeLessThan(2000);
});

test('a message takes the place of the answer, and one that was queued before does not', async () => {
  const rig = await chatRig({ tools: [askQuestions] });
  const { chat, server, messages } = rig;
  const first = server.reply({ calls: [ask()], holdAfter: '' });
  server.replyAlways({ text: 'Fine.' });
  await chat.send('Go', []);
  await chat.enqueue({ text: 'Later', attachments: [], steers: false });
  first.release();
  await untilAsked(chat);
  await chat.enqueue({ text: 'Use a file', attachments: [], steers: false });
  await chat.settled();
  expect(messages(1).slice(-2)).toMatchObject([
    { role: 'tool', content: expect.stringContaining('sent a message instead') },
    { role: 'user', content: 'Use a file' },
  ]);
  expect(messages(2).at(-1).content).toBe('Later');
});

test('an approval beside a question is called an approval, and no message answers it', async () => {
  const standingOf = async ({ name }) => ({ mode: 'ask', rule: name === 'files/read' ? 'ask' : undefined });
  const tools = [askQuestions, tool('files/read', 'read', () => 'text')];
  const { chat, server, attentions } = await chatRig({ tools, services: { permissions: { standingOf } } });
  server.reply({ calls: [ask(), read('a')] });
  await chat.send('Go', []);
  await until(() => attentions.length === 2);
  await chat.enqueue({ text: 'Yes', attachments: [], steers: true });
  expect(chat.status.activity.kind).toBe('approval');
  await chat.approvals.decide(2, { allowed: true });
  expect(chat.status.activity.kind).toBe('question');
});

test('choices that the model calls options are still offered', async () => {
  const { chat, server } = await chatRig({ tools: [askQuestions] });
  server.reply({ calls: [ask([{ question: 'Which of these?', options: ['Redis', 'SQLite'] }])] });
  await chat.send('Go', []);
  await untilAsked(chat);
  expect((await rowsOf(chat))[1].card.data.questions[0].choices).toEqual(['Redis', 'SQLite']);
  const offered = server.requests[0].body.tools[0].function.parameters.properties.questions.items;
  expect([Object.keys(offered.properties), offered.required]).toEqual([
    ['question', 'choices', 'multiple'],
    ['question'],
  ]);
});

test('Stop ends the wait, and the card and an export still show what was asked', async () => {
  const { chat, server } = await asked();
  chat.stop();
  await chat.settled();
  expect((await rowsOf(chat))[1]).toMatchObject({ state: 'cancelled', card: { data: { questions } } });
  expect(await exportTranscript(chat.log)).toContain('Q: Which store?\n\nQ: Which hosts?');
  expect(server.requests).toHaveLength(1);
});

test('after a reload, Continue asks again without a request to the model', async () => {
  const { afterCrash, server, messages } = await asked();
  const chat = await afterCrash();
  await chat.resume();
  await untilAsked(chat);
  expect(server.requests).toHaveLength(1);
  await chat.approvals.decide(chat.log.state.rowCount - 1, { allowed: true, answer: answers });
  await chat.settled();
  expect(messages().filter(({ role }) => role === 'tool')).toMatchObject([{ content: expect.stringMatching(/^Q: /) }]);
});

test.each(['ask', 'plan'])('it works in %s mode, and in a chat that is limited to one file', async (mode) => {
  const { chat } = await asked(async (rig) => {
    await rig.chat.setScope({ kind: 'file', uri: 'file:///a', path: 'a' });
    await rig.chat.choose({ mode });
  });
  expect((await rowsOf(chat))[1]).toMatchObject({ state: 'waiting', card: { kind: 'questions' } });
});

test('steering with a queued message also takes the place of the answer', async () => {
  const { chat, server, messages } = await chatRig({ tools: [askQuestions] });
  const first = server.reply({ calls: [ask()], holdAfter: '' });
  server.reply({ text: 'Fine.' });
  await chat.send('Go', []);
  await chat.enqueue({ text: 'Use a file', attachments: [], steers: false });
  first.release();
  await untilAsked(chat);
  await chat.hasten(chat.status.queue[0].id);
  await chat.settled();
  expect(messages(1).at(-1).content).toBe('Use a file');
});

test('the badge counts a question out of sight, until it no longer waits', async () => {
  const rig = await chatRig({ tools: [askQuestions] });
  const { send, command, badges, setVisible } = await openView(rig);
  rig.server.reply({ calls: [ask()] });
  setVisible(false);
  await send('Go');
  await expect.poll(() => badges).toEqual([1]);
  await command('stop');
  await expect.poll(() => badges).toEqual([1, 0]);
});
