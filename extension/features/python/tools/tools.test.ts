import { truncate } from 'node:fs/promises';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { startPythonIndex } from '../../../../e2e/servers/python-index';
import type { PythonRunCardData } from '../../../../shared/python';
import { eventually } from '../../../../shared/testing/waiting';
import { OUTSIDE_ANY_CHAT } from '../../../core/edits/change-record';
import { undoChange } from '../../../core/edits/undo';
import { png } from '../../../testing/images';
import { LIMITS } from '../limits';
import { pythonOperations } from '../operations';
import { realInterpreter } from '../testing/interpreter';
import { pythonRig } from './testing/rig';

const SALES = 'city,total\nOslo,3\nRome,4\n';

const interpreter = realInterpreter();
afterAll(() => interpreter.reset());

const keep = (name: string, bytes: Uint8Array | string, mediaType = 'application/octet-stream') =>
  `open("/tmp/${name}", "wb").write(bytes.fromhex("${Buffer.from(bytes).toString('hex')}"))\n` +
  `__import__("browser_python").artifact("/tmp/${name}", "${mediaType}", "${name}")\n`;

describe('before anything runs', () => {
  test('no worker starts for a look at the environment, a denial, Ask mode or Restricted Mode', async () => {
    const idle = realInterpreter();
    const { call, ask, decide, chat, disk } = await pythonRig(idle, { mode: 'ask' });
    expect((await call('environment')).told).toMatch(/starts with the first run[^]*pandas==\d[^]*30 s/);

    expect(await ask('run_code', { code: 'print(1)' })).toMatchObject({ card: { data: { code: 'print(1)' } } });
    expect((await decide(false)).row.state).toBe('denied');

    await chat.choose({ mode: 'ask' });
    expect((await call('run_code', { code: '1' })).row.summary).toBe('Refused in Ask mode');
    expect((await call('install_packages', { packages: ['a==1'] })).row.summary).toBe('Refused in Ask mode');

    disk.workspace.isTrusted = () => false;
    expect((await call('run_code', { code: '1' })).told).toContain('needs a trusted workspace');
    expect(idle.environment().generation).toBe(0);
  });

  test('a file is staged only within reach and limits, and a likely secret asks even in Auto', async () => {
    const files = { '.outriggerignore': 'hidden.csv', 'hidden.csv': '', 'data/big.bin': '', 'big.py': '', '.env': '' };
    const { call, ask, decide, disk } = await pythonRig(interpreter, { files });
    const { read } = disk.workspace;
    const wasRead: string[] = [];
    disk.workspace.read = (uri) => (wasRead.push(uri), read(uri));
    await truncate(disk.pathOf('data/big.bin'), LIMITS.stagedBytes + 1);
    await truncate(disk.pathOf('big.py'), LIMITS.codeBytes + 1);
    await disk.link('out.csv', '..');
    const refusal = async (path: string) => (await call('run_code', { code: '1', files: [path] })).told;

    expect(await refusal('hidden.csv')).toContain('has hidden hidden.csv');
    expect(await refusal('out.csv')).toContain('outside the workspace');
    expect(await refusal(disk.uriOf('../other.csv'))).toContain('outside the workspace');
    expect(await refusal('data')).toContain('is a folder');
    expect(await refusal('none.csv')).toContain('does not exist');
    expect(await refusal('data/big.bin')).toContain('over the limit of 64 MiB');
    expect((await call('run_file', { path: 'big.py' })).told).toContain('over the limit of 1 MiB');
    expect(wasRead.filter((uri) => uri.includes('big'))).toEqual([]);

    expect((await ask('run_code', { code: '1', files: ['.env'] })).caution).toContain('may hold secrets');
    await decide(false);
  });
});

