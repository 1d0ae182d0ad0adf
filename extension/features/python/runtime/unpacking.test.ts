import { zipSync } from 'fflate';
import { afterAll, expect, test } from 'vitest';
import type { Wheel } from '../interpreter';
import { realInterpreter } from '../testing/interpreter';
import { bytesOf, runner } from './testing/runs';

const python = realInterpreter({ installBytes: 10_000 });
const run = runner(python);
const install = (...wheels: Wheel[]) => python.install(async () => wheels);
afterAll(() => python.reset());

function wheel(fileName: string, files: Record<string, string | Uint8Array>, source: Wheel['source'] = 'index'): Wheel {
  const entries = Object.entries(files).map(([path, it]) => [path, typeof it === 'string' ? bytesOf(it) : it]);
  return { name: fileName.split('.')[0], version: '1', fileName, source, bytes: zipSync(Object.fromEntries(entries)) };
}

/** A WebAssembly shared library with one function, which returns 42. */
function library(exported: string, needs: string[] = []): Uint8Array {
  const sized = (bytes: Iterable<number>) => [[...bytes].length, ...bytes];
  const name = (text: string) => sized(bytesOf(text));
  return Uint8Array.of(
    ...bytesOf('\0asm\x01\0\0\0'),
    ...[
      [0, [...name('dylink.0'), 1, ...sized([0, 0, 0, 0]), 2, ...sized([needs.length, ...needs.flatMap(name)])]],
      [1, [1, 0x60, 0, 1, 0x7f]],
      [3, [1, 0]],
      [7, [1, ...name(exported), 0, 0]],
      [10, [1, ...sized([0, 0x41, 42, 0x0b])]],
    ].flatMap(([section, content]) => [section, ...sized(content)]),
  );
}

test('nothing to install starts no worker', async () => {
  expect(await install()).toEqual([]);
  expect(python.environment().generation).toBe(0);
});

test('a wheel is unpacked, and none of it runs', async () => {
  expect((await run('import pure')).status).toBe('error');
  const pure = wheel('pure.whl', {
    'pure/__init__.py': 'N = 1',
    'pure-1.data/purelib/extra.py': 'N = 2',
    'start.pth': 'import os; os.environ["RAN"] = "1"',
  });
  expect(await install(pure)).toEqual([{ name: 'pure', version: '1', source: 'index' }]);
  expect((await run('import os, pure, extra\npure.N, extra.N, os.getenv("RAN")')).value).toBe('(1, 2, None)');
  await expect(install(pure)).rejects.toThrow('pure==1 is installed already');
});

test.each([
  ['leads out of the package', wheel('bad.whl', { '../out.py': '' })],
  ['not a zip file', { ...wheel('bad.whl', {}), bytes: bytesOf('<html>') }],
  ['limit of 80,000 unpacked bytes', wheel('bad.whl', { zeros: new Uint8Array(80_001) })],
  ['Failed to load dynamic library', wheel('bad.whl', { 'bad.so': 'ELF' }, 'pyodide')],
])('a failure takes back the whole installation: %s', async (reason, bad) => {
  await run(
    'import site, pathlib\nshared = pathlib.Path(site.getsitepackages()[0], "shared")\nshared.write_text("old")',
  );
  const { packages, generation } = python.environment();
  await expect(install(wheel('good.whl', { 'good/a/b.py': '', shared: 'new' }), bad)).rejects.toThrow(reason);
  expect((await run('shared.read_text(), shared.with_name("good").exists()')).value).toBe("('old', False)");
  expect(python.environment()).toMatchObject({ packages, generation });
});

test('a native library is loaded after the shared library that it needs, also on a second try', async () => {
  const native = wheel('native.whl', { 'native/core.so': library('answer', ['libbase.so']) }, 'pyodide');
  await expect(install(native)).rejects.toThrow('libbase.so');
  await install(native, wheel('libbase.zip', { 'libbase.so': library('base') }, 'pyodide'));
  const code = 'import ctypes, site\nctypes.CDLL(site.getsitepackages()[0] + "/native/core.so").answer()';
  expect(await run(code)).toMatchObject({ value: '42' });
});
