import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { createScratch } from '../../../../scripts/testing/scratch';
import { createConnector } from './connector';
import { launchOf } from './launch.node';
import type { ConnectOptions, StdioAddress } from './port';
import { createRig, says, signal } from './testing/rig';

const EVERYTHING = createRequire(import.meta.url).resolve('@modelcontextprotocol/server-everything/dist/index.js');

/** Answers the handshake, and exits on a ping or a call. */
const TINY = `
  console.log('Welcome!');
  require('readline').createInterface(process.stdin).on('line', (line) => {
    const { id, method, params } = JSON.parse(line);
    if (method === 'ping' || method === 'tools/call') { console.error('Out of memory'); process.exit(7); }
    const result = { protocolVersion: params?.protocolVersion, capabilities: {}, serverInfo: { name: 'tiny', version: '1' } };
    if (method === 'initialize') console.log(JSON.stringify({ jsonrpc: '2.0', id, result }));
  });`;

const program = (command: string, args: string[] = [], more: Partial<StdioAddress> = {}): StdioAddress => ({
  transport: 'stdio',
  command,
  args,
  env: {},
  ...more,
});

async function programs(files: Record<string, string>): Promise<string> {
  const folder = await createScratch(files);
  for (const path of Object.keys(files)) chmodSync(join(folder, path), 0o755);
  return folder;
}

beforeEach(() => void vi.stubEnv('SHELL', undefined));
afterEach(() => void vi.unstubAllEnvs());

test('the real server-everything works, with env over the defaults and none of the editor’s keys', async () => {
  vi.stubEnv('EDITORS_KEY', 'private');
  const { connect, log } = createRig();
  const connection = await connect(program(process.execPath, [EVERYTHING, 'stdio'], { env: { TERM: 'mine' } }));
  expect((await connection.listTools(signal)).map(({ name }) => name)).toContain('echo');
  expect(await connection.callTool('echo', { message: 'héllo' }, { signal })).toEqual(says('Echo: héllo'));
  expect((await connection.getPrompt('simple-prompt', {}, signal)).messages).toHaveLength(1);
  const [shown] = (await connection.callTool('get-env', {}, { signal })).content;
  const env: unknown = JSON.parse(shown?.type === 'text' ? shown.text : '');
  expect(env).toMatchObject({ TERM: 'mine', PATH: process.env.PATH });
  expect(env).not.toHaveProperty('EDITORS_KEY');
  expect(log.join('')).toContain('Starting default (STDIO) server');
});

describe('F1', () => {
  test('a command that is only on the login shell’s PATH starts', async () => {
    const folder = await programs({
      shell: '#!/bin/sh\necho "A greeting"\nexport PATH="${0%/*}/bin:$PATH"\nexec /bin/sh -c "$4"',
      'bin/only-here': `#!${process.execPath}\n${TINY}`,
    });
    await expect(createRig().connect(program('only-here'))).rejects.toThrow('“only-here” was not found');
    vi.stubEnv('SHELL', join(folder, 'shell'));
    expect((await createRig().connect(program('only-here'))).server.name).toBe('tiny');
  });

  test('on Windows a .cmd shim goes through cmd, with its arguments kept as text', async () => {
    const folder = await programs({ 'bin/npx': '', 'bin/npx.cmd': '', 'bin/uvx.exe': '', 'npx.exe': '' });
    const windows = { env: { PATH: join(folder, 'bin') }, cwd: folder, isWindows: true };
    expect(launchOf('npx', ['a&b'], windows)).toEqual({
      file: expect.stringMatching(/cmd\.exe$/),
      args: ['/d', '/s', '/c', `"${join(folder, 'bin/npx.cmd')} ^^^"a^^^&b^^^""`],
      windowsVerbatimArguments: true,
    });
    expect(launchOf('uvx', ['a&b'], windows)).toEqual({ file: join(folder, 'bin/uvx.exe'), args: ['a&b'] });
  });

  test('a failure shows the command, the exit code and stderr, without a secret', async () => {
    const cwd = await programs({ server: '#!/bin/sh\necho "Bad login $DB_PASSWORD $2" >&2\nexit 3' });
    const address = program('./server', ['--key', 'second-word'], { cwd, env: { DB_PASSWORD: 'first-word' } });
    const { connect, log } = createRig();
    await expect(connect(address)).rejects.toThrow(
      '“./server --key [hidden]” exited with code 3.\nBad login [hidden] [hidden]',
    );
    expect(log).toEqual(['Bad login [hidden] [hidden]\n']);
  });

  test('a missing folder is not blamed on the command', async () => {
    const cwd = join(await programs({}), 'gone');
    await expect(createRig().connect(program(process.execPath, [], { cwd }))).rejects.toThrow(`does not exist: ${cwd}`);
  });
});

test('a banner is logged, and a crash is reported to the request and as a loss', async () => {
  const { connect, log, lost } = createRig();
  const connection = await connect(program(process.execPath, ['-e', TINY]));
  expect(log).toEqual(['Welcome!\n']);
  await expect(connection.ping(signal)).rejects.toThrow('exited with code 7.\nWelcome!\nOut of memory');
  expect(lost).toEqual([expect.stringContaining('exited with code 7')]);
});

test('a call during which the process exits may have run', async () => {
  const connection = await createRig().connect(program(process.execPath, ['-e', TINY]), {
    onLost: () => void connection.close(),
  });
  await expect(connection.callTool('work', {}, { signal })).rejects.toThrow(/^The call may have run.*with code 7/s);
});

test.runIf(process.platform === 'linux')('closing ends a stubborn process and its children', async () => {
  const stubborn = `${TINY}
    const children = [false, true].map((detached) => require('child_process').spawn('sleep', ['300'], { detached }).pid);
    console.error(JSON.stringify([process.pid, ...children]));
    process.on('SIGTERM', () => {});`;
  const { connect, log, lost } = createRig();
  const connection = await connect(program(process.execPath, ['-e', stubborn]));
  await expect.poll(() => log).toHaveLength(2);
  const ids = JSON.parse(log.find((line) => line.startsWith('[')) ?? '') as number[];
  const isRunning = (id: number) => existsSync(`/proc/${id}`) && !/\) Z/.test(readFileSync(`/proc/${id}/stat`, 'utf8'));
  expect(ids.filter(isRunning)).toHaveLength(3);
  await connection.close();
  await expect.poll(() => ids.filter(isRunning)).toEqual([]);
  expect(lost).toEqual([]);
});

test('a host without processes says so', async () => {
  const connector = createConnector({} as Parameters<typeof createConnector>[0]);
  await expect(connector.connect(program('npx'), {} as ConnectOptions)).rejects.toThrow('cannot start a program');
});
