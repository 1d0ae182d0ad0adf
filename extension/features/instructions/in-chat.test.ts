import { rm } from 'node:fs/promises';
import { expect, it } from 'vitest';
import { Conversation } from '../../core/agent/conversation';
import { editsOn } from '../../core/edits/testing/edits';
import { diskWorkspace } from '../../core/workspace/testing/disk-workspace';
import { chatRig, rowsOf } from '../../testing/chat-rig';
import { workspaceFeature } from '../workspace';
import { instructionsFeature } from '.';

async function setUp(files, profile = {}) {
  const disk = await diskWorkspace(files);
  const settings = { rules: [], maxCharacters: 64_000 };
  const rig = await chatRig({
    profile,
    tools: (await workspaceFeature(editsOn(disk.workspace).edits).tools()).filter(({ name }) =>
      /replace_text/.test(name),
    ),
    contextSources: instructionsFeature(disk.workspace, () => settings).contextSources,
    services: { permissions: { standingOf: async () => ({ mode: 'auto' }), remember: async () => {} } },
  });
  return { ...rig, disk, settings };
}

it.each([
  ['a large window', 200_000, false],
  ['a small window', 16_000, true],
])('loads the nearest file, the root once, and shows what was loaded or cut, in %s', async (_, window, isCut) => {
  const root = `FIRST RULE\n${'Keep it tidy.\n'.repeat(2925)}LAST RULE`;
  const files = { 'AGENTS.md': root, 'pkg/AGENTS.md': 'NEAREST RULE', 'pkg/a.ts': 'old' };
  const { disk, server, say, messages, chat } = await setUp(files, { contextWindowTokens: window });
  await disk.link('CLAUDE.md', 'AGENTS.md');
  const edit = { path: 'pkg/a.ts', oldText: 'old', newText: 'new' };
  server.reply({ calls: [{ name: 'workspace_replace_text', arguments: edit }] });
  server.reply({ text: 'Done.' });
  await say('Edit pkg/a.ts');

  expect(await disk.text('pkg/a.ts')).toBe('new');
  expect(JSON.stringify(messages()).match(/[A-Z]+ RULE/g)).toEqual(
    isCut ? ['FIRST RULE', 'NEAREST RULE'] : ['FIRST RULE', 'LAST RULE', 'NEAREST RULE'],
  );
  const cut = expect.stringMatching(/^AGENTS.md was cut to \d+ of its 40970 characters/);
  const cuts = isCut ? [cut] : [];
  expect((await rowsOf(chat)).flatMap(({ notice }) => notice?.title ?? [])).toEqual(cuts);
  expect(
    (await Conversation.load(chat.log)).sent.flatMap(({ label }) => (label?.kind === 'rules' ? label : [])),
  ).toEqual([
    { kind: 'rules', name: 'AGENTS.md', leftOut: cuts },
    { kind: 'rules', name: 'pkg/AGENTS.md', leftOut: [] },
  ]);
});

it('appends a changed or removed rule, and rewrites nothing that was sent', async () => {
  const { disk, server, say, messages, settings } = await setUp({ '.outrigger/rules/a.md': 'Use tabs.' });
  async function addedBy(change) {
    const before = server.requests.length > 0 ? messages() : [];
    await change();
    server.reply({ text: 'Yes.' });
    await say('Go');
    expect(messages().slice(0, before.length)).toEqual(before);
    return JSON.stringify(messages().slice(before.length));
  }
  expect(await addedBy(() => {})).toContain('Use tabs.');
  expect(await addedBy(() => {})).not.toContain('a.md');
  expect(await addedBy(() => disk.put('.outrigger/rules/a.md', 'Use two spaces.'))).toContain('Use two spaces.');
  expect(await addedBy(() => settings.rules.push('Be brief.'))).toContain('Be brief.');
  expect(await addedBy(() => rm(disk.pathOf('.outrigger'), { recursive: true }))).toContain('a.md were removed');
});
