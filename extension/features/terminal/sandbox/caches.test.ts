import { mkdir, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { diskWorkspace } from '../../../core/workspace/testing/disk-workspace';
import { cacheVariables } from './caches.node';

it.skipIf(process.platform === 'win32').each([
  ['/^npm_config_/', ['npm_config_devdir', 'npm_package_config_node_gyp_devdir']],
  ['/^npm_package_config_node_gyp_/', ['npm_package_config_node_gyp_devdir']],
])('names node-gyp’s folder the old way only for an npm that needs it: %s', async (source, names) => {
  const disk = await diskWorkspace({ 'npm/bin/npm-cli.js': '', 'npm/node_modules/node-gyp/lib/node-gyp.js': source });
  await mkdir(disk.pathOf('bin'));
  await symlink(disk.pathOf('npm/bin/npm-cli.js'), disk.pathOf('bin/npm'));
  const variables = cacheVariables('/cache', disk.pathOf('.'), { PATH: `${disk.pathOf('npm')}:${disk.pathOf('bin')}` });
  const found = Object.keys(variables).filter((name) => variables[name] === join('/cache', 'node-gyp'));
  expect(found.toSorted()).toEqual(names);
});
