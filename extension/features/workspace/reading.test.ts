import { describe, expect, it } from 'vitest';
import { toolsOn } from './testing/tools';

const emptyFiles = (names: string[]) => Object.fromEntries(names.map((name) => [name, '']));
const results = (content: string) => content.split('\n').filter((line) => !line.startsWith('['));

describe('read_file', () => {
  it('pages through every line, within the result bound', async () => {
    const lines = Array.from({ length: 1500 }, (_, index) => `\t${index} ${'x'.repeat(100)}`);
    const { call } = await toolsOn({ f: lines.join('\r\n') });
    const read = [];
    for (let startLine = 1; startLine;) {
      const page = await call('read_file', { path: 'f', startLine });
      expect(page.length).toBeLessThan(60_000);
      read.push(...results(page).slice(1));
      startLine = Number(/Continue with startLine (\d+)/.exec(page)?.[1]);
    }
    expect(read).toEqual(lines.map((line, index) => `${index + 1}|${line}`));
  });

  it('states a cut line, an empty file and unsaved text', async () => {
    const { call, disk } = await toolsOn({ long: 'x'.repeat(2500), empty: '', f: 'saved' });
    disk.type('f', 'typed');
    expect(await call('read_file', { path: 'long' })).toContain('[line cut: 500 more characters]');
    expect(await call('read_file', { path: 'empty' })).toMatch(/^empty \(0 lines, version \w+\)$/);
    expect(await call('read_file', { path: 'f' })).toMatch(/unsaved\)\n1\|typed$/);
  });

  it.each([
    [{ path: 'none' }, 'none does not exist'],
    [{ path: 'dir/f/below' }, 'does not exist'],
    [{ path: 'dir' }, 'dir is a folder'],
    [{ path: 'a\uD83D' }, '"a\\ud83d" holds half of a character'],
    [{ path: 'image' }, 'image is a binary file'],
    [{ path: 'dir/f', startLine: 2 }, 'has only 1 line'],
  ])('explains why %j cannot be read', async (input, message) => {
    const { call } = await toolsOn({ 'dir/f': 'a\n', image: new Uint8Array([137, 0, 0]) });
    await expect(call('read_file', input)).rejects.toThrow(message);
  });
});

