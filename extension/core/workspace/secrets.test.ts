import { expect, it } from 'vitest';
import { isLikelySecret } from './secrets';

it('knows a copy of a secret that a tool or an editor left', () => {
  const copies = [
    'terraform.tfstate.backup',
    '.env~',
    'prod.env.bak',
    '.npmrc.orig',
    'secrets.yml.old',
    'a.tfvars.json',
  ];
  const ordinary = ['app.ts.bak', '.env.example.bak', 'secrets.ts~'];
  expect([...copies, ...ordinary].filter((path) => isLikelySecret(path, ''))).toEqual(copies);
});

it.each([
  ['url = https://me:token@example.test/a.git', true],
  ['extraheader = AUTHORIZATION: basic abc', true],
  ['url = https://example.test/@me/a.git', false],
  ['url = git@example.test:a.git', false],
])('judges Git’s settings by their text: %s', (line, isSecret) => {
  expect(isLikelySecret('.git/config', `[remote "origin"]\n\t${line}\n`)).toBe(isSecret);
});
