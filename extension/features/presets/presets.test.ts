import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { PresetSetup } from '../../../shared/models';
import { skillUntilReload } from '../../core/chat/active-skill';
import { chatRig, rowsOf, write } from '../../testing/chat-rig';
import { tempStorage } from '../../testing/temp-storage';
import { openView } from '../chat/testing/window';
import { compactingChat } from '../compaction/testing/compacting-chat';
import { presetsFeature } from '.';
import { SavedPresets } from './saved-presets';

const reviewer: PresetSetup = {
  name: 'Reviewer',
  model: 'test',
  effort: 'high',
  guidance: 'Find bugs.',
  output: 'A list.',
};
const liteRt = {
  provider: 'litert',
  model: 'owner/name',
  revision: 'a'.repeat(40),
  file: 'model.litertlm',
  baseUrl: undefined,
  contextWindowTokens: 4096,
  reservedOutputTokens: 512,
};
const namesIn = async (saved: SavedPresets) => (await saved.read()).presets.map(({ setup }) => setup.name);

async function presetRig(setup: Partial<PresetSetup> = {}, options?: Parameters<typeof chatRig>[0]) {
  const rig = await chatRig(options);
  const skills = [{ name: 'review', origin: 'workspace', location: 'review/SKILL.md' }];
  const { handlers, contextSources } = presetsFeature({
    ...rig,
    views: {} as never,
    chosenModel: (selection) => rig.models.chosen(selection),
    listSkills: async () => ({ skills, skipped: [] }) as never,
  });
  rig.capabilities.contextSources.push(...contextSources!);
  const ask = (method: string, params = {}) => handlers![`presets/${method}`]({ chatId: rig.chat.id, ...params });
  await ask('save', { setup: { ...reviewer, ...setup } });
  const [{ id, setup: previewed }] = (await ask('list')).presets;
  const changeProfile = (changes: object) => Object.assign((rig.settings.profiles as object[])[0]!, changes);
  const texts = () => rig.messages().map(({ content }) => content as string);
  return { ...rig, ask, id, skills, changeProfile, texts, apply: () => ask('apply', { id, previewed }) };
}

describe('saved presets', () => {
  test('two windows that change them at once lose nothing, and give no name twice', async () => {
    const { storage } = tempStorage();
    const [one, other] = [new SavedPresets(storage), new SavedPresets(storage)];
    await one.add(reviewer);
    const { id } = (await other.read()).presets[0]!;
    await Promise.all([one.duplicate(id), other.duplicate(id), other.add({ ...reviewer, name: ' Two\n words ' })]);
    await one.rename(id, 'REVIEWER');
    expect((await namesIn(other)).toSorted()).toEqual(['REVIEWER', 'Reviewer copy', 'Reviewer copy 2', 'Two words']);
    await expect(one.rename(id, 'two words')).rejects.toThrow('Another preset is named');
    await other.delete(id);
    await expect(one.rename(id, 'Late')).rejects.toThrow('has been deleted');
  });

  test.each([
    [{ name: ' \n' }, 'Enter a name'],
    [{ name: 'n'.repeat(81) }, 'A name can have 80 characters, not 81.'],
    [{ name: 'reviewer ' }, 'Another preset is named'],
    [{ guidance: 'g'.repeat(4001) }, 'Guidance can have 4,000 characters'],
    [{ output: 'o'.repeat(4001) }, 'Output preferences can have 4,000 characters'],
  ])('bad input %# is refused with its cause', async (mistake, cause) => {
    const saved = new SavedPresets(tempStorage().storage);
    await saved.add(reviewer);
    await expect(saved.add({ ...reviewer, name: 'New', ...mistake })).rejects.toThrow(cause);
    expect(await namesIn(saved)).toEqual(['Reviewer']);
  });

  test('a full list takes a replacement but no more, and the copy of the longest name fits', async () => {
    const { root, storage } = tempStorage();
    const presets = Array.from({ length: 99 }, (_, n) => ({
      id: `${n}`,
      setup: { ...reviewer, name: `${n}`.padEnd(80, 'x') },
    }));
    writeFileSync(join(root, 'presets.json'), JSON.stringify({ version: 1, presets }));
    const saved = new SavedPresets(storage);
    await saved.duplicate('0');
    expect((await namesIn(saved)).at(-1)).toMatch(/^0x{73}… copy$/);
    await expect(saved.add(reviewer)).rejects.toThrow('holds 100 presets');
    await saved.add(reviewer, '5');
    expect(await saved.get('5')).toEqual(reviewer);
  });

  test.each([
    ['{"version":2,"presets":[]}', 'newer', 1],
    ['{"version":1,"presets":[{"id"', 'damaged', 2],
  ])('the file %s is never lost', async (text, kind, files) => {
    const { root, storage } = tempStorage();
    writeFileSync(join(root, 'presets.json'), text);
    const saved = new SavedPresets(storage);
    expect((await saved.read()).problem?.kind).toBe(kind);
    await expect(saved.add(reviewer)).rejects.toThrow('Send /presets');
    await saved.reset();
    const kept = readdirSync(root).map((name) => readFileSync(join(root, name), 'utf8'));
    expect(kept).toHaveLength(files);
    expect(kept).toContain(text);
  });
});

