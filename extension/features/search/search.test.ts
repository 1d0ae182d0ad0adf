import { rename, rm } from 'node:fs/promises';
import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { estimateTokens } from '../../../shared/tokens';
import { findForUser, reindex } from './requests';
import { indexOn } from './testing/rig';

const needles = (...names: string[]) => Object.fromEntries(names.map((name) => [name, 'needle']));

describe('ranking', () => {
  const files = {
    'src/limiter.ts': `${'// filler\n'.repeat(20)}export function refillTokenBucket() {\n  return 1;\n}\n`,
    'src/app.ts': 'import { refillTokenBucket } from "./limiter";\nrefillTokenBucket();\n',
    'docs/auth.md': 'A token lasts an hour.\n',
    'py/quota.py': 'MAX_RETRY_COUNT = 3 # 用户登录\n',
  };

  it.each([
    ['refillTokenBucket', ['src/limiter.ts', 'src/app.ts', 'docs/auth.md']],
    ['where are buckets refilled', ['src/limiter.ts', 'src/app.ts']],
    ['maxRetries', ['py/quota.py']],
    ['登录', ['py/quota.py']],
    ['auth', ['docs/auth.md']],
    ['?!', []],
  ])('finds %s', async (query, expected) => expect(await (await indexOn(files)).paths(query)).toEqual(expected));

  it('gives the model numbered lines, within a path', async () => {
    const { call } = await indexOn(files);
    expect(await call({ query: 'token bucket', path: 'src/limiter.ts' })).toMatch(
      /^src\/limiter.ts \(score [\d.]+\)\n20\|\/\/ filler\n21\|export function refill.*\n22\|.*\n23\|}\n\[Best of 1 indexed/,
    );
    await expect(call({ query: 'token', path: 'none' })).rejects.toThrow('none does not exist');
  });
});

