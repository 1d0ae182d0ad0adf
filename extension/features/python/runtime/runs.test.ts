import { afterAll, expect, test } from 'vitest';
import type { RunEvent } from '../interpreter';
import { realInterpreter } from '../testing/interpreter';
import { bytesOf, runner, staged } from './testing/runs';

const python = realInterpreter({ outputBytes: 10_000, artifactsPerRun: 2, artifactBytes: 300, heldArtifactBytes: 600 });
const run = runner(python);
const runScript = (source: string) => run('', { program: { path: 'main.py' }, files: staged({ 'main.py': source }) });
afterAll(() => python.reset());

test('a request past a limit, or with a bad path, is refused before a worker starts', async () => {
  const idle = realInterpreter({ codeBytes: 5, stagedFiles: 2, stagedBytes: 10 });
  const refused = runner(idle);
  await expect(refused('"ééé"')).rejects.toThrow('8 bytes of code are past the limit of 5.');
  await expect(refused('', { timeoutSeconds: 601 })).rejects.toThrow('at most 600 seconds');
  await expect(refused('', { files: staged({ a: '', b: '', c: '' }) })).rejects.toThrow('3 staged files');
  await expect(refused('', { files: staged({ a: 'x'.repeat(11) }) })).rejects.toThrow('11 bytes of staged files');
  await expect(refused('', { files: staged({ '../a': '' }) })).rejects.toThrow('not a plain relative path');
  await expect(refused('', { files: staged({ a: '', 'a/b': '' }) })).rejects.toThrow('both a file and a folder');
  await expect(refused('', { program: { path: 'a.py' } })).rejects.toThrow('not among the staged files');
  await expect(refused('', {}, { signal: AbortSignal.abort(new Error('No.')) })).rejects.toThrow('No.');
  expect(idle.environment()).toMatchObject({ isRunning: false, generation: 0 });
});

test('the versions that it states are those that run', async () => {
  const { pyodideVersion, pythonVersion } = python.environment();
  const { stdout } = await run('import platform, pyodide\nprint(pyodide.__version__, platform.python_version())');
  expect(stdout).toBe(`${pyodideVersion} ${pythonVersion}\n`);
});

test('output keeps its order, and a character can span two writes', async () => {
  await run('');
  const events: RunEvent[] = [];
  const code = `import os, sys\nfrom browser_python import emit
os.write(1, b'\\xc3'); print('!', file=sys.stderr, end=''); os.write(1, b'\\xa9'); emit(1, 'one'); 6 * 7`;
  expect(await run(code, {}, { onEvent: (event) => events.push(event) })).toMatchObject({ stdout: 'é', value: '42' });
  expect(events).toEqual([
    { type: 'started' },
    { type: 'stderr', text: '!' },
    { type: 'stdout', text: 'é' },
    { type: 'emit', name: 'one', value: 1 },
  ]);
});

test('variables stay with their owner, past an error and past closed streams', async () => {
  await run('import sys\nclass Kept: pass\nkept = Kept()\nsys.stdout.close()\n1 / 0');
  expect((await run('import pickle\nprint(type(pickle.loads(pickle.dumps(kept))).__name__)')).stdout).toBe('Kept\n');
  expect((await run('kept', { owner: 'other' })).error?.message).toContain('NameError');
});

test('a script has its own variables, and its siblings last one run', async () => {
  const script =
    'import helper\nmine = 1\nprint(__name__, __file__, helper.N, open("data.txt").read(), "ours" in dir())';
  const runWith = (helper: string) =>
    run('', {
      program: { path: 'src/main.py' },
      files: staged({ 'src/main.py': script, 'src/helper.py': helper, 'data.txt': 'data' }),
    });
  await run('ours = 1');
  expect((await runWith('N = 1')).stdout).toBe('__main__ /inputs/src/main.py 1 data False\n');
  expect((await runWith('N = 1 / 0')).error?.traceback).toContain('"/inputs/src/helper.py", line 1');
  expect((await run('import os\nos.listdir("/inputs"), "mine" in dir(), os.getcwd()')).value).toBe(
    "([], False, '/home/pyodide')",
  );
});

