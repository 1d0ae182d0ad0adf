import { describe, expect, test } from 'vitest';
import { LIMITS } from '../limits';
import { builtPackages, planInstall } from './index';

const sources = { indexUrl: 'https://index.invalid/simple', pyodideUrl: 'https://built.invalid:8443/full' };

describe('pins', () => {
  test('are normalized, and come from Pyodide only in the version that it has built', async () => {
    const pins = [' Tiny_Greeter == v1.0-RC1 ', 'Pandas==2.3.3.0', 'six==1.16.0', 'libopenssl==1.1.1w'];
    expect((await planInstall(pins, sources)).packages).toEqual([
      { name: 'tiny-greeter', version: '1.0rc1', from: 'index.invalid' },
      { name: 'pandas', version: '2.3.3', from: 'built.invalid:8443' },
      { name: 'six', version: '1.16.0', from: 'index.invalid' },
      { name: 'libopenssl', version: '1.1.1w', from: 'built.invalid:8443' },
    ]);
  });

  test('can be made of every package that Pyodide has built', async () => {
    const built = await builtPackages();
    expect(built).toContainEqual({ name: 'pandas', version: '2.3.3' });
    expect(built.map(({ name }) => name)).not.toContain('pandas-tests');
    for (const { name, version } of built) {
      const { packages } = await planInstall([`${name}==${version}`], sources);
      expect(packages).toEqual([{ name, version, from: 'built.invalid:8443' }]);
    }
  });

  test.each([
    ['pandas', '"pandas" has no version. Pyodide has built pandas==2.3.3.'],
    ['a>=1', 'is a range'],
    ['a==1, <2', 'is a range'],
    ['a==1.*', 'has a wildcard'],
    ['a[plot]==1', 'has extras'],
    ['a==1; os_name=="nt"', 'has a marker'],
    ['a===1', 'is not of that form'],
    ['a==1 b==2', 'is not of that form'],
    ['a==latest', 'has no valid version'],
    ['==1', 'does not start with a name'],
    ['--pre', 'Entry 1 is an option'],
    ['../a==1', 'Entry 1 is a path'],
    ['a-1-py3-none-any.whl', 'Entry 1 is a path'],
    [' ', 'Entry 1 is empty'],
    ['a'.repeat(300), 'Entry 1 is too long'],
  ])('%s is refused', async (pin, reason) => {
    await expect(planInstall([pin], sources)).rejects.toThrow(reason);
  });

  test('are refused with every fault at once, and no address is quoted', async () => {
    const plan = planInstall(['a_b==1', 'A.B==2', 'c @ https://me:hunter2@index.invalid/c.whl'], sources);
    await expect(plan).rejects.toThrow(/a-b is named twice\.\nEntry 3 is an address/);
    await expect(plan).rejects.not.toThrow('hunter2');
  });

  test('are at least one, and not too many', async () => {
    const many = Array.from({ length: LIMITS.packagesPerInstall + 1 }, (_, at) => `p${at}==1`);
    await expect(planInstall([], sources)).rejects.toThrow('at least one');
    await expect(planInstall(many, sources)).rejects.toThrow('over the limit of 30');
    expect((await planInstall(many.slice(1), sources)).packages).toHaveLength(30);
  });
});

test.each([
  'https://me:hunter2@index.invalid/simple',
  'https://index.invalid/simple?token=hunter2',
  'http://hunter2.invalid/simple',
  'file:///hunter2',
  'hunter2',
])('the mirror %s is refused without being quoted', async (indexUrl) => {
  const plan = planInstall(['a==1'], { ...sources, indexUrl });
  await expect(plan).rejects.toThrow('outrigger.python.indexUrl is not a usable address');
  await expect(plan).rejects.not.toThrow('hunter2');
});
