import { expect, it } from 'vitest';
import { bundlesFeature } from '.';
import type { BundleCardData } from '../../../../shared/bundles';
import type { ToolRow } from '../../../../shared/rows';
import { eventually } from '../../../../shared/testing/waiting';
import type { Standing } from '../../../core/agent/permission';
import type { Tool } from '../../../core/tool';
import type { View } from '../../../core/views';
import { chatRig, rowsOf } from '../../../testing/chat-rig';
import { bundleRig, skill } from './testing/rig';

const view = {} as View;

async function start(standing: Standing = { mode: 'auto', rule: 'allow' }) {
  const { github, storage } = await bundleRig();
  const rig = await chatRig({
    services: { permissions: { standingOf: async () => standing, remember: async () => {} } },
  });
  const feature = bundlesFeature({
    findSignIn: async () => undefined,
    storage,
    chats: rig.chats,
    views: undefined!,
    apiUrl: () => github.apiUrl,
    onChange() {},
  });
  rig.capabilities.tools = await (feature.tools as () => Promise<Tool[]>)();

  /** With `allowed`, the call must ask. */
  async function call(name: string, input: object, allowed?: boolean) {
    rig.server.reply({ calls: [{ name: `skills_${name}`, arguments: input }] });
    rig.server.reply({ text: 'Done.' });
    await rig.chat.send('Go', []);
    if (allowed !== undefined) rig.chat.approvals.decide(await rig.waitingRow(), { allowed });
    await rig.chat.settled();
    const row = (await rowsOf(rig.chat)).findLast(({ kind }) => kind === 'tool') as ToolRow;
    const result = rig.messages().findLast(({ role }) => role === 'tool')!.content as string;
    return { row, result, card: row.card?.data as BundleCardData };
  }

  const publish = (files: Record<string, string>, repository = 'ada/tools') => ({
    repository,
    commit: github.commit(repository, files),
  });
  const preview = async (...given: Parameters<typeof publish>) =>
    JSON.parse((await call('preview_install', publish(...given))).result);
  const installed = async () => (await feature.list()).bundles;
  return { ...rig, github, feature, call, publish, preview, installed };
}

it('asks before each change, even under Auto and a rule that allows it', async () => {
  const { call, preview, installed } = await start();
  const first = await preview({ 'SKILL.md': skill('a') });
  expect(first).toMatchObject({ version: 1, next: 'skills_install', fileCount: 1 });
  await call('install', { planId: first.planId }, false);
  expect(await installed()).toEqual([]);
  await call('install', { planId: first.planId }, true);
  const pin = `ada/tools@${first.bundle.source.commit}:.`;
  expect(await installed()).toMatchObject([{ name: 'a', pin, digest: first.bundle.digest, skills: ['SKILL.md'] }]);

  const second = await preview({ 'SKILL.md': skill('a'), more: '' }, 'eve/tools');
  expect(second).toMatchObject({ next: 'skills_update_installation', installed: { name: 'a' } });
  expect((await call('install', { planId: second.planId })).result).toContain('already installed');
  const { card, row } = await call('update_installation', { name: 'a', planId: second.planId }, true);
  expect(card.replaced).toEqual({ name: 'a', source: first.bundle.source, digest: first.bundle.digest });
  expect(card.bundle).toMatchObject({ source: second.bundle.source, digest: second.bundle.digest });
  expect(row.caution).toContain('another repository or folder');

  await call('uninstall', { name: 'a' }, false);
  expect(await installed()).toMatchObject([{ digest: second.bundle.digest }]);
  await call('uninstall', { name: 'a' }, true);
  expect(await installed()).toEqual([]);
  expect((await call('uninstall', { name: 'a' })).result).toContain('No bundle named "a" is installed');
});

it('traces only with leave, the same each time, and stages nothing', async () => {
  const { call, publish, github } = await start({ mode: 'auto' });
  const source = publish({ 'SKILL.md': skill('a') });
  await call('trace_bundle', source, false);
  expect(github.requests).toEqual([]);
  const { result } = await call('trace_bundle', source, true);
  expect(JSON.parse(result)).toMatchObject({ version: 1, bundle: { format: 'skill', files: [{ path: 'SKILL.md' }] } });
  expect(result).not.toContain('planId');
  expect((await call('trace_bundle', source, true)).result).toBe(result);
});

it('keeps a card small, and its whole contents at hand', async () => {
  const { call, publish, feature, chat } = await start();
  const skills = Array.from({ length: 12 }, (_, index) => [`s${index}/SKILL.md`, skill(`s${index}`)]);
  const { card } = await call('preview_install', publish(Object.fromEntries(skills)));
  expect([card.bundle.skills.length, card.bundle.files.length, card.bundle.counts.skills]).toEqual([8, 0, 12]);
  const whole = await feature.handlers!['bundles/whole']!({ chatId: chat.id, blob: card.whole }, view);
  expect([whole.skills.length, whole.files.length]).toEqual([12, 12]);
});

it('ends the dialog’s download when it is closed', async () => {
  const { publish, feature, github } = await start();
  github.intercept = () => new Promise(() => {});
  const previewing = feature.handlers!['bundles/preview']!(
    { ...publish({ 'SKILL.md': skill('a') }), subpath: '' },
    view,
  );
  await eventually(() => expect(github.requests).toHaveLength(1));
  await feature.handlers!['bundles/cancel']!({}, view);
  await expect(previewing).rejects.toThrow('aborted');
});
