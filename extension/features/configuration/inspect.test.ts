import { expect, test } from 'vitest';
import type { ConfigurationRow, ConfigurationSection } from '../../../shared/contract/configuration';
import { chatRig } from '../../testing/chat-rig';
import { wholeProduct } from '../../testing/whole-product';
import { settingOrigins } from './rows';
import { settingsIn } from './settings-file';
import { activeSkillRow } from './skill-rows';

const { signal } = new AbortController();
const skill = (name: string) => `---\nname: ${name}\ndescription: About ${name}.\n---\nDo it.\n`;

function rowsIn(sections: ConfigurationSection[], title?: string): Record<string, ConfigurationRow> {
  const rows = sections.filter((section) => section.title === (title ?? section.title)).flatMap((each) => each.rows);
  return Object.fromEntries(rows.map((row) => [row.name, row]));
}

test('the view shows the limits that a turn then meets, each with its source', async () => {
  const settings = {
    defaultProfile: 'small',
    'agent.maxSteps': 1,
    'agent.maxSpend': 'lots',
    'compaction.mode': 'guided',
  };
  const { openChat, server } = await wholeProduct({ settings, files: { 'a.txt': 'a' } });
  const { ask, say, chat } = await openChat({ effort: 'high' });
  const rows = rowsIn(await ask('configuration/inspect'));
  expect(rows).toMatchObject({
    Model: { value: 'small', source: 'user', place: { setting: 'defaultProfile' } },
    Reasoning: { value: 'High', source: 'chat', place: { dialog: 'effort' } },
    Mode: { value: 'Agent', source: 'default' },
    Approval: { value: 'Ask first', source: 'default', place: { setting: 'toolApprovalMode' } },
    'Context window': { value: '8,192 tokens', source: 'profile' },
    'Steps a turn': { value: '1', source: 'user', notes: [] },
    'Spend a turn': { value: '$5.00', source: 'default' },
    'Tool result cap': { value: '1,792 tokens', notes: ['Lowered from 20,000 to fit the window.'] },
    Compaction: { value: 'Guided', source: 'user', notes: ['Starts at 5,734 tokens.'] },
  });
  expect(rows['Spend a turn']!.notes[0]).toBe('The user setting "lots" is not valid, so the default is used.');

  await say('Go', ['workspace_read_file', { path: 'a.txt' }]);
  expect(server.requests.map(({ body }) => [body.model, body.reasoning_effort])).toEqual([['small', 'high']]);
  expect(chat.log.state.endsWithRemedy).toBe(true);
  expect(rowsIn(await ask('configuration/inspect')).Model).toMatchObject({
    source: 'chat',
    place: { dialog: 'models' },
  });
});

test('it tells a preset’s values from later ones, and a missing model hides nothing else', async () => {
  const files = {
    '.agents/skills/review/SKILL.md': skill('review'),
    '.claude/skills/review/SKILL.md': skill('review'),
    '.claude/skills/broken/SKILL.md': 'No front matter.',
  };
  const { openChat } = await wholeProduct({ files });
  const preset = { name: 'Reviewer', model: 'large', effort: 'high', skill: 'review', guidance: 'Find bugs.' };
  const { ask, chat, command } = await openChat({ preset, model: 'large', effort: 'low', skill: { name: 'review' } });
  const sections = await ask('configuration/inspect');
  expect(rowsIn(sections)).toMatchObject({
    Model: { source: 'preset' },
    Reasoning: { value: 'Low', source: 'chat' },
    'Active skill': { value: 'review', source: 'preset', place: { skill: 'review' } },
    Preset: { value: 'Reviewer', notes: [expect.any(String), 'Changed in this chat since: reasoning.'] },
    Guidance: { value: 'Find bugs.', source: 'preset' },
  });
  expect(rowsIn(sections, 'Skills').review).toMatchObject({ value: '.agents/skills/review/SKILL.md' });
  expect(rowsIn(sections, 'Name collisions').review).toMatchObject({
    value: '.claude/skills/review/SKILL.md',
    notes: [expect.stringContaining('.agents/skills')],
    place: { skill: 'review' },
  });
  expect(Object.keys(rowsIn(sections, 'Skipped files'))).toEqual(['.claude/skills/broken/SKILL.md']);

  await command('skill', 'review');
  expect(rowsIn(await ask('configuration/inspect'))['Active skill']).toMatchObject({ source: 'chat' });

  await chat.choose({ model: 'gone', skill: { name: 'lost' } });
  expect(rowsIn(await ask('configuration/inspect'))).toMatchObject({
    Model: { source: 'chat', problem: expect.stringContaining('"gone" is not set up') },
    'Active skill': { source: 'preset', problem: expect.stringContaining('no skill named "lost"') },
    'Steps a turn': { value: '80' },
  });
});