describe('what the model is told', () => {
  it.each([250, 400, 1000])('fits a cap of %i tokens, and says that it was cut', async (maxResultTokens) => {
    const long = `needle ${'語'.repeat(200)}\n`.repeat(20);
    const { call } = await indexOn({ a: long.slice(0, 3000), b: long.slice(0, 3000), '.env': '' });
    const content = await call({ query: 'needle' }, { maxResultTokens });
    expect(estimateTokens(content)).toBeLessThanOrEqual(maxResultTokens);
    expect(content).toMatch(/^a \(score.*\n1\|needle[^]*Cut to fit/);
  });

  it('counts the files within the path, and owns up to a path that it does not cover', async () => {
    const { call } = await indexOn({ ...needles('a', 'src/b', 'node_modules/c/d', 'logs/e'), '.gitignore': 'logs' });
    expect(await call({ query: 'needle', path: 'src' })).toContain('Best of 1 indexed files in src,');
    for (const path of ['node_modules/c', 'logs/e']) {
      await expect(call({ query: 'needle', path })).rejects.toThrow(`Nothing in ${path} is indexed`);
    }
  });

  it('searches a workspace folder that lies within the path', async () => {
    const { call } = await indexOn(needles('a', 'apps/inner/b'), { folders: ['.', 'apps/inner'] });
    expect(await call({ query: 'needle', path: '0:apps' })).toMatch(/^1:b /);
  });

  it('does not call a query without words absent', async () => {
    await expect((await indexOn({ a: 'a => b' })).call({ query: '=>' })).rejects.toThrow('workspace_search_text');
  });
});

describe('what stays out', () => {
  it('honours ignore files, exclude settings, secrets and links', async () => {
    const { paths, excludes, disk, index } = await indexOn({
      ...needles(
        'kept.ts',
        'kept.js',
        'alone.js',
        'a.log',
        'sub/local',
        'private/a',
        '.env',
        'gen/a.x',
        'gen/b.y',
        'sub/gen/a.x',
      ),
      ...needles('node_modules/a/b.js', 'dist/wanted', 'build/a', 'scripts/build/a', 'tmp/a', '../outside'),
      '.gitignore': '*.log',
      'sub/.ignore': 'local',
      '.outriggerignore': 'private',
      key: '-----BEGIN PRIVATE KEY needle',
      image: 'needle\0',
      large: 'needle '.repeat(2000),
    });
    await disk.link('link', '../outside');
    excludes.push({ '**/*.js': { when: '$(basename).ts' }, 'tmp/**': true }, { 'gen/*.{x,y}': true, '**/dist': false });
    expect((await paths('needle')).toSorted()).toEqual([
      'alone.js',
      'dist/wanted',
      'kept.ts',
      'scripts/build/a',
      'sub/gen/a.x',
    ]);
    expect(index.status).toMatchObject({ gaps: [], skipped: ['1 binary', '1 too large', '2 likely secret'] });
  });

  it.each([
    [{ '{a,b': true }, 'unmatched brace'],
    [{ ['{a,b}'.repeat(12)]: true }, 'over 2000 patterns'],
    [{ a: 'yes' }, 'must be true, false or'],
    [['a'], 'must be objects'],
  ])('indexes nothing under the rule %j, until it is mended', async (setting, problem) => {
    const { call, excludes, index } = await indexOn(needles('a'));
    excludes.push(setting);
    await expect(call({ query: 'needle' })).rejects.toThrow(problem);
    // The dialog searches again on each new state, so its search must not start another build.
    expect((await findForUser(index, undefined, 'needle')).status).toMatchObject({ progress: undefined, files: 0 });
    excludes.pop();
    expect(await call({ query: 'needle' })).toContain('1|needle');
  });

  it('indexes nothing when an ignore file cannot be read', async () => {
    const { call } = await indexOn({ ...needles('a'), 'sub/.gitignore': 'a\0' });
    await expect(call({ query: 'needle' })).rejects.toThrow('sub/.gitignore could not be read');
  });

  it('reads nothing for a chat about one file, or in Restricted Mode', async () => {
    const { index, disk } = await indexOn(needles('a'));
    const scope = { kind: 'file', uri: disk.uriOf('a'), path: 'a' } as const;
    await expect(findForUser(index, scope, 'needle')).rejects.toThrow('limited to a');
    expect(() => reindex(index, scope)).toThrow('limited to a');
    disk.workspace.isTrusted = () => false;
    await expect(findForUser(index, undefined, 'needle')).rejects.toThrow('trusted workspace');
    await index.rebuild();
    expect(index.snapshot).toBeUndefined();
  });
});

describe('staying current', () => {
  it('checks each result against the file, even when no watcher has told of a change', async () => {
    const { paths, disk } = await indexOn({
      ...needles('same', 'changed', 'gone', 'hidden', 'key', 'link', '../outside'),
      typed: '',
    });
    expect(await paths('needle')).toHaveLength(6);
    await disk.put('changed', 'thread');
    await disk.put('key', 'needle -----BEGIN PRIVATE KEY');
    await disk.put('.outriggerignore', 'hidden');
    await Promise.all(['gone', 'link'].map((name) => rm(disk.pathOf(name))));
    await disk.link('link', '../outside');
    disk.type('typed', 'needle');
    expect((await paths('needle')).toSorted()).toEqual(['same', 'typed']);
    expect(await paths('thread')).toEqual(['changed']);
  });

  it('covers each workspace folder once, also one inside another', async () => {
    const { paths, disk, changed } = await indexOn(needles('a', 'inner/b'), { folders: ['.', 'inner'] });
    expect(await paths('needle')).toEqual(['0:a', '1:b']);
    await disk.put('inner/new/c', 'thread');
    changed('inner/new');
    expect(await paths('thread')).toEqual(['1:new/c']);
  });

  it('follows a file that became a folder, or a link', async () => {
    const { paths, disk, changed, index } = await indexOn(needles('a', 'b', '../outside'));
    await paths('needle');
    await Promise.all(['a', 'b'].map((name) => rm(disk.pathOf(name))));
    await disk.put('a/c', 'thread');
    await disk.link('b', '../outside');
    changed('a', 'b');
    expect(await paths('thread')).toEqual(['a/c']);
    expect(index.status).toMatchObject({ files: 1, skipped: [] });
  });

  it('follows a hiding rule into a workspace folder below it', async () => {
    const { paths, disk, changed } = await indexOn(
      { ...needles('inner/a', 'inner/b'), '.outriggerignore': 'inner/a' },
      { folders: ['.', 'inner'] },
    );
    expect(await paths('needle')).toEqual(['1:b']);
    await disk.put('.outriggerignore', 'inner/b');
    changed('.outriggerignore');
    expect(await paths('needle')).toEqual(['1:a']);
  });

  it('takes a branch switch as a build: shown, told of, and open to Cancel', async () => {
    const { paths, disk, changed, index } = await indexOn(needles('a'));
    await paths('needle');
    const names = Array.from({ length: 600 }, (_, number) => `branch/${number}`);
    await Promise.all(names.map((name) => disk.put(name, 'thread')));
    const { read } = disk.workspace;
    let during;
    vi.spyOn(disk.workspace, 'read').mockImplementationOnce((uri) => {
      during = index.status;
      index.cancel();
      return read(uri);
    });
    changed(...names);
    await index.settle();
    expect(during).toMatchObject({ progress: { done: 0 }, gaps: [expect.stringContaining('changed')] });
    expect(index.status).toMatchObject({ files: 1, progress: undefined, gaps: [expect.stringContaining('changed')] });
    await index.rebuild();
    expect(index.status).toMatchObject({ files: 601, gaps: [] });
  });

  it('shares unchanged files with the index that it replaces', async () => {
    const { paths, disk, index } = await indexOn(needles('a', 'b'));
    await paths('needle');
    const before = index.snapshot.files.get('a').indexed;
    await disk.put('b', 'thread');
    await index.rebuild();
    expect(index.snapshot.files.get('a').indexed).toBe(before);
    expect(await paths('thread')).toEqual(['b']);
  });

  it('starts over when a change does not fit what it knows', async () => {
    const { paths, disk, changed } = await indexOn(needles('a', 'sub/b'));
    await paths('needle');
    await disk.put('.gitignore', 'sub');
    changed('sub/new');
    expect(await paths('needle')).toEqual(['a']);
  });

  it('lists no folder for a saved file or an ignored one', async () => {
    const { paths, disk, changed } = await indexOn(needles('a', 'node_modules/b', '.git/index'));
    await paths('needle');
    const list = vi.spyOn(disk.workspace, 'list');
    await disk.put('a', 'thread');
    changed('a', 'node_modules/new/c', '.git/index');
    expect(await paths('thread')).toEqual(['a']);
    expect(list).not.toHaveBeenCalled();
  });

  it('equals a new build after any changes', async () => {
    const folder = fc.constantFrom('', 'a/', 'a/b/', 'c/');
    const step = fc.oneof(
      fc.record({ put: fc.tuple(folder, fc.constantFrom('x', 'y.log')), text: fc.constantFrom('one', 'two', '\0') }),
      fc.record({
        put: fc.tuple(folder, fc.constantFrom('.gitignore', '.outriggerignore')),
        text: fc.constantFrom('*.log', 'b', '*', ''),
      }),
      fc.record({ remove: fc.constantFrom('a', 'a/b', 'x', 'a/x', '.gitignore', 'a/.outriggerignore') }),
      fc.record({ move: fc.constantFrom(['a', 'c'], ['c', 'a'], ['c', 'a/b']) }),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(fc.array(step, { maxLength: 3 }), { minLength: 4, maxLength: 6 }), async (bursts) => {
        const { disk, index, changed } = await indexOn(needles('x', 'a/x', 'a/b/y.log'));
        const contents = () => [
          index.status.problem,
          index.status.bytes,
          ...[...index.snapshot.files].map(([path, file]) => `${path} ${file.indexed?.version}`).toSorted(),
        ];
        await index.rebuild();
        for (const burst of bursts) {
          for (const { put, text, remove, move } of burst) {
            if (put) await disk.put(put.join(''), text);
            if (remove) await rm(disk.pathOf(remove), { recursive: true, force: true });
            if (move) await rename(disk.pathOf(move[0]), disk.pathOf(move[1])).catch(() => {});
            changed(...(move ?? [remove ?? put.join('')]));
          }
          await index.settle();
        }
        const updated = contents();
        await index.rebuild();
        expect(updated).toEqual(contents());
      }),
      { seed: 6, numRuns: 60 },
    );
  });
});

