import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { toolsOn } from '../workspace/testing/tools';
import { languageFeature } from '.';
import { addedProblems } from './problem-list';

const error = (line, message, more = {}) => ({ line, message, severity: 'error', ...more });
const lint = (text) =>
  text.split('\n').flatMap((line, index) => (line.startsWith('bad') ? error(index + 1, line) : []));
const KEY = '-----BEGIN PRIVATE KEY-----';
const GUARDED = { '.outriggerignore': 'hidden.x', 'hidden.x': 'x', '.env': 'x', 'key.x': KEY, '../out.x': 'x' };

/** A service that finds fault with lines that start with "bad". It reports on open .x files, and answers for .ts files. */
async function withServices(files) {
  const tools = await toolsOn(files);
  const { disk, edits, context } = tools;
  const { workspace } = disk;
  const reported = new Map();
  const times = new Map();
  function report(uri, problems) {
    reported.set(uri, problems);
    times.set(uri, performance.now());
  }
  const nameOf = (uri) => uri.slice(disk.uriOf('.').length + 1);
  async function load(uri) {
    const text = await disk.text(nameOf(uri));
    disk.open(nameOf(uri), text);
    if (uri.endsWith('.x')) setTimeout(() => report(uri, lint(text)), 5);
  }
  const { write } = workspace;
  workspace.write = (uri, bytes) => write(uri, bytes).then(() => workspace.buffer(uri) && load(uri));
  const services = {
    reported: () => new Map(reported),
    reportedAt: (uri) => times.get(uri),
    load: async (uri) => workspace.buffer(uri) ?? load(uri),
    canCheck: async (uri) => uri.endsWith('.ts'),
    check: async (uri) => lint(workspace.buffer(uri).text),
    find: vi.fn(async () => []),
  };
  const feature = languageFeature(edits, services);
  async function ask(name, input = {}) {
    const tool = feature.tools.find((candidate) => candidate.name === `workspace/${name}`);
    return (await (await tool.prepare(tool.schema.parse(input), context)).run(context)).content;
  }
  const edit = async (path, oldText, newText) =>
    (await tools.call('replace_text', { path, oldText, newText })).split('\n').slice(1);
  return { ...tools, services, ask, edit, report: (name, problems) => report(disk.uriOf(name), problems) };
}

/** Time passes only when the test says so, or fast where `runs` is set. */
function fakeClock(runs = false) {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  const ticking = setInterval(() => vi.advanceTimersByTime(runs ? 100 : 0), 2);
  onTestFinished(() => {
    clearInterval(ticking);
    vi.useRealTimers();
  });
}

describe('an edit’s result', () => {
  it.each(['a.x', 'a.ts'])('lists the problems that it caused in %s, and not those that it moved', async (path) => {
    const { ask, edit } = await withServices({ [path]: 'start\nbad old' });
    expect(await ask('diagnostics', { path })).toBe(`${path}:2: error: bad old`);
    expect(await edit(path, 'start', 'start\nbad new')).toEqual(['New problems:', `${path}:2: error: bad new`]);
    expect(await edit(path, 'bad new', 'good\n')).toEqual(['No new problems were reported.']);
  });

  it('covers a closed file and a new one where the service can be asked', async () => {
    const { call, edit } = await withServices({ 'a.ts': 'bad old\nb' });
    expect(await edit('a.ts', '\nb', '\nbad new')).toEqual(['New problems:', 'a.ts:2: error: bad new']);
    expect(await call('write_file', { path: 'b.ts', content: 'bad' })).toContain('b.ts:1: error: bad');
  });

  it('does not wait when no service will report, and says that none checked', async () => {
    const { edit } = await withServices({ 'a.x': 'a' });
    fakeClock();
    expect(await edit('a.x', 'a', 'bad')).toEqual(['Unchecked, as no language service reported: a.x.']);
  });

  it('stops waiting for a service that stays silent or never answers', async () => {
    const { edit, report, services, disk } = await withServices({ 'a.py': 'a', 'b.py': '', 'c.ts': 'c' });
    fakeClock(true);
    report('b.py', [error(1, 'old')]);
    services.check = () => new Promise(() => {});
    expect(await edit('a.py', 'a', 'b')).toEqual(['Unchecked, as no language service reported: a.py.']);
    expect(await edit('c.ts', 'c', 'bad')).toEqual(['Unchecked, as no language service reported: c.ts.']);
    expect(await disk.text('c.ts')).toBe('bad');
  });

  it.each([
    [undefined, ['New problems:', 'other.x:1: error: broken']],
    ['a.ts', ['No new problems were reported.']],
  ])('covers the other files that a chat limited to %s may see', async (only, expected) => {
    const { edit, report, disk, context } = await withServices({ 'a.ts': 'a', 'other.x': '', ...GUARDED });
    context.scope = only && { kind: 'file', uri: disk.uriOf(only), path: only };
    disk.workspace.watch('a.ts', () => {
      for (const name of ['other.x', ...Object.keys(GUARDED).slice(1)]) report(name, [error(1, 'broken')]);
    });
    expect(await edit('a.ts', 'a', 'b')).toEqual(expected);
  });

  it('counts a second problem with the same message as new', () => {
    const before = [error(5, 'same'), error(7, 'clashes with line 5')];
    const after = [error(2, 'same'), error(5, 'same'), error(8, 'clashes with line 6')];
    expect(addedProblems(before, after)).toEqual([error(2, 'same')]);
  });
});

