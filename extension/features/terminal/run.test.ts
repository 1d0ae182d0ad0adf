import { existsSync, rmSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { until } from '../../../shared/testing/waiting';
import { commandRig } from './testing/command-rig';
import { sleepers } from './testing/sleepers';

test('a command waits on a card, and the model gets its output and knows its shell', async () => {
  const rig = await commandRig({ 'sub/a.txt': 'hi\n' });
  const input = { command: 'cat a.txt; touch made', cwd: 'sub', reason: 'To see\nit' };
  const { result, row, card } = await rig.run(input, async () => {
    expect((await rig.lastCall()).card).toMatchObject({ ...input, reason: 'To see it', sandbox: 'off' });
    expect(existsSync(rig.disk.pathOf('sub/made'))).toBe(false);
  });
  expect(result).toMatch(/^Exit code 0\.\nhi/);
  expect(row).toMatchObject({ state: 'completed', changeId: expect.any(String) });
  expect(card).toMatchObject({ output: 'hi', exitCode: 0 });
  expect(JSON.stringify(rig.messages(0))).toMatch(/Commands run on \w+, each in a new (ba)?sh/);
});

test('an exit code or a signal is a failure', async () => {
  const rig = await commandRig();
  expect(await rig.run('echo no >&2; exit 3')).toMatchObject({
    result: 'Exit code 3.\nno',
    row: { state: 'failed', summary: 'Exit code 3' },
  });
  expect((await rig.run('kill -KILL $$')).row).toMatchObject({ state: 'failed', summary: 'Ended by SIGKILL' });
});

test('no pager, editor or prompt waits', async () => {
  const rig = await commandRig();
  const git = 'git -c user.name=A -c user.email=a@example.test -c core.pager=less -c core.editor=vi';
  const commits = `git init -q; for n in $(seq 100); do ${git} commit -q --allow-empty -m "Number $n"; done`;
  const { result } = await rig.run(
    `${commits}; ${git} commit -q --amend --allow-empty; ${git} -p log --oneline; read x; echo "read $?"; read y < /dev/tty`,
  );
  expect(result).toMatch(/Number 100\n.*Number 1\nread 1\n.*\/dev\/tty/s);
});

test('the deadline starts after approval, and returns the output so far', async () => {
  const rig = await commandRig();
  const { sleep, count } = sleepers();
  const slowly = () => new Promise<void>((resolve) => setTimeout(resolve, 2100));
  const { result, row } = await rig.run({ command: `echo begun; ${sleep}`, timeoutSeconds: 2 }, slowly);
  expect(result).toMatch(/ended after 2 s.*\nbegun$/);
  expect(row).toMatchObject({ state: 'failed', summary: 'Timed out' });
  expect(count()).toBe(0);
});

test('output shows while it runs, and Stop keeps it and the changes', async () => {
  const rig = await commandRig();
  const { sleep, count } = sleepers();
  await rig.begin(`touch made; echo begun; ${sleep} | cat`);
  await until(async () => (await rig.lastCall()).card.output === 'begun');
  rig.chat.stop();
  await rig.chat.settled();
  expect((await rig.lastCall()).row).toMatchObject({ state: 'cancelled', changeId: expect.any(String) });
  expect(count()).toBe(0);
  await rig.say('And?');
  expect(rig.messages().find(({ role }) => role === 'tool')!.content).toMatch(/stopped the command.*\nbegun/);
});

test('600 MB of output leave a head and a tail', async () => {
  const { result, card } = await (await commandRig()).run('echo first; yes noise | head -c 600000000; echo last');
  expect(result).toMatch(/^Exit code 0\.\nfirst\nnoise\n.*middle of 600000011 bytes.*\nnoise\nlast$/s);
  expect(result.length).toBeLessThan(25_000);
  expect(card.output!.length).toBeLessThanOrEqual(4000);
});

test('the model is told that garbled output says nothing about files', async () => {
  expect((await (await commandRig()).run(String.raw`printf '\326\320'`)).result).toContain('was not UTF-8');
});

test.each([
  [{ command: ' ' }, 'is empty'],
  [{ command: 'echo a\0b' }, 'NUL'],
  [{ command: 'x'.repeat(20_000) }, 'Write a script'],
  [{ command: 'ls', cwd: 'project/sub' }, 'without "project" in front'],
  [{ command: 'ls', cwd: 'sub/a.txt' }, 'not a folder'],
  [{ command: 'ls', cwd: '..' }, 'outside the workspace'],
  [{ command: 'ls', cwd: 'private' }, 'hidden'],
  [{ command: 'ls', timeoutSeconds: 0 }, 'timeoutSeconds'],
])('bad input %# is refused before it asks', async (input, cause) => {
  const rig = await commandRig({ 'sub/a.txt': '', 'private/a': '', '.outriggerignore': 'private' });
  expect(await rig.run(input)).toMatchObject({ asked: false, result: expect.stringContaining(cause) });
});

test('a folder that became a link while the card waited is refused', async () => {
  const rig = await commandRig({ 'sub/a': '' });
  const { result } = await rig.run({ command: 'touch made', cwd: 'sub' }, async () => {
    rmSync(rig.disk.pathOf('sub'), { recursive: true });
    symlinkSync('..', rig.disk.pathOf('sub'));
  });
  expect(result).toContain('outside the workspace');
});

test('with several folders, a rule stays with its own', async () => {
  const rig = await commandRig({}, ['one', 'two']);
  expect((await rig.allowAlways({ command: 'pwd', cwd: '1:' }, 'exact')).result).toMatch(/two$/);
  expect([await rig.asks({ command: 'pwd', cwd: '1:' }), await rig.asks('pwd')]).toEqual([false, true]);
});

test('an edited command runs in place of the model’s, which is told', async () => {
  const rig = await commandRig();
  const { result, card } = await rig.run('touch theirs', async (call) => {
    await expect(rig.rpc.request('terminal/edit', { ...call, command: ' ' })).rejects.toThrow('empty');
    await rig.rpc.request('terminal/edit', { ...call, command: 'echo mine' });
  });
  expect(result).toBe('The user changed the command to: echo mine\nExit code 0.\nmine');
  expect(card).toMatchObject({ command: 'echo mine', isEdited: true });
  expect(existsSync(rig.disk.pathOf('theirs'))).toBe(false);
});

test('/terminal runs a command that the model then knows of', async () => {
  const rig = await commandRig();
  await expect(rig.slash(' ')).rejects.toThrow('Add a command');
  await rig.slash('echo $((6 * 7))');
  await rig.answerWith();
  await rig.chat.settled();
  rig.server.reply({ text: 'Yes.' });
  await rig.say('See?');
  expect(JSON.stringify(rig.messages())).toContain(String.raw`Command: echo $((6 * 7))\nExit code 0.\n42`);
  rig.disk.workspace.isTrusted = () => false;
  await expect(rig.slash('ls')).rejects.toThrow('trusted');
});