describe('partial coverage', () => {
  it.each([
    [{ maxFiles: 2 }, 'It stopped at 2 files (outrigger.index.maxFiles).'],
    [{ maxTotalBytes: 12 }, 'It stopped at 12 bytes (outrigger.index.maxTotalBytes).'],
  ])('says that it reached %j', async (limit, gap) => {
    const { call, limits } = await indexOn(needles('a', 'b', 'c'));
    Object.assign(limits, limit);
    expect(await call({ query: 'needle' })).toContain(
      `Best of 2 indexed files, not every match. The index is partial. ${gap}`,
    );
  });

  it('says that a first build was cancelled, and keeps the old index when a later one is', async () => {
    const { index, disk, call, paths } = await indexOn(needles(...'abcdefghijklmnopqrst'));
    const { read } = disk.workspace;
    const cancelOnRead = () =>
      vi.spyOn(disk.workspace, 'read').mockImplementationOnce((uri) => read(uri).finally(() => index.cancel()));
    cancelOnRead();
    expect(await call({ query: 'needle' })).toContain('Indexing was cancelled.');
    expect(index.status.files).toBeLessThan(20);
    await index.rebuild();
    cancelOnRead();
    await index.rebuild();
    expect(index.status).toMatchObject({ files: 20, gaps: [], progress: undefined });
    expect(await paths('needle')).toHaveLength(20);
  });
});