describe('diagnostics', () => {
  it('lists errors first, only from files that the agent may see', async () => {
    const { ask, report } = await withServices({ 'a.x': '', 'b.x': '', ...GUARDED });
    report('a.x', [error(1, 'mild', { severity: 'warning' })]);
    for (const name of ['b.x', ...Object.keys(GUARDED).slice(1)]) report(name, [error(2, 'two\nlines')]);
    expect(await ask('diagnostics')).toMatch(/^b.x:2: error: two lines\na.x:1: warning: mild\n\[Many[^\n]*$/);
    await expect(ask('diagnostics', { path: 'hidden.x' })).rejects.toThrow('has hidden');
    await expect(ask('diagnostics', { path: 'key.x' })).rejects.toThrow('may hold secrets');
  });

  it('says when it stops, and tells a sound file from one that nothing checked', async () => {
    const { ask } = await withServices({ 'many.ts': 'bad\n'.repeat(101), 'sound.ts': '', 'a.txt': '' });
    expect(await ask('diagnostics', { path: 'many.ts' })).toMatch(/:100: error: bad\n\[Truncated/);
    expect(await ask('diagnostics', { path: 'sound.ts' })).toBe('No problems are reported in sound.ts.');
    fakeClock(true);
    expect(await ask('diagnostics', { path: 'a.txt' })).toContain('No language service has checked a.txt');
  });
});

describe('definition and references', () => {
  it.each([
    ['id', 15],
    ['user.id', 15],
    ['valid()', 0],
  ])('find the column of %s', async (symbol, offset) => {
    const { ask, services, disk } = await withServices({ a: '\r\nvalid(); \tuser.id' });
    expect(await ask('definition', { path: 'a', line: 2, symbol })).toContain('Nothing was found');
    expect(services.find).toHaveBeenCalledWith('definition', { uri: disk.uriOf('a'), line: 2 }, offset);
  });

  it('say where a symbol is when it is not on the line', async () => {
    const { ask } = await withServices({ a: 'x\n\n\n\nx', 'key.x': KEY });
    await expect(ask('references', { path: 'a', line: 4, symbol: 'x' })).rejects.toThrow('nearest line with it is 5');
    await expect(ask('references', { path: 'a', line: 9, symbol: 'y' })).rejects.toThrow('nowhere');
    await expect(ask('references', { path: 'key.x', line: 1, symbol: 'KEY' })).rejects.toThrow('may hold secrets');
  });

  it('show the lines that the agent may see, and state what is left out', async () => {
    const { ask, services, disk } = await withServices({ a: '  use(x)\n'.repeat(101), ...GUARDED });
    services.find.mockResolvedValue([
      ...Object.keys(GUARDED)
        .slice(1)
        .map((name) => ({ uri: disk.uriOf(name), line: 1 })),
      ...Array.from({ length: 101 }, (_, index) => ({ uri: disk.uriOf('a'), line: 101 - index })),
    ]);
    const lines = (await ask('references', { path: 'a', line: 1, symbol: 'x' })).split('\n');
    expect([lines[0], ...lines.slice(100)]).toEqual([
      'a:1: use(x)',
      expect.stringContaining('[Left out: 4 in files'),
      expect.stringContaining('[Truncated'),
    ]);
  });
});
