import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, realpathSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { onTestFinished, test } from 'vitest';
import { diskWorkspace } from '../../../../core/workspace/testing/disk-workspace';
import { findSandbox, type Sandbox } from '../index.node';

const found = process.platform === 'linux' ? await findSandbox() : { missing: 'These tests need Linux.' };

/** A test in real bubblewrap. Where that cannot run, or one of the `probes` fails, it is skipped with the reason. */
export function sandboxTest(name: string, body: () => Promise<void>, probes: string[] = []) {
  // oxlint-disable-next-line vitest/expect-expect, vitest/valid-title -- Both are the caller's.
  test(name, async ({ skip }) => {
    const failed = probes.find((probe) => !succeeds(probe));
    const reason = 'missing' in found ? found.missing : failed && `It needs a toolchain, and “${failed}” fails.`;
    if (reason) {
      console.warn(`Skipped “${name}”: ${reason}`);
      skip(reason);
    }
    await body();
  });
}

/** A version manager's stand-in can be on PATH with no toolchain behind it. */
function succeeds(probe: string) {
  try {
    return Boolean(execFileSync('/bin/sh', ['-c', probe], { stdio: 'pipe', cwd: '/' }));
  } catch {
    return false;
  }
}

interface Options {
  network?: boolean;
  env?: Record<string, string>;
}

/** A workspace with a scratch home beside it. Files named `~/…` go into the home. */
export async function sandboxRig(files: Record<string, string> = {}, folders?: string[]) {
  const placed = Object.entries(files).map(([name, text]) => [name.replace(/^~/, '../home'), text]);
  const disk = await diskWorkspace(Object.fromEntries(placed), { folders });
  mkdirSync(disk.pathOf('../home'), { recursive: true });
  const home = realpathSync(disk.pathOf('../home'));
  const cwd = disk.pathOf(folders?.[0] ?? '.');
  const env = { PATH: process.env['PATH']!, HOME: home, LANG: 'C.UTF-8' };

  async function start(
    command: string,
    { network = false, isServer = true, ...options }: Options & { isServer?: boolean } = {},
  ) {
    const confined = await (found as Sandbox).confine(
      { program: '/bin/sh', args: ['-c', command], cwd, env: { ...env, ...options.env } },
      { workspace: disk.workspace, network, isServer },
    );
    const { program, args, ...settings } = confined.launch;
    const child = spawn(program, args, { ...settings, stdio: ['ignore', 'pipe', 'pipe'] });
    let output = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
    const ended = once(child, 'close');
    async function stop() {
      child.kill('SIGKILL');
      await ended;
      await confined.dispose();
    }
    onTestFinished(stop);
    return { confined, ended, stop, output: () => output };
  }

  async function run(command: string, options: Options = {}) {
    const { confined, ended, output } = await start(command, { ...options, isServer: false });
    const [code] = await ended;
    const note = await confined.review();
    await confined.dispose();
    return { code, output: output(), explained: confined.explain(output()), note };
  }

  /** Runs outside the sandbox, to set the scene. */
  const outside = (command: string) =>
    execFileSync('/bin/sh', ['-c', command], { cwd, env, encoding: 'utf8', stdio: 'pipe' });
  return { ...disk, home, start, run, outside };
}

/** A command that prints a port's answer, or the error. */
export const fetching = (port: number) =>
  `node -e "fetch('http://127.0.0.1:${port}').then((r) => r.text()).then(console.log, (e) => { console.log(e.cause.message); process.exit(1) })"`;

export const COMMIT_ALL =
  'git init -q && git add -Af && git -c user.name=T -c user.email=t@example.invalid commit -qm first';

/** The test's own server, on this machine's loopback or on a Unix socket. */
export async function serve(answer: RequestListener, path?: string) {
  const server = createServer(answer);
  await once(path ? server.listen(path) : server.listen(0, '127.0.0.1'), 'listening');
  const close = () => new Promise<void>((resolve) => server.close(() => resolve()).closeAllConnections());
  onTestFinished(close);
  return { port: (server.address() as AddressInfo).port, close };
}