test('a part that was changed by hand stays the chat’s, even with the preset’s value', async () => {
  const preset = { name: 'Reviewer', model: 'large', effort: 'high' };
  const { ask, chat } = await (await wholeProduct()).openChat({ preset, model: 'large', effort: 'high' });
  await chat.select({ model: 'large', effort: 'low' });
  await chat.select({ model: 'large', effort: 'high' });
  expect(rowsIn(await ask('configuration/inspect'))).toMatchObject({
    Model: { source: 'preset' },
    Reasoning: { value: 'High', source: 'chat' },
    Preset: { notes: [expect.any(String), 'Changed in this chat since: reasoning.'] },
  });
  await chat.select({ model: 'small', effort: 'high' });
  await chat.select({ model: 'large', effort: 'high' });
  expect(rowsIn(await ask('configuration/inspect')).Model).toMatchObject({ value: 'large', source: 'chat' });
});

test('a skill from a weaker source than the chosen one is a problem', () => {
  const listing = { skills: [{ name: 'review', origin: 'bundle', location: 'kit: SKILL.md' }], skipped: [] };
  expect(activeSkillRow({ skill: { name: 'review', origin: 'workspace' } }, listing as never)).toMatchObject({
    problem: expect.stringContaining('The workspace skill "review" is gone'),
    place: { dialog: 'skills' },
  });
});

test('a row opens the profiles only for what a profile of the user’s holds', async () => {
  const own = { provider: 'openai-compatible', model: 'm', baseUrl: 'http://127.0.0.1:1', contextWindowTokens: 9000 };
  const prices = { input: 1, output: 1 };
  const profiles = [
    { ...own, id: 'plain', prices },
    { ...own, id: 'deep', prices, reasoningEffort: 'high' },
    { id: 'broken' },
  ];
  const { openChat } = await wholeProduct({ settings: { profiles, defaultProfile: 'broken' } });
  const rowsFor = async (model?: string) => rowsIn(await (await openChat({ model })).ask('configuration/inspect'));
  expect((await rowsFor()).Model).toMatchObject({ source: 'user', place: { setting: 'profiles' } });
  expect((await rowsFor('plain')).Reasoning).toMatchObject({ value: 'Auto', place: { dialog: 'effort' } });
  expect((await rowsFor('deep')).Reasoning).toMatchObject({ value: 'High', place: { setting: 'profiles' } });
});

test('the compaction’s row names each enabled hook that can start it earlier', async () => {
  const hooks = [{ name: 'Early', on: 'toolEnd', compact: { abovePercent: 50 } }];
  const files = { '.outrigger/hooks.json': JSON.stringify({ version: 1, hooks }) };
  const { ask } = await (await wholeProduct({ files })).openChat({ model: 'small' });
  const notes = async () => rowsIn(await ask('configuration/inspect')).Compaction!.notes;
  expect(await notes()).toEqual(['Starts at 5,734 tokens.']);
  await ask('hooks/enable', (await ask('hooks/list')).components[0]);
  expect(await notes()).toEqual([
    'Starts at 5,734 tokens.',
    'Hook “Early” (Workspace) can start it from 3,584 tokens.',
  ]);
});

