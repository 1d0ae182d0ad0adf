import { expect, test } from 'vitest';
import { decodeText, encodeText } from '../../../core/log/storage';
import { commandRig } from '../testing/command-rig';
import { ruleFile } from './command-rules';

test('without a sandbox, neither Auto nor a rule for the tool lets a command run', async () => {
  const rig = await commandRig();
  Object.assign(rig.user, { mode: 'auto', rule: 'allow' });
  expect(await rig.asks('echo a')).toBe(true);
  expect((await rig.lastCall()).row.caution).toContain('Without a sandbox');
});

test('a saved rule lets later commands run, labelled, until it is removed', async () => {
  const rig = await commandRig({ 'sub/a': '' });
  expect((await rig.allowAlways('echo a', 'prefix')).row.state).toBe('completed');
  expect(await rig.run('echo "a && b"')).toMatchObject({ asked: false, row: { allowedBy: 'rule' } });
  for (const more of [{ command: 'echo a && touch m' }, { cwd: 'sub' }, { network: true }, { outsideSandbox: true }]) {
    expect(await rig.asks({ command: 'echo a', ...more })).toBe(true);
  }
  const { rules } = await rig.rpc.request('terminal/rules', {});
  expect(rules).toEqual([{ folder: rig.disk.uriOf('.'), path: '.', text: 'echo', match: 'prefix', sandbox: 'off' }]);
  await rig.rpc.request('terminal/remove-rule', rules[0]!);
  expect(await rig.asks('echo a')).toBe(true);
});

test('Always ask and the chat’s mode outrank a rule', async () => {
  const rig = await commandRig();
  await rig.allowAlways('echo a', 'exact');
  rig.user.rule = 'ask';
  expect(await rig.asks('echo a')).toBe(true);
  await rig.chat.choose({ mode: 'plan' });
  expect(await rig.run('echo a')).toMatchObject({ asked: false, row: { state: 'denied' } });
});

test('only what the card offers can be saved', async () => {
  const rig = await commandRig();
  for (const input of [{ command: 'node -e 1' }, { command: 'echo a', network: true }]) {
    await rig.run(input, async (call) => {
      await expect(rig.rpc.request('terminal/allow', { ...call, match: 'prefix' })).rejects.toThrow(
        'only be allowed once',
      );
      return { allowed: false };
    });
  }
  const { index: row } = await rig.run('echo a');
  await expect(rig.rpc.request('terminal/allow', { chatId: rig.chat.id, row, match: 'exact' })).rejects.toThrow(
    'no longer',
  );
  expect(await rig.rpc.request('terminal/rules', {})).toEqual({ rules: [] });
});

test('two windows lose none of each other’s rules', async () => {
  const { storage } = (await commandRig()).saved;
  const add = (text: string) =>
    ruleFile(storage).update(({ rules }) => ({
      rules: [...rules, { folder: 'f', text, match: 'exact', sandbox: 'on' }],
    }));
  await Promise.all(['a', 'b', 'c'].map(add));
  expect((await ruleFile(storage).read()).rules).toHaveLength(3);
});

test.each([
  ['newer', (text: string) => text.replace('"version":1', '"version":2'), 'newer'],
  ['damaged', (text: string) => text.slice(0, -1), undefined],
])('a %s file allows nothing, and only a damaged one can be replaced', async (kind, spoil, afterReset) => {
  const rig = await commandRig();
  const { storage } = rig.saved;
  const problem = async () => (await rig.rpc.request('terminal/rules', {})).problem?.kind;
  await rig.allowAlways('echo a', 'exact');
  await storage.write('commands.json', encodeText(spoil(decodeText(await storage.read('commands.json')))));
  const { asked } = await rig.run('echo a', async (call) => {
    await expect(rig.rpc.request('terminal/allow', { ...call, match: 'exact' })).rejects.toThrow('Manage Allowed');
  });
  expect([asked, await problem()]).toEqual([true, kind]);
  await rig.rpc.request('terminal/reset-rules', {});
  expect(await problem()).toBe(afterReset);
});
