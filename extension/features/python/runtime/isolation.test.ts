import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { createScratch } from '../../../../scripts/testing/scratch';
import { eventually } from '../../../../shared/testing/waiting';
import { processes, site } from '../../browser/testing/rig';
import { createInterpreter } from '.';
import { processWorker, RESTRICTIONS } from './process-worker.node';
import { GET_REALM, readExposedRuntime, runner, waysOut } from './testing/runs';

vi.stubEnv('OUTRIGGER_TEST_KEY', 'a secret');
const python = createInterpreter(processWorker(readExposedRuntime));
const run = runner(python);
afterAll(() => python.reset());

const workersOf = (host: number) =>
  processes().filter(
    ({ id, parent }) => parent === host && readFileSync(`/proc/${id}/cmdline`, 'utf8').includes(RESTRICTIONS[0]),
  );

test('Python reaches no part of Node and no server, even with its realm in hand', async () => {
  const { url, seen } = await site();
  expect(await run(waysOut(new URL(url).origin))).toMatchObject({
    status: 'ok',
    emitted: [{ value: 'a way that works' }],
  });
  expect(seen.paths).toEqual([]);
});

test('Python sees no variable or file of the machine', async () => {
  const folder = await createScratch({ key: 'a secret' });
  const { value } = await run(`import os\nos.getenv('OUTRIGGER_TEST_KEY'), os.path.exists(${JSON.stringify(folder)})`);
  expect(value).toBe('(None, False)');
});

test('an error from outside the realm arrives as one of the realm’s own', async () => {
  const { value } = await run(`${GET_REALM}
try: realm.crypto.getRandomValues(realm.Object.fromEntries(realm.Array.of(realm.Array.of('buffer', 2**31))))
except Exception as error: caught = error
caught.message, realm.Error.prototype.isPrototypeOf(caught)`);
  expect(value).toBe(`('The service "random" failed.', True)`);
});

test('the process around the realm may neither read, write, start a program nor compile text', async () => {
  const key = JSON.stringify(join(await createScratch({ key: 'a secret' }), 'key'));
  const script = `for (const act of [
    () => fs.readFileSync(${key}), () => fs.writeFileSync(${key}, ''),
    () => child_process.execFileSync(process.execPath, ['-v']), () => eval('1'),
  ]) try { act() } catch (error) { console.log(error.code ?? error.name) }`;
  const { stdout } = spawnSync(process.execPath, [...RESTRICTIONS, '-e', script], { encoding: 'utf8' });
  expect(stdout).toBe(`${'ERR_ACCESS_DENIED\n'.repeat(3)}EvalError\n`);
});

test.runIf(process.platform === 'linux')(
  'that process inherits no environment, and its death is noticed between runs',
  async () => {
    await run('');
    const [{ id }] = workersOf(process.pid);
    const names = readFileSync(`/proc/${id}/environ`, 'utf8').match(/\w+(?==)/g);
    expect(names?.filter((name) => !name.startsWith('NODE_CHANNEL_'))).toEqual(['ELECTRON_RUN_AS_NODE']);
    process.kill(id, 'SIGKILL');
    await eventually(() => expect(python.environment().isRunning).toBe(false));
  },
);

test.runIf(process.platform === 'linux')('an endless loop ends with a host that is killed', async () => {
  const host = spawn(process.execPath, ['--import', 'tsx', join(__dirname, 'testing/doomed-host.ts')]);
  onTestFinished(() => void host.kill('SIGKILL'));
  await once(host.stdout, 'data');
  const [worker] = workersOf(host.pid);
  expect(worker).toBeDefined();
  host.kill('SIGKILL');
  await eventually(() => expect(processes()).not.toContainEqual(expect.objectContaining({ id: worker.id })));
});
