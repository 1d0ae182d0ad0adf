import { linkSync, readdirSync, truncateSync } from 'node:fs';
import { expect, it } from 'vitest';
import { pathIn } from '../../core/workspace/paths';
import { diskWorkspace } from '../../core/workspace/testing/disk-workspace';
import { copyUnedited } from './scratch-copy.node';

async function setUp() {
  const { workspace, pathOf } = await diskWorkspace({ a: 'a', z: '' });
  const [root, target] = [pathIn(workspace, workspace.folders()[0], []), pathOf('../copy')];
  const { signal } = new AbortController();
  const copy = () => copyUnedited(workspace, { root, originals: [] }, { target, destination: target }, signal);
  return { pathOf, copy, copied: () => readdirSync(target) };
}

it('refuses a folder of over 512 MiB before it copies a file', async () => {
  const { pathOf, copy, copied } = await setUp();
  truncateSync(pathOf('z'), 512 * 2 ** 20);
  await expect(copy()).rejects.toThrow('The folder holds more than 512 MiB.');
  expect(copied()).toEqual([]);
});

it('refuses a folder of over 20,000 files before it copies one', async () => {
  const { pathOf, copy, copied } = await setUp();
  for (let made = 2; made <= 20_000; made++) linkSync(pathOf(made % 2 ? 'a' : 'z'), pathOf(String(made)));
  await expect(copy()).rejects.toThrow('The folder has more than 20,000 files.');
  expect(copied()).toEqual([]);
});