describe('list_files', () => {
  it('spells a name that looks like the start of a path so that it can be read', async () => {
    const { call } = await toolsOn({ '~': 'home', 'c:/in': 'drive', '0:a': 'number', a: 'other', '~b': 'plain' });
    expect((await call('list_files')).split('\n')).toEqual(['./0:a', './c:/', './c:/in', './~', 'a', '~b']);
    expect(await call('search_text', { query: 'number' })).toContain('./0:a');
    expect(await call('read_file', { path: './0:a' })).toMatch(/^\.\/0:a .*\n1\|number$/);
  });

  it('honours every ignore file, the nearest first', async () => {
    const { call } = await toolsOn({
      ...emptyFiles(['a.log', 'A.LOG', 'local', 'top', 'kept.tmp', 'other.tmp', 'build/x', '.git/HEAD']),
      ...emptyFiles(['[p]/top', '[p]/b.log', '[p]/keep.log', '[p]/build/x', '[p]/build/c.log']),
      '.git/info/exclude': 'local',
      '.gitignore': '\uFEFF*.log\r\nbuild/\r\n/top\r\n*.tmp\r\n.gitignore\r\n',
      '.ignore': '!kept.tmp\n.ignore\n!.git',
      '[p]/.gitignore': '!keep.log\n!build/',
    });
    const nested = ['[p]/', '[p]/build/', '[p]/build/x', '[p]/keep.log', '[p]/top'];
    const listing = await call('list_files');
    expect(listing.split('\n').slice(0, -1)).toEqual(['A.LOG', ...nested, 'kept.tmp']);
    expect(listing).toContain('[Skipped, ignored: ');
    expect(await call('list_files', { path: '[p]/build' })).toBe('[p]/build/x\n[Skipped, ignored: [p]/build/c.log]');
    for (const path of ['build', '.git/info']) await expect(call('list_files', { path })).rejects.toThrow('is ignored');
  });

  it.each([
    [{ glob: '*.ts' }, ['a.ts', 'src/b.ts', 'src/deep/[id].ts']],
    [{ glob: 'src/**/*.{ts,js}' }, ['src/b.ts', 'src/c.js', 'src/deep/[id].ts']],
    [{ glob: 'deep/[id].ts', path: 'src' }, ['src/deep/[id].ts']],
    [{ glob: '[!a].?s' }, ['src/b.ts', 'src/c.js']],
    [{ depth: 1, path: '.' }, ['a.ts', 'src/']],
    [{ depth: 0 }, ['a.ts', 'src/']],
    [{ depth: 0, glob: '*.js' }, ['src/c.js']],
  ])('lists %j', async (input, expected) => {
    const { call } = await toolsOn(emptyFiles(['a.ts', 'src/b.ts', 'src/c.js', 'src/deep/[id].ts']));
    expect(results(await call('list_files', input))).toEqual(expected);
  });

  it('keeps the top levels when it must stop, and says so', async () => {
    const { call } = await toolsOn(emptyFiles([...Array.from({ length: 510 }, (_, index) => `a/${index}`), 'z']));
    expect(await call('list_files')).toMatch(/\nz\n\[Truncated: stopped after 500 entries, at depth 2/);
  });

  it('covers every folder, and tells the model how to spell them', async () => {
    const { call, feature, disk } = await toolsOn(emptyFiles(['api/a', 'web/b']), { folders: ['api', 'web'] });
    const [describeFolders] = feature.contextSources;
    expect(await call('list_files')).toBe('0:a\n1:b');
    expect(await describeFolders()).toEqual([
      { key: expect.any(String), explains: 'workspace/', text: expect.stringContaining('0: "api", 1: "web"') },
    ]);
    disk.workspace.folders = () => [];
    expect(await describeFolders()).toEqual([]);
  });
});

describe('search_text', () => {
  it('takes plain text or a regular expression', async () => {
    const { call } = await toolsOn({ f: 'a.c(\r\nabc\r\nABC\r\n' });
    expect(await call('search_text', { query: 'A.c(' })).toBe('f:1: a.c(');
    expect(await call('search_text', { query: '^a\\wc$', regex: true })).toBe('f:2: abc\nf:3: ABC');
    expect(await call('search_text', { query: 'B|Z', regex: true, caseSensitive: true, path: 'f' })).toBe('f:3: ABC');
    expect(await call('search_text', { query: 'B|Z' })).toContain('regex is not set');
    await expect(call('search_text', { query: 'a(?=b)', regex: true })).rejects.toThrow('Invalid regular expression');
  });

  it('searches unsaved and UTF-16 text, and names all that it skips', async () => {
    const { call, disk } = await toolsOn({
      '../outside/secret': 'needle',
      '.gitignore': 'hidden',
      hidden: 'needle',
      image: 'needle\0',
      huge: 'needle'.repeat(1_500_000),
      typed: '',
      wide: Buffer.from('\uFEFFneedle', 'utf16le'),
    });
    await disk.link('out', '../outside');
    disk.type('typed', 'a needle');
    expect((await call('search_text', { query: 'needle' })).split('\n').toSorted()).toEqual([
      '[Skipped, binary: image]',
      '[Skipped, ignored: hidden]',
      '[Skipped, links: out]',
      '[Skipped, too large: huge]',
      'typed:1: a needle',
      'wide:1: needle',
    ]);
  });

  it('bounds matches and long lines, and says so', async () => {
    const { call } = await toolsOn({ many: 'hit\n'.repeat(101), long: `${'x'.repeat(20_000)}needle` });
    expect(await call('search_text', { query: 'hit' })).toMatch(/many:100: hit\n\[Truncated/);
    expect(await call('search_text', { query: 'needle' })).toMatch(/^long:1: …x{60}needle$/);
    expect(await call('search_text', { query: 'needle', regex: true })).toContain('characters of long lines: long]');
  });

  it('answers patterns that would backtrack for hours', async () => {
    const { call } = await toolsOn({ ['a'.repeat(200)]: `${'a'.repeat(5000)}!` });
    expect(await call('search_text', { query: '^(a+)+$', regex: true })).toBe('No matches.');
    expect(await call('list_files', { glob: `${'*a'.repeat(30)}b` })).toBe('No files.');
  });

  it('ends when it is stopped', async () => {
    const { prepare, context, disk } = await toolsOn({ a: 'x', 'dir/b': 'x' });
    const prepared = await prepare('search_text', { query: 'y' });
    const { read } = disk.workspace;
    disk.workspace.read = (uri) => read(uri).finally(context.stop);
    await expect(prepared.run(context)).rejects.toThrow('aborted');
  });
});

it('gives a count of lines as the model may send it back', async () => {
  const { call } = await toolsOn({ a: 'x\n'.repeat(1200) });
  await expect(call('read_file', { path: 'a', startLine: 1300 })).rejects.toThrow('a has only 1200 lines.');
  expect(await call('read_file', { path: 'a', maxLines: 1200 })).toMatch(/^a \(1200 lines,/);
});
