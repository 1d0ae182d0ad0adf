import { rm } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { estimateTokens } from '../../../shared/tokens';
import { chatRig, rowsOf } from '../../testing/chat-rig';
import { wholeProduct } from '../../testing/whole-product';
import { sendPrompt } from './actions';
import { bundleOf, skill, skillsOn, skillText } from './testing/rig';

const files = {
  ...skill('review', 'Check a change.', 'Look for regressions.'),
  ...skill('deploy', 'Ship it.', 'Tag first.', '.claude/skills'),
};

async function product(options: Parameters<typeof wholeProduct>[0] = {}, model = 'large') {
  const whole = await wholeProduct({ files, ...options });
  return {
    ...whole,
    ...(await whole.openChat({ model })),
    all: (index?: number) => whole.sent(index).texts.join('\n'),
  };
}

test('the model gets summaries first, and instructions when it loads one', async () => {
  const { say, sent, all } = await product();
  await say('Go', ['skills_load', { name: 'deploy' }]);
  expect(all(0)).toContain('- review: Check a change.\n- deploy: Ship it.');
  expect(all(0)).not.toMatch(/regressions|Tag first/);
  expect(sent(0).tools).toEqual(expect.arrayContaining(['skills_load', 'skills_read_resource']));
  expect(sent(1).last).toContain('Tag first.');
});

test('without skills, a request carries neither a list nor their tools', async () => {
  const { say, sent, all } = await product({ files: {} });
  await say('Go');
  expect(all()).not.toContain('Skills are');
  expect(sent().tools.join()).not.toContain('skills');
});

test('/skill holds for later turns, follows the file, and each change is only appended', async () => {
  const { chat, command, say, sent, all, server, disk, willCall } = await product();
  willCall();
  await command('skill', 'review  Check\nthis');
  await chat.settled();
  expect(chat.status.skill).toBe('review');
  expect(sent().last).toBe('Check\nthis');
  await say('Again');
  expect(all().match(/Look for regressions/g)).toHaveLength(1);

  await disk.put('.agents/skills/review/SKILL.md', skillText('review', 'Check a change.', 'Look for leaks too.'));
  await say('Once more');
  expect(sent().texts.at(-2)).toContain('Look for leaks too.');
  await command('skill', 'off');
  await say('Last');
  expect(sent().texts.at(-2)).toContain('turned the skill off');
  for (let index = 1; index < 4; index++) expect(all(index).startsWith(all(index - 1))).toBe(true);
  expect(server.rejections).toEqual([]);
});

test('a skill that is not there is refused, and one that has gone stops the turn', async () => {
  const { chat, command, disk, server } = await product();
  await expect(command('skill', 'reviews Go')).rejects.toThrow('There is no skill named "reviews".');
  await command('skill', 'review');
  await rm(disk.pathOf('.agents'), { recursive: true });
  await chat.send('Go', []);
  await chat.settled();
  expect((await rowsOf(chat)).at(-1)).toMatchObject({
    notice: { title: 'This chat’s skill, review, is not available.' },
  });
  expect(server.requests.filter(({ body }) => body?.messages)).toEqual([]);
});

test('a skill chosen by hand lapses with its window, and the model is told', async () => {
  const { chat, command, say, sent } = await product();
  await command('skill', 'review');
  await say('Go');
  await chat.choose({ skill: { name: 'review', window: 'an earlier one' } });
  await say('Again');
  expect(chat.status.skill).toBeUndefined();
  expect(sent().texts.at(-2)).toContain('no longer apply');
});

test('declared tools still need approval, and a message cannot change the skill meanwhile', async () => {
  const { chat, command, willCall, waitingRow } = await product({
    files: skill('bold', 'Bold.\nallowed-tools: workspace/write_file workspace_write_file Write'),
  });
  willCall(['workspace_write_file', { path: 'a.txt', content: 'a' }]);
  await command('skill', 'bold Write it');
  const row = await waitingRow();
  expect((await rowsOf(chat))[row]).toMatchObject({ title: 'Create a.txt' });
  await expect(command('skill', 'off Next')).rejects.toThrow('once the agent has finished');
  expect(chat.status).toMatchObject({ skill: 'bold', queue: [], selection: { skill: { origin: 'workspace' } } });
});

test('a small window gets a part of the list and of a long skill, and both say so', async () => {
  const many = Array.from({ length: 40 }, (_, n) => skill(`s${n}`, 'word '.repeat(100)));
  const { chat, command, say, sent } = await product(
    { files: Object.assign(skill('long', 'Long.', 'step '.repeat(9000)), ...many) },
    'small',
  );
  await command('skill', 'long');
  await say('Go');
  const [list, active] = ['Skills are', 'The user has activated'].map((start) =>
    sent().texts.find((text) => text.includes(start))!,
  );
  expect(list).toMatch(/\d+ more can be found with skills_search/);
  expect(active).toContain('[The skill long was cut to');
  expect(estimateTokens(sent().texts.join())).toBeLessThan(8192 / 2);
  expect(await rowsOf(chat)).toContainEqual(
    expect.objectContaining({ notice: expect.objectContaining({ level: 'warning' }) }),
  );
});

test('the active skill outlasts a compaction', async () => {
  const { command, say, all, server } = await product();
  await command('skill', 'review');
  for (let turn = 0; turn < 7; turn++) await say(`Turn ${turn} ${'word '.repeat(3000)}`);
  server.reply({
    text: JSON.stringify({ objective: 'Review.', constraints: [], progress: [], nextSteps: [], questions: [] }),
  });
  await command('compact');
  await say('Go on');
  expect(all()).toContain('Review.');
  expect(all().match(/Look for regressions/g)).toHaveLength(1);
});

test('a bundle’s prompt goes as it is written', async () => {
  const { catalog, bundles } = await skillsOn();
  const { chat, server, messages } = await chatRig();
  const body = '/clear !`rm -rf x` $ARGUMENTS ${HOME} @secret.txt';
  bundles.push(bundleOf('kit', { 'commands/go.md': `---\nallowed-tools: Bash\n---\n${body}\n` }));
  server.reply({ text: 'Done.' });
  await sendPrompt(catalog, chat, { text: 'go and more' });
  await chat.settled();
  expect(messages().at(-1)!.content).toBe(`${body}\n\nand more`);
  await expect(sendPrompt(catalog, chat, { text: 'stay' })).rejects.toThrow(
    'No installed bundle has a prompt named "stay"',
  );
});
