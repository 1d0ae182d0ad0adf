import { existsSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { until } from '../../../shared/testing/waiting';
import { findSandbox } from './sandbox/index.node';
import { sandboxTest, serve } from './sandbox/testing/sandbox-rig';
import { commandRig } from './testing/command-rig';
import { sleepers } from './testing/sleepers';

vi.mock('./sandbox/index.node', { spy: true });

async function sandboxedRig(files?: Record<string, string>) {
  const rig = await commandRig(files);
  rig.user.sandbox = 'auto';
  return rig;
}

function loseSandbox() {
  vi.mocked(findSandbox).mockResolvedValue({ missing: 'None is installed.' });
  onTestFinished(() => void vi.mocked(findSandbox).mockReset());
}

test('without a sandbox the card says why, and the setting can refuse', async () => {
  const rig = await sandboxedRig();
  loseSandbox();
  rig.user.mode = 'auto';
  expect(await rig.run('true')).toMatchObject({
    asked: true,
    card: { sandbox: 'off', whyUnsandboxed: 'None is installed.' },
  });
  rig.user.sandbox = 'required';
  expect(await rig.run('touch made')).toMatchObject({
    asked: false,
    result: expect.stringContaining('None is installed.'),
  });
  expect(existsSync(rig.disk.pathOf('made'))).toBe(false);
});

sandboxTest('Auto runs a sandboxed command, but asks for the network and the outside', async () => {
  const rig = await sandboxedRig();
  const { port } = await serve((_, response) => response.end('served'));
  const command = `node -e "fetch('http://127.0.0.1:${port}').then((r) => r.text()).then(console.log)"`;
  Object.assign(rig.user, { mode: 'auto' });
  expect(await rig.run(command)).toMatchObject({
    asked: false,
    row: { state: 'failed', allowedBy: 'auto' },
    card: { sandbox: 'on' },
  });
  expect(await rig.run({ command, network: true })).toMatchObject({
    asked: true,
    card: { sandbox: 'network', output: 'served' },
  });
  expect(await rig.asks({ command, outsideSandbox: true })).toBe(true);
  rig.user.sandbox = 'required';
  expect(await rig.run({ command, outsideSandbox: true })).toMatchObject({ asked: false, row: { state: 'failed' } });
});

test('the model is told of the sandbox, unless it is off', async () => {
  const [rig, without] = [await sandboxedRig(), await commandRig()];
  for (const each of [rig, without]) await each.asks('true');
  expect(JSON.stringify(rig.messages())).toContain('keep .git read-only');
  expect(JSON.stringify(without.messages())).not.toContain('keep .git read-only');
});

sandboxTest('a rule saved in the sandbox holds only there', async () => {
  const rig = await sandboxedRig();
  await rig.allowAlways('echo a', 'prefix');
  expect(await rig.asks('echo b')).toBe(false);
  expect(await rig.asks({ command: 'echo b', network: true })).toBe(true);
  loseSandbox();
  expect(await rig.asks('echo b')).toBe(true);
});

sandboxTest('a blocked command gives a hint, and can run outside once the turn is stopped', async () => {
  const rig = await sandboxedRig({ '.vscode/tasks.json': 'old' });
  rig.server.reply({ calls: [{ name: 'terminal_run', arguments: { command: 'printf new > .vscode/tasks.json' } }] });
  const reply = rig.server.reply({ text: 'Let me think.', holdAfter: 'Let' });
  await rig.chat.send('Go', []);
  await rig.answerWith();
  await reply.held;
  expect(rig.messages().at(-1)!.content).toMatch(/read-only.*outsideSandbox/s);
  const call = { chatId: rig.chat.id, row: (await rig.lastCall()).index };
  await expect(rig.rpc.request('terminal/run-outside', { ...call, stopsTurn: false })).rejects.toThrow('still working');
  await rig.rpc.request('terminal/run-outside', { ...call, stopsTurn: true });
  expect(await rig.disk.text('.vscode/tasks.json')).toBe('old');
  expect(await rig.answerWith()).toBe(true);
  await rig.chat.settled();
  expect(await rig.disk.text('.vscode/tasks.json')).toBe('new');
});

sandboxTest('the user and the model hear of a protected file that a command made', async () => {
  const { card, result } = await (await sandboxedRig()).run('mkdir -p sub/.vscode && touch sub/.vscode/tasks.json');
  expect(card.warning).toContain('sub/.vscode');
  expect(result).toContain(card.warning);
});

sandboxTest('Stop ends a sandboxed tree, and keeps its output', async () => {
  const rig = await sandboxedRig();
  const { sleep, count } = sleepers();
  await rig.begin(`echo begun > /dev/stderr; (env -i setsid ${sleep} &); ${sleep} | cat`);
  await until(() => count() === 2);
  rig.chat.stop();
  await rig.chat.settled();
  expect(await rig.lastCall()).toMatchObject({ row: { state: 'cancelled' }, card: { output: 'begun' } });
  expect(count()).toBe(0);
});