const claude = { provider: 'anthropic', model: 'claude-opus-5-5' };

test.each([
  [{}, { effort: { value: 'auto', source: 'default' }, outputCap: { value: undefined }, window: { value: undefined } }],
  [
    { reasoningEffort: 'low', maxOutputTokens: 9000, contextWindowTokens: 20_000 },
    { effort: { source: 'profile' }, reserve: { value: 5000, note: expect.stringContaining('quarter') } },
  ],
  [
    { ...claude, reasoningEffort: 'none', reservedOutputTokens: 1000 },
    { effort: { value: 'low', note: expect.any(String) }, reserve: { value: 16_384, note: expect.any(String) } },
  ],
  [
    { ...claude, model: 'claude-3', reasoningEffort: 'high', maxOutputTokens: 300 },
    { effort: { value: 'auto', note: expect.stringContaining('High is not sent') }, outputCap: { source: 'profile' } },
  ],
  [
    { provider: 'ollama', reservedOutputTokens: 700 },
    { outputCap: { value: 700 }, window: { value: expect.any(Number), source: 'server' } },
  ],
])('what is explained of the profile %j is what goes over the wire', async (profile, expected) => {
  const { server, models, say } = await chatRig({ profile });
  const setup = await models.explain({}, signal);
  expect(setup).toMatchObject(expected);
  server.reply({ text: 'Hello.' });
  await say('Go');
  const { reasoning_effort, output_config, max_tokens, options } = server.requests.at(-1)!.body;
  expect(reasoning_effort ?? output_config?.effort ?? 'auto').toBe(setup.effort.value);
  expect(max_tokens ?? options?.num_predict).toBe(setup.outputCap.value);
  expect((await models.resolve({}, signal)).limits).toEqual(setup.limits);
  expect(options?.num_ctx ?? setup.limits.window).toBe(setup.window.value);
});

test('an effort that the server has refused shows as not sent', async () => {
  const { server, models, say } = await chatRig({ profile: { reasoningEffort: 'high' } });
  server.reply({ status: 400, message: 'Unsupported parameter: reasoning_effort' });
  server.reply({ text: 'Hello.' });
  await say('Go');
  expect((await models.explain({}, signal)).effort).toMatchObject({
    value: 'auto',
    note: expect.stringContaining('refused'),
  });
});

test('looking never asks for a key', async () => {
  const { models, settings, prompts } = await chatRig();
  settings.showDefaultProfiles = true;
  expect(await models.explain({ model: 'sol-6' }, signal)).toMatchObject({ window: { source: 'built-in' } });
  expect(prompts).toEqual([]);
});

test.each([
  [
    { value: 9, source: 'workspace' },
    { source: 'workspace', notes: [], place: { inWorkspace: true } },
  ],
  [
    { value: 9, source: 'user' },
    { source: 'user', notes: [expect.stringContaining('workspace’s value is ignored')] },
  ],
  [
    { value: -1, source: 'workspace' },
    { source: 'default', notes: [expect.stringContaining('workspace setting -1')] },
  ],
  [
    { value: 9, source: 'default', ignoresRemote: true },
    { notes: [expect.any(String), expect.stringContaining('remote’s value is ignored')] },
  ],
])('a setting that the workspace holds, and that is read as %j', async (written, expected) => {
  const fromSetting = await settingOrigins({ written: () => written, readWorkspace: async () => () => true } as never);
  expect(fromSetting('name', 9)).toMatchObject(expected);
});

test('a settings file gives its names, flat or nested, past comments and trailing commas', () => {
  const names = settingsIn('// "outrigger.a": 1\r\n{"outrigger.b.c": [{"d": 1}], "outrigger": {"e": {"f": 0,},},}');
  expect([...names]).toEqual(['outrigger.b.c', 'outrigger', 'outrigger.e', 'outrigger.e.f']);
});
