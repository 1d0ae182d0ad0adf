import { createHash } from 'node:crypto';
import { rename } from 'node:fs/promises';
import { expect, test, vi } from 'vitest';
import { Edits } from '../../../core/edits/edits';
import { Journal } from '../../../core/edits/journal';
import { chatRig, rowsOf } from '../../../testing/chat-rig';
import { bundleOf, skill, skillsOn, skillText } from '../testing/rig';
import { Refinements } from './refinements';

const PATH = '_agents/skills/review/SKILL.md';
const HEAD = '\uFEFF---\r\nname: review\r\n# Kept\r\ndescription: Use for: reviews\r\n---\r\n\r\n';
const BEFORE = `${HEAD}Read references/list.md.\r\nReport.\r\n`;
const AFTER = `${HEAD}Read references/list.md.\r\nRun the tests.\r\nReport.\r\n`;
const ANSWER = 'Read references/list.md.\nRun the tests.\nReport.';
const sha256 = (text: string) => createHash('sha256').update(text).digest('hex');

async function refining(content = BEFORE) {
  const skills = await skillsOn({ [PATH]: content });
  const rig = await chatRig();
  const { chat, server, storage } = rig;
  const edits = new Edits(skills.disk.workspace, new Journal(storage), () => {});
  const showDiff = vi.fn(async () => {});
  const open = () => new Refinements({ edits, storage, catalog: skills.catalog, showDiff, onPending() {} });
  const refinements = open();

  async function preview(answer = ANSWER) {
    server.reply({ text: answer });
    try {
      return (await refinements.preview(chat, 'review Run the tests too.'))!.id;
    } finally {
      await chat.settled();
    }
  }
  async function decide(allowed = true) {
    chat.approvals.decide(await rig.waitingRow(), { allowed });
    await chat.settled();
    return (await rowsOf(chat)).at(-1);
  }
  async function applied(answer?: string) {
    const id = await preview(answer);
    await refinements.apply(chat, id);
    await decide();
    return id;
  }
  const records = async () => (await open().history.read()).revisions;
  return { ...rig, ...skills, edits, refinements, open, showDiff, preview, decide, applied, records };
}

test('a preview asks with the body and the correction alone, changes nothing, and counts as usage', async () => {
  const { chat, server, say, preview, showDiff, disk } = await refining();
  server.reply({ text: 'Hello.' });
  await say('A private remark');
  await preview();
  const { body } = server.requests.at(-1)!;
  expect(body.tools).toBeUndefined();
  expect(JSON.stringify(body.messages)).toMatch(/references\/list.md.*Run the tests too/);
  expect(JSON.stringify(body.messages)).not.toMatch(/private remark|Use for/);
  expect(showDiff).toHaveBeenCalledWith(expect.stringContaining('review'), BEFORE.slice(1), AFTER.slice(1));
  expect(await disk.text(PATH)).toBe(BEFORE);
  expect(chat.log.state.usage!.chat).toMatchObject({ requests: 2, unreported: 0 });
});

test('apply and rollback each ask, keep the file’s own bytes, and are on record after a reload', async () => {
  const { chat, refinements, preview, decide, disk, records, open, catalog } = await refining();
  const id = await preview();
  await refinements.apply(chat, id);
  await decide(false);
  expect([await disk.text(PATH), await records()]).toEqual([BEFORE, []]);

  await refinements.apply(chat, id);
  expect(await decide()).toMatchObject({ state: 'completed', changeId: expect.any(String), card: { kind: 'diff' } });
  expect(await disk.text(PATH)).toBe(AFTER);
  expect((await catalog.known()).skills.get('review')!.info.digest).toBe(sha256(AFTER));
  expect(await records()).toMatchObject([
    {
      id,
      status: 'committed',
      target: { uri: disk.uriOf(PATH) },
      beforeSha256: sha256(BEFORE),
      afterSha256: sha256(AFTER),
      model: { model: 'test-model' },
    },
  ]);
  await expect(refinements.apply(chat, id)).rejects.toThrow('No preview waits');

  await open().rollBack(chat, id);
  await decide();
  expect(await disk.text(PATH)).toBe(BEFORE);
  await expect(open().rollBack(chat, id)).rejects.toThrow('already rolled back');
});

test.each([
  ['```markdown\n' + ANSWER + '\n```'],
  [`<instructions>\n${ANSWER}\n</instructions>`],
  [`---\nname: other\nallowed-tools: Bash\n---\n${ANSWER}`],
])('what a model wraps around its answer is dropped: %j', async (answer) => {
  const { applied, disk } = await refining();
  await applied(answer);
  expect(await disk.text(PATH)).toBe(AFTER);
});

test.each([
  ['Run the tests.', 'left out references/list.md'],
  ['Read references/list.md.\nReport.', 'changed nothing'],
  [' ', 'wrote no instructions'],
  [`${ANSWER} ${'word '.repeat(7000)}`, 'over 32,000'],
])('a bad revision %# is refused, and the earlier preview stays', async (answer, cause) => {
  const { preview, refinements } = await refining();
  const id = await preview();
  await expect(preview(answer)).rejects.toThrow(cause);
  expect(refinements.pending?.id).toBe(id);
});