test('a traceback shows the lines of the user, and none of ours', async () => {
  await run('from browser_python import emit\ndef report():\n    emit(object())');
  const { error } = await run('import asyncio\nawait asyncio.sleep(0)\ntry: report()\nexcept TypeError: {}["key"]');
  expect(error?.message).toBe("KeyError: 'key'");
  expect(error?.traceback?.match(/File .*\n.*/g)?.map((frame) => frame.replace(/run \d+/, 'run'))).toEqual([
    'File "<run>", line 3, in <module>\n    try: report()',
    'File "<run>", line 3, in report\n    emit(object())',
    'File "<run>", line 4, in <module>\n    except TypeError: {}["key"]',
  ]);
  for (const line of ['def f(:', 'return 1']) {
    expect((await run(`\n${line}`)).error?.traceback).toMatch(/^ {2}File "<run \d+>", line 2\n {4}(def|return)/);
  }
});

test.each([
  ['import numpy', /'numpy'\nInstall it with python\/install_packages, as numpy==[\d.]+\.$/],
  ['import sqlite3', /'sqlite3'\nInstall it with python\/install_packages, as sqlite3==1\.0\.0\.$/],
  ['import tkinter', /'tkinter'\nThis part of the standard library does not exist in Pyodide\.$/],
  [
    'import zoneinfo\nzoneinfo.ZoneInfo("UTC")',
    /tzdata\. Install it with python\/install_packages, as tzdata==[\d.]+\.'$/,
  ],
  ['error = ModuleNotFoundError("Odd", name="odd")\nerror.__notes__ = [1]\nraise error', /^ModuleNotFoundError: Odd/],
  ['input()', /^EOFError/],
  ['raise SystemExit(3)', /^Exited with status 3\.$/],
  ['raise SystemExit("Bad data")', /Bad data$/],
  ['raise KeyboardInterrupt', /^KeyboardInterrupt$/],
  ['def f(): f()\nf()', /^RecursionError/],
  ['from browser_python import emit\na = []\na.append(a)\nemit(a)', /contains itself/],
])('%j is an error that the worker survives', async (code, message) => {
  expect(await run(code)).toMatchObject({ status: 'error', error: { message: expect.stringMatching(message) } });
});

test('what a script sets up does not outlast it, and a chat keeps its own precision', async () => {
  const source = `import decimal, logging, random, warnings
logging.basicConfig(level=logging.INFO, format='root %(message)s')
logging.getLogger('app').addHandler(logging.StreamHandler())
logging.getLogger('app').info(decimal.Decimal(1001) + 1)
print(random.random())
random.seed(1); warnings.simplefilter('error'); decimal.getcontext().prec = 2`;
  await run('import decimal, logging\ndecimal.getcontext().prec = 3\nlogging.basicConfig()', { owner: 'rough' });
  const results = [await runScript(source), await runScript(source), await runScript(source)];
  expect(results.map(({ stderr }) => stderr)).toEqual(Array(3).fill('1002\nroot 1002\n'));
  expect(new Set(results.map(({ stdout }) => stdout)).size).toBe(3);
  const sum = 'import decimal, warnings\nwarnings.warn("Only a warning")\nint(decimal.Decimal(1001) + 1)';
  expect([(await run(sum)).value, (await run(sum, { owner: 'rough' })).value]).toEqual(['1002', '1000']);
});

test('recursion through a cache goes as deep as everyday code needs', async () => {
  const code = 'import functools\n@functools.cache\ndef depth(n): return n and 1 + depth(n - 1)\ndepth(500)';
  expect(await run(code)).toMatchObject({ status: 'ok', value: '500' });
});

