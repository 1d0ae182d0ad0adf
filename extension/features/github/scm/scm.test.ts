import { expect, test } from 'vitest';
import { refusal } from '../../../../e2e/servers/github';
import { commitRig } from '../commits/testing/rig';
import type { SourceControl } from './source-control';
import { scmTools } from '.';

/** The workbench's side is covered in a browser. */
async function setUp() {
  const rig = await commitRig();
  rig.checkouts[0]!.at = { branch: 'work' };
  const box = { text: '', commits: [] as string[] };
  const input = {
    provider: 'github',
    rootUri: 'vscode-vfs://github/ada/app',
    text: () => box.text,
    setText: async (text: string) => Boolean((box.text = text)),
  };
  const control: SourceControl = {
    missingCommands: async () => [],
    inputs: () => [{ ...input }],
    focusInput: async () => {},
    waitFor: async () => {},
    async accept() {
      box.commits.push(box.text);
      box.text = '';
    },
  };
  const tools = scmTools(rig.parts, async () => control);
  const run = (name: string, message?: string) => rig.run(tools, `scm/${name}`, { message });
  return { ...rig, box, input, control, run, prepare: () => tools[1]!.prepare({ message: 'M' }, rig.context) };
}

test('a prepared message ends the turn, and replaces only the agent’s own', async () => {
  const { run, box } = await setUp();
  expect(await run('prepare_commit_message', 'First')).toMatchObject({ endsTurn: true });
  await run('prepare_commit_message', 'Second\r\n\r\nWhy');
  expect(box).toEqual({ text: 'Second\n\nWhy', commits: [] });
  box.text = 'Mine';
  for (const name of ['prepare_commit_message', 'commit'])
    await expect(run(name, 'Third')).rejects.toThrow('user’s own');
  await run('commit');
  expect(box.commits).toEqual(['Mine']);
  await expect(run('commit')).rejects.toThrow('input is empty');
});

test('Auto covers a commit unless it can run hooks, or may land on the default branch', async () => {
  const { prepare, input, checkouts, context, github } = await setUp();
  const judge = async () => [(await prepare()).asksInAuto, ...context.cautions.splice(0)];
  expect(await judge()).toEqual([false]);
  for (const at of [undefined, { branch: 'main' }]) {
    checkouts[0]!.at = at;
    expect(await judge()).toEqual([false, expect.stringContaining('default branch, main')]);
  }
  checkouts[0]!.at = { branch: 'work' };
  Object.assign(input, { provider: 'git', rootUri: 'file:///app' });
  expect(await judge()).toEqual([true]);
  github.before = () => refusal(503, 'Unavailable');
  expect(await judge()).toEqual([true, expect.stringContaining('could not be told')]);
  checkouts.length = 0;
  expect(await judge()).toEqual([true, expect.stringContaining('could not be told')]);
});

test('a commit that the provider rejects or ignores is no success, and Stop says that it may still come', async () => {
  const { run, control, context } = await setUp();
  control.accept = () => Promise.reject(new Error('The branch is protected.'));
  await expect(run('commit', 'M')).rejects.toThrow('The provider failed: The branch is protected.');
  control.accept = async () => {};
  await expect(run('commit', 'M')).rejects.toThrow('No commit was observed');
  control.accept = () => new Promise(() => context.stop());
  expect(await run('commit', 'M')).toMatchObject({ outcome: 'cancelled', summary: 'The provider may still commit' });
});

test('it commits only to the branch that was approved', async () => {
  const { prepare, checkouts, box, context } = await setUp();
  const prepared = await prepare();
  checkouts[0]!.at = { branch: 'main' };
  await expect(prepared.run(context)).rejects.toThrow('no longer known to be on work');
  expect(box).toEqual({ text: '', commits: [] });
});

test('it commits only to the one repository that was approved', async () => {
  const { prepare, control, input, box, context } = await setUp();
  const prepared = await prepare();
  input.rootUri = 'vscode-vfs://github/ada/other';
  await expect(prepared.run(context)).rejects.toThrow('another repository');
  control.inputs = () => [input, input];
  await expect(prepare()).rejects.toThrow('several repositories');
  control.missingCommands = async () => ['scm.acceptInput'];
  await expect(prepare()).rejects.toThrow('lacks the commands scm.acceptInput');
  control.inputs = () => [];
  await expect(prepare()).rejects.toThrow('No provider');
  expect(box).toEqual({ text: '', commits: [] });
});
