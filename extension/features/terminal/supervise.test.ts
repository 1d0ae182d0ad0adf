import { spawn } from 'node:child_process';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { eventually, until } from '../../../shared/testing/waiting';
import { diskWorkspace } from '../../core/workspace/testing/disk-workspace';
import type { Workspace } from '../../core/workspace/workspace';
import { commandEnvironment } from './environment';
import type { Launch } from './launch';
import { findSandbox, type Sandbox } from './sandbox/index.node';
import { sandboxTest } from './sandbox/testing/sandbox-rig';
import { findShell, inShell } from './shell.node';
import { supervise } from './supervise.node';
import { sleepers } from './testing/sleepers';
import { PROCESS_TABLES, startWatchdog } from '../../node/watchdog';

const launchOf = (command: string, cwd = tmpdir()) => ({
  ...inShell(findShell(), command),
  cwd,
  env: commandEnvironment(process.env),
});

async function start(command: string) {
  let output = '';
  const child = await supervise(launchOf(command), (bytes) => (output += Buffer.from(bytes)));
  onTestFinished(async () => void (await child.stop()));
  return { ...child, output: () => output };
}

/** Six children, each hard to reach in its own way. */
const escapists = (sleep: string) =>
  [
    `${sleep} &`,
    `setsid ${sleep} &`,
    `(setsid ${sleep} >/dev/null 2>&1 &)`,
    `(env -i ${sleep} &)`,
    `(trap '' TERM; exec env -i setsid ${sleep}) &`,
    `${sleep} | cat`,
  ].join('\n');

test('a background child neither holds the call open nor outlives it', async () => {
  const { sleep, count } = sleepers();
  const child = await start(`${sleep} & (setsid ${sleep} &); sleep 0.2; echo ok`);
  expect(await child.ended).toEqual({ code: 0 });
  expect(child.output()).toBe('ok\n');
  expect(count()).toBe(0);
});

test('stopping ends the whole tree, and nothing else', async () => {
  const [mine, other] = [sleepers(), sleepers()];
  const [child] = await Promise.all([start(escapists(mine.sleep)), start(other.sleep)]);
  await until(() => mine.count() === 6 && other.count() === 1);
  await child.stop();
  expect([mine.count(), other.count()]).toEqual([0, 1]);
});

test('no shell goes on to its next command as it is stopped', async () => {
  const { sleep, count } = sleepers();
  const child = await start(`for n in $(seq 40); do ( (${sleep}; echo next); echo next) & done; wait; echo next`);
  await until(() => count() === 40);
  await child.stop();
  expect(child.output()).toBe('');
});

test('a process gets to clean up first', async () => {
  const child = await start(`trap 'echo cleaned; exit 9' TERM; echo ready; sleep 60 & wait`);
  await until(() => child.output());
  expect(await child.stop()).toEqual({ code: 9 });
  expect(child.output()).toContain('cleaned');
});

/** Kills a real host once the command that it runs has started all its children. */
async function expectNoSurvivor(confine: (launch: Launch, workspace: Workspace) => Promise<Launch>) {
  const disk = await diskWorkspace();
  const outDir = disk.pathOf('../host');
  const entry = join(import.meta.dirname, 'testing/lone-host.ts');
  const output = { entryFileNames: 'host.mjs' };
  await build({ configFile: false, logLevel: 'error', build: { ssr: entry, outDir, rolldownOptions: { output } } });
  const { sleep, count } = sleepers();
  const launch = await confine(launchOf(escapists(sleep), disk.pathOf('.')), disk.workspace);
  const host = spawn(process.execPath, [join(outDir, 'host.mjs'), JSON.stringify(launch)], { detached: true });
  onTestFinished(() => void host.kill('SIGKILL'));
  await until(() => count() === 6);
  // Its whole group, as a closing terminal would.
  process.kill(-host.pid!, 'SIGKILL');
  await eventually(() => expect(count()).toBe(0));
}

test('no child survives a killed host', () => expectNoSurvivor(async (launch) => launch));

sandboxTest('no child in the sandbox survives a killed host', () =>
  expectNoSurvivor(async (launch, workspace) => {
    const confined = await ((await findSandbox()) as Sandbox).confine(launch, {
      workspace,
      network: false,
      isServer: false,
    });
    onTestFinished(confined.dispose);
    return confined.launch;
  }),
);

test('the tree is found through ps too, as on macOS', async () => {
  const { sleep, count } = sleepers();
  const mark = `TEST_${crypto.randomUUID().replaceAll('-', '')}`;
  const watchdog = await startWatchdog(mark, PROCESS_TABLES.ps);
  const { program, args, env } = launchOf(escapists(sleep));
  watchdog.watch(spawn(program, args, { env: { ...env, [mark]: '1' }, detached: true, stdio: 'ignore' }).pid!);
  await until(() => count() === 6).finally(() => watchdog.release());
  expect(count()).toBe(0);
});

test('both outputs keep their order, also when opened by name', async () => {
  const child = await start('echo a; echo b >&2; echo c > /dev/stdout; echo d > /dev/stderr; seq 200000');
  await child.ended;
  expect(child.output()).toMatch(/^a\nb\nc\nd\n1\n.*\n200000\n$/s);
});

test('a program that cannot start is named', async () => {
  const launch = { ...launchOf('true'), program: '/no/such/shell' };
  await expect(supervise(launch, () => {})).rejects.toThrow('/no/such/shell could not be started');
});