test('code can wrap its output anew, and ask for the event loop after an earlier run has used one', async () => {
  await run('import asyncio\nawait asyncio.sleep(0)');
  const result = await runScript(`import asyncio, io, sys
sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding='utf-8')
print(asyncio.get_event_loop().run_until_complete(asyncio.sleep(0, 'done')))`);
  expect(result).toMatchObject({ status: 'ok', stdout: 'done\n' });
});

test('half a character does not leave Python', async () => {
  const { error } = await run('raise ValueError(chr(0xD800))');
  const { value } = await run('class Half:\n    def __repr__(self): return chr(0xD800)\nHalf()');
  expect([error?.message, error?.traceback?.at(-1), value]).toEqual(['ValueError: \uFFFD', '\uFFFD', '\uFFFD']);
});

test('exit(0) is a success', async () => {
  expect(await run('exit(0)\nprint("never")')).toMatchObject({ status: 'ok', stdout: '' });
});

test('await works at the top and under asyncio.run, and no task outlives its run', async () => {
  await run('import asyncio\nasync def twice(n):\n    await asyncio.sleep(0.01)\n    return n * 2');
  expect((await run('await asyncio.gather(twice(1), twice(2))')).value).toBe('[2, 4]');
  expect((await run('asyncio.run(twice(3))')).value).toBe('6');
  await run('task = asyncio.create_task(asyncio.sleep(1000))\nawait twice(0)');
  expect((await run('task.cancelled()')).value).toBe('True');
});

test('emit takes the values of an analysis', async () => {
  const { emitted } = await run(`
import array, collections, dataclasses, datetime, decimal
from browser_python import emit
@dataclasses.dataclass
class Point: x: int
class Report:
    def to_dict(self): return {'ok': True}
emit([datetime.date(2024, 2, 29), decimal.Decimal('1.10'), decimal.Decimal('0.12345678901234567891'), {2, 1}])
emit([float('nan'), float('-inf'), 2**64, array.array('i', [1]), (n for n in 'a'), {1: None}])
emit([Point(1), collections.namedtuple('Pair', 'a')(2), Report()])`);
  expect(emitted.map(({ value }) => value)).toEqual([
    ['2024-02-29', 1.1, '0.12345678901234567891', [1, 2]],
    [null, '-inf', '18446744073709551616', [1], ['a'], { 1: null }],
    [{ x: 1 }, { a: 2 }, { ok: true }],
  ]);
});

test('a long value is cut to the output limit', async () => {
  expect(await run('print("a" * 8999)\n"b" * 20000')).toMatchObject({ status: 'ok', value: `'${'b'.repeat(999)}…` });
});

test('an artifact holds the bytes of the call, within its limits, until a reset', async () => {
  await run(`from browser_python import artifact
def make(content, *more):
    with open('/tmp/a.csv', 'wb') as file: file.write(content)
    artifact('/tmp/a.csv', *more)`);
  const { artifacts, error } = await run(`make(b'one'); make(bytes(range(256)), 'Image/PNG', 'b.png'); make(b'')`);
  expect(error?.message).toContain('limit of 2 artifacts');
  expect(artifacts.map(({ id }) => python.readArtifact(id))).toMatchObject([
    { name: 'a.csv', mediaType: 'text/csv', size: 3, bytes: bytesOf('one') },
    { name: 'b.png', mediaType: 'image/png', bytes: Uint8Array.from({ length: 256 }, (_, byte) => byte) },
  ]);
  expect((await run('make(bytes(301))')).error?.message).toContain('limit of 300');
  expect((await run('make(bytes(300)); make(bytes(42))')).error?.message).toContain('room for 41');
  expect((await run('make(b"", "text/csv", "../a")')).error?.message).toContain('without a folder');
  expect(python.environment().artifacts).toHaveLength(3);
  python.reset();
  expect(() => python.readArtifact(artifacts[0].id)).toThrow('No artifact');
});
