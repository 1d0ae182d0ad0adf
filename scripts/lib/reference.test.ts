import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import manifest from '../../package.json';
import { reference, referencePath } from './reference.mjs';

const page = readFileSync(referencePath, 'utf8');

test('docs/reference.md is current', async () => {
  expect(page, 'Run `npm run reference`').toBe(await reference());
});

test('it names every setting and command, and has no link that only VS Code can follow', () => {
  const { configuration, commands } = manifest.contributes;
  const settings = configuration.flatMap(({ properties }) => Object.keys(properties));
  const names = [...settings, ...commands.map(({ command }) => command)];
  expect(names.filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
  expect(page).not.toMatch(/\(command:|\w#`|`undefined`/);
});