describe('running', () => {
  test('a CSV is analysed: the card gets output, a table and the picture, and so does the model', async () => {
    const { call, messages, blobText } = await pythonRig(interpreter, { files: { 'data/sales.csv': SALES } });
    const code = [
      'import csv, browser_python',
      'rows = list(csv.DictReader(open("/inputs/data/sales.csv")))',
      'print("rows:", len(rows))',
      'browser_python.emit(rows, name="sales")',
      keep('plot.bin', png(40, 40)),
      keep('fake.png', '<svg onload="alert(1)"/>', 'image/png'),
      keep('wide.png', png(2000, 40), 'image/png'),
      'sum(int(row["total"]) for row in rows)',
    ].join('\n');
    const { row, card, told } = await call('run_code', { code, files: ['data/sales.csv'] });

    expect(row.state).toBe('completed');
    expect(card).toMatchObject({ inputs: ['data/sales.csv'], output: 'rows: 2\n', value: '7' });
    expect(card.tables).toMatchObject([{ name: 'sales', columns: ['city', 'total'], rows: { length: 2 } }]);
    expect(JSON.parse(await blobText(card.emittedBlob))[0].value[1]).toEqual({ city: 'Rome', total: '4' });
    expect(card.artifacts!.map(({ image }) => image?.width)).toEqual([40, undefined, 2000]);
    expect(await blobText(card.artifacts![1].blob)).toContain('<svg');
    expect(told).toMatch(/rows: 2[^]*"city":"Oslo"[^]*Value: 7/);
    expect(told).toContain(card.artifacts![0].id);
    expect(JSON.stringify(messages().at(-1))).toContain(png(40, 40).toString('base64'));
    expect([row.images?.length, told]).toEqual([1, expect.stringContaining('Only the user sees wide.png')]);
  });

  test('variables are the chat’s own, and long code and output go to blobs', async () => {
    const [one, other] = [await pythonRig(interpreter), await pythonRig(interpreter)];
    const code = `mine = 5 # ${'x'.repeat(5000)}\nfor n in range(2000): print("line", n)`;
    const { card } = await one.call('run_code', { code });
    expect(JSON.stringify(card).length).toBeLessThan(6500);
    expect(card.output).toMatch(/^line \d+\n[^]*line 1999\n$/);
    expect(await one.blobText(card.codeBlob)).toBe(code);
    expect(await one.blobText(card.outputBlob)).toMatch(/^line 0\n/);

    expect((await one.call('run_code', { code: 'mine' })).told).toBe('Value: 5');
    const { row, told } = await other.call('run_code', { code: 'mine' });
    expect([row.state, told]).toEqual(['failed', expect.stringContaining('NameError')]);
  });

  test('a script runs as it was approved, unsaved text included, by its folder’s name or its URI', async () => {
    const files = { 'app/main.py': 'print("saved")', 'data/sales.csv': SALES };
    const { ask, decide, disk } = await pythonRig(interpreter, { files, folders: ['app', 'data'], mode: 'ask' });
    const approved = 'print(open("/inputs/data/sales.csv").readline(), end="")\n1 / 0';
    disk.type('app/main.py', approved);
    const waiting = await ask('run_file', { path: disk.uriOf('app/main.py'), files: ['data/sales.csv'] });
    expect(waiting).toMatchObject({ title: 'Run app/main.py', card: { data: { code: approved } } });

    disk.type('app/main.py', 'print("changed")');
    const { card } = await decide(true);
    expect(card.output).toBe('city,total\n');
    expect(card.error).toMatch(/main\.py", line 2[^]*ZeroDivisionError/);
  });

  test('an installation asks even in Auto, and downloads only once allowed', async () => {
    const index = await startPythonIndex();
    onTestFinished(index.close);
    const { ask, decide, call } = await pythonRig(interpreter, { indexUrl: index.indexUrl });
    expect((await call('install_packages', { packages: ['tiny-greeter'] })).told).toContain('==');

    const { card } = await ask('install_packages', { packages: ['tiny-greeter==1.0.0'] });
    expect(card?.data).toEqual({
      packages: [{ name: 'tiny-greeter', version: '1.0.0', from: new URL(index.indexUrl).host }],
    });
    expect(index.requests).toEqual([]);
    expect((await decide(true)).told).toContain('tiny-greeter==1.0.0');
    expect((await call('run_code', { code: 'import tiny_greeter; tiny_greeter.greet("Ada")' })).told).toContain('Ada!');
  });
});

describe('saving', () => {
  const CSV = '\uFEFFa,b\r\n1,é\n';

  async function withArtifacts(files: Record<string, string>) {
    const rig = await pythonRig(interpreter, { files, mode: 'ask' });
    await rig.ask('run_code', { code: keep('out.csv', CSV, 'text/csv') + keep('plot.png', png(4, 4), 'image/png') });
    const { artifacts } = (await rig.decide(true)).card;
    const to = (...paths: string[]) =>
      paths.map((workspacePath, at) => ({ artifactId: artifacts![at].id, workspacePath }));
    return { ...rig, to, has: async (path: string) => Boolean(await rig.disk.workspace.stat(rig.disk.uriOf(path))) };
  }

  test('it overwrites only when asked, writes the exact bytes, and can be undone', async () => {
    const { call, ask, decide, disk, edits, to, has } = await withArtifacts({ 'out.csv': 'old\n', 'plot.png': '\0' });
    expect((await call('save_artifacts', { artifacts: to('new.csv', 'plot.png') })).told).toContain('already exists');
    expect(await has('new.csv')).toBe(false);

    const { card } = await ask('save_artifacts', { artifacts: to('out.csv', 'plot.png'), overwrite: true });
    expect(card?.data).toMatchObject({
      files: [
        { action: 'edit', added: 2, removed: 1, isAdjustable: false },
        { action: 'edit', binarySize: png(4, 4).length },
      ],
    });
    const { row } = await decide(true);
    expect([await disk.bytes('out.csv'), await disk.bytes('plot.png')]).toEqual([Buffer.from(CSV), png(4, 4)]);

    await undoChange(edits, row.changeId!, 0);
    expect([await disk.text('out.csv'), await disk.text('plot.png')]).toEqual(['old\n', '\0']);
  });

  test('a file that changed or appeared during the approval keeps all of them from being saved', async () => {
    const { ask, decide, disk, to, has } = await withArtifacts({});
    await ask('save_artifacts', { artifacts: to('out.csv', 'plot.png'), overwrite: true });
    await disk.put('plot.png', 'mine');
    expect((await decide(true)).told).toContain('plot.png changed after');
    expect([await has('out.csv'), await disk.text('plot.png')]).toEqual([false, 'mine']);
  });

  test('a save outside any chat is journalled too, and points out a protected path', async () => {
    const { edits, to, has } = await withArtifacts({});
    const { saveArtifacts } = pythonOperations({ interpreter, edits, sources: () => expect.unreachable() });
    const cautions: string[] = [];
    const caller = { owner: 'test', caution: (reason: string) => void cautions.push(reason) };
    await expect(saveArtifacts.prepare({ artifacts: to('a', './a') }, caller)).rejects.toThrow('twice');
    await (await saveArtifacts.prepare({ artifacts: to('.vscode/out.csv') }, caller)).run();
    expect([cautions.length, await has('.vscode/out.csv')]).toEqual([1, true]);

    const [record] = await edits.journal.list();
    expect(record).toMatchObject({ ...OUTSIDE_ANY_CHAT, title: 'Save .vscode/out.csv' });
    await undoChange(edits, record.id, 0);
    expect(await has('.vscode')).toBe(false);
  });
});

test('Stop keeps the output so far, and every chat is told that its state is gone', async () => {
  const [stopped, other] = [await pythonRig(interpreter), await pythonRig(interpreter)];
  await other.call('run_code', { code: 'mine = 1' });
  await stopped.start('run_code', { code: 'print("so far")\nwhile True: pass', timeoutSeconds: 600 });
  await eventually(async () =>
    expect(((await stopped.lastCall()).card!.data as PythonRunCardData).output).toBe('so far\n'),
  );
  stopped.chat.stop();
  const { row, card } = await stopped.ended();
  expect([row.state, card.output]).toEqual(['cancelled', 'so far\n']);
  await stopped.say('And now?');
  expect((await stopped.ended()).told).toMatch(/so far[^]*all variables, files, packages and artifacts are gone/);

  const timedOut = await other.call('run_code', { code: 'while "mine" not in dir(): pass', timeoutSeconds: 0.1 });
  expect(timedOut.row.summary).toBe('Timed out');
  expect(timedOut.told).toMatch(/restarted since your last run[^]*The next run starts clean/);
});