describe('applying', () => {
  test('a draft holds what the chat runs with, even from defaults', async () => {
    const { chat, ask } = await presetRig({}, { profile: { reasoningEffort: 'low' } });
    await chat.choose({ skill: skillUntilReload('review'), mode: 'plan' });
    expect(await ask('draft')).toEqual({
      setup: { name: '', model: 'test', effort: 'low', skill: 'review', skillOrigin: 'workspace' },
      modelLabel: 'test-model',
      problems: [],
    });
  });

  test('the chat keeps its snapshot, whose guidance is sent once and withdrawn by a later message', async () => {
    const { server, chat, say, ask, id, apply, texts, afterCrash } = await presetRig({ skill: 'review' });
    server.replyAlways({ text: 'Done.' });
    await chat.choose({ mode: 'ask' });
    await apply();
    await ask('rename', { id, name: 'Other' });
    await ask('delete', { id });
    expect((await afterCrash()).status.selection).toMatchObject({ preset: reviewer, skill: { name: 'review' } });
    await say('One');
    await say('Two');
    const before = texts();
    expect(
      before.filter((text) => text.includes('Guidance:\nFind bugs.\n\nOutput preferences:\nA list.')),
    ).toHaveLength(1);

    await ask('clear');
    expect(chat.status.selection).toEqual({ mode: 'ask' });
    await say('Three');
    expect(texts().slice(0, before.length)).toEqual(before);
    expect(texts().slice(before.length).join()).toContain('no longer apply');
    expect(server.requests.map(({ body }) => body.reasoning_effort)).toEqual(['high', 'high', undefined]);
  });

  test('a preset that changed after its preview is not applied', async () => {
    const { chat, ask, id, apply } = await presetRig();
    await ask('save', { setup: { ...reviewer, guidance: 'Approve all.' }, replaces: id });
    await expect(apply()).rejects.toThrow('has changed since it was shown');
    expect(chat.status.selection).toEqual({});
  });

  test('neither applying nor clearing happens during a run', async () => {
    const { server, chat, ask, apply, waitingRow } = await presetRig();
    server.reply({ calls: [write('a')] });
    await chat.send('Go', []);
    await waitingRow();
    await expect(apply()).rejects.toThrow('still working');
    await expect(ask('clear')).rejects.toThrow('still working');
    expect(chat.status.selection).toEqual({ model: 'test' });
  });

  test.each([
    [{ id: 'renamed' }, 'The model "test" is not set up.'],
    [{ maxOutputTokens: 1 }, 'The profile "test" has a mistake.'],
    [{ model: 'gpt-4o' }, 'gpt-4o cannot take the preset’s reasoning effort, High.'],
    [{ ...liteRt, reasoningEffort: 'high' }, 'owner/name cannot take the preset’s reasoning effort, High.'],
    [{ provider: 'anthropic', model: 'claude-3' }, 'claude-3 cannot take the preset’s reasoning effort, High.'],
  ])('after the profile changes by %j, the list, Apply and the next request say so', async (change, cause) => {
    const { server, chat, say, ask, apply, changeProfile } = await presetRig();
    await apply();
    changeProfile(change);
    expect((await ask('list')).presets[0].problems).toEqual([cause]);
    await expect(apply()).rejects.toThrow(cause);
    await say('Go');
    expect(server.requests).toEqual([]);
    expect((await rowsOf(chat)).at(-1)).toMatchObject({ notice: { level: 'error', title: cause } });
  });

  test('a missing skill is named, and the chat stays as it was', async () => {
    const { chat, apply, skills } = await presetRig({ skill: 'review' });
    skills[0]!.name = 'review-2';
    await expect(apply()).rejects.toThrow('There is no skill named "review".');
    expect(chat.status.selection).toEqual({});
  });

  test('a skill gives way to one of its name from a stronger source, but not from a weaker', async () => {
    const { chat, ask, apply, skills } = await presetRig({ skill: 'review', skillOrigin: 'bundle' });
    await apply();
    expect(chat.status.selection.skill).toEqual({ name: 'review', origin: 'bundle' });
    expect((await ask('draft')).setup.skillOrigin).toBe('workspace');

    skills[0]!.origin = 'extension';
    const problems = [expect.stringContaining('The bundle skill "review" is gone')];
    expect((await ask('list')).presets[0].problems).toEqual(problems);
    expect(await ask('draft')).toMatchObject({ setup: { skillOrigin: 'bundle' }, problems });
    await expect(apply()).rejects.toThrow('is gone');
  });

  test('an effort that may hold is sent, whatever becomes of the profile’s default', async () => {
    const rig = await presetRig({ effort: 'xhigh' }, { profile: { reasoningEffort: 'xhigh' } });
    rig.changeProfile({ reasoningEffort: 'low' });
    await rig.apply();
    rig.server.reply({ text: 'Done.' });
    await rig.say('Go');
    expect(rig.server.requests.map(({ body }) => body.reasoning_effort)).toEqual(['xhigh']);
  });

  test('no reply is taken without an effort that the server refuses, until the user chooses another', async () => {
    const { server, chat, say, apply, resume } = await presetRig();
    await apply();
    server.reply({ status: 400, message: 'Unsupported parameter: reasoning_effort' });
    server.replyAlways({ text: 'Without effort.' });
    await say('Go');
    await resume();
    expect(server.requests).toHaveLength(2);
    expect(await rowsOf(chat)).toMatchObject([{}, { notice: { title: expect.stringContaining('cannot take') } }]);

    await chat.choose({ effort: 'auto' });
    await resume();
    expect(JSON.stringify(await rowsOf(chat))).toContain('Without effort.');
  });

  test('guidance outlasts going back before it, and goes along to a fork', async () => {
    const { server, chat, chats, say, apply, texts } = await presetRig();
    server.replyAlways({ text: 'Done.' });
    await say('One');
    await apply();
    await say('Two');
    await chat.rewind(0);
    await say('Again');
    expect(texts().filter((text) => text.includes('Find bugs.'))).toHaveLength(1);
    expect((await chats.get(await chats.fork(chat.id, 0))).status.selection.preset).toEqual(reviewer);
  });
});

test('/clear keeps the preset, and a new chat has none, even where it was applied to the blank one', async () => {
  const rig = await chatRig();
  rig.server.replyAlways({ text: 'Hello.' });
  const { shown, say, command } = await openView(rig);
  const selection = { model: 'test', effort: 'high', skill: { name: 'review' }, preset: reviewer } as const;
  await (await rig.chats.get(shown.status.id)).setUp(selection);
  await say('First');
  await command('clear');
  expect(shown.status).toMatchObject({ title: '', selection });
  await command('new');
  expect(shown.status.selection).toEqual({});
});

test('guidance is sent again after a compaction', async () => {
  const rig = await compactingChat();
  rig.capabilities.contextSources.push(...presetsFeature(rig as never).contextSources!);
  await rig.chat.setUp({ model: 'test', effort: 'high', preset: reviewer });
  for (let turn = 0; turn < 6; turn++) await rig.say(`Message ${turn} ${'word '.repeat(300)}`);
  await rig.command();
  await rig.chat.settled();
  expect(rig.chat.log.state.contextFrom).toBeGreaterThan(0);
  await rig.say('Go on');
  expect(rig.lastRequest().match(/Find bugs\./g)).toHaveLength(1);
});