test.each(['[forms](forms.md#top)', '`{baseDir}/scripts/x.py`', 'templates/a.txt'])(
  'a revision must keep %s',
  async (mention) => {
    const { preview } = await refining(`${HEAD}See ${mention} and [the site](https://a.test/b).`);
    await expect(preview('Nothing.')).rejects.toThrow('left out');
    await expect(preview(`Read ${mention}.`)).resolves.toEqual(expect.any(String));
  },
);

test('what cannot be refined costs no request', async () => {
  const { chat, refinements, server, bundles } = await refining(BEFORE + 'x'.repeat(32_000));
  bundles.push(bundleOf('kit', { 'SKILL.md': skillText('packed') }));
  const refusals = {
    review: 'say what to correct',
    'review More.': 'over 32,000 characters',
    [`review ${'x'.repeat(4001)}`]: '4,000 characters',
    'packed More.': 'Only a skill in the workspace',
    'none More.': 'no skill named "none"',
  };
  for (const [typed, cause] of Object.entries(refusals))
    await expect(refinements.preview(chat, typed)).rejects.toThrow(cause);
  expect(server.requests).toEqual([]);
});

type Rig = Awaited<ReturnType<typeof refining>>;
const hindrances: [string, (rig: Rig) => unknown][] = [
  ['has changed since', ({ disk }) => disk.put(PATH, `${BEFORE}Mine.`)],
  ['has unsaved changes', ({ disk }) => disk.type(PATH, 'Typed.')],
  ['is now .agents/skills/review', ({ disk }) => disk.put(...Object.entries(skill('review'))[0]!)],
  [
    'symbolic link',
    async ({ disk }) => {
      await rename(disk.pathOf('_agents/skills/review'), disk.pathOf('moved'));
      await disk.link('_agents/skills/review', disk.pathOf('moved'));
    },
  ],
  [
    'workspace has moved',
    async ({ disk }) => {
      await disk.put(`../copy/${PATH}`, await disk.bytes(PATH));
      disk.workspace.folders = () => [{ name: 'copy', uri: disk.uriOf('../copy') }];
    },
  ],
];

test.each(hindrances)('apply is refused, also once it waits for approval, when the skill %s', async (cause, hinder) => {
  const rig = await refining();
  const id = await rig.preview();
  await rig.refinements.apply(rig.chat, id);
  await rig.waitingRow();
  await hinder(rig);
  const text = await rig.disk.text(PATH);
  expect(await rig.decide()).toMatchObject({ state: 'failed', summary: expect.stringContaining(cause) });
  await expect(rig.refinements.apply(rig.chat, id)).rejects.toThrow(cause);
  expect([await rig.disk.text(PATH), await rig.records()]).toEqual([text, []]);
});

test.each(hindrances)('rollback is refused when the skill %s', async (cause, hinder) => {
  const rig = await refining();
  const id = await rig.applied();
  await hinder(rig);
  await expect(rig.refinements.rollBack(rig.chat, id)).rejects.toThrow(cause);
});

test('a preview that was discarded while its card waited is not applied', async () => {
  const { chat, refinements, preview, decide, waitingRow, disk } = await refining();
  await refinements.apply(chat, await preview());
  await waitingRow();
  refinements.discard();
  expect(await decide()).toMatchObject({ state: 'failed' });
  expect(await disk.text(PATH)).toBe(BEFORE);
});

test('a write that fails leaves no record, and the preview can be applied again', async () => {
  const { chat, refinements, preview, decide, disk, records } = await refining();
  const id = await preview();
  vi.spyOn(disk.workspace, 'write').mockRejectedValueOnce(new Error('The disk is full.'));
  await refinements.apply(chat, id);
  expect(await decide()).toMatchObject({ state: 'failed' });
  expect(await records()).toEqual([]);
  await refinements.apply(chat, id);
  expect(await decide()).toMatchObject({ state: 'completed' });
});

test.each(['prepared', 'rollback_prepared'] as const)(
  'a record left %s is recovered, whichever text the file has',
  async (status) => {
    const { chat, applied, refinements, records, decide, disk } = await refining();
    const id = await applied();
    const [record] = await records();
    await refinements.history.mark(record!, status);
    expect(await refinements.rollBack(chat, id)).toBe(true);
    await decide();
    expect(await disk.text(PATH)).toBe(BEFORE);

    await refinements.history.mark(record!, status);
    expect(await refinements.rollBack(chat, id)).toBe(false);
    expect(await records()).toMatchObject([{ status: 'rolled_back' }]);
  },
);

test('the last 20 revisions are kept', async () => {
  const { applied, refinements, records } = await refining();
  await applied();
  const [first] = await records();
  for (let count = 1; count <= 20; count++) await refinements.history.mark({ ...first!, id: `r${count}` }, 'committed');
  expect((await records()).map(({ id }) => id)).toEqual(Array.from({ length: 20 }, (_, n) => `r${20 - n}`));
});

test('Stop ends a preview without an error', async () => {
  const { chat, server, refinements } = await refining();
  const { held } = server.reply({ text: ANSWER, holdAfter: 'Read' });
  const previewed = refinements.preview(chat, 'review More.');
  await held;
  chat.stop();
  expect(await previewed).toBeUndefined();
});
