import { describe, expect, it, vi } from 'vitest';
import { undoChange } from '../../core/edits/undo';
import { toolsOn } from './testing/tools';

const replace = (path, oldText, newText) => ({ path, oldText, newText });

describe('apply_edits', () => {
  it('replaces, overwrites and creates as one change', async () => {
    const { prepare, call, context, disk, edits } = await toolsOn({ a: '1\r\n2\r\n', b: 'old' });
    await call('read_file', { path: 'b' });
    const prepared = await prepare('apply_edits', {
      edits: [
        replace('a', '1', 'one'),
        { path: 'b', content: 'new' },
        { path: 'dir/c', content: 'x', oldText: '', newText: '' },
        { ...replace('./a', 'one\n2', 'one\ntwo'), content: '' },
        replace('dir/c', 'x', 'y'),
      ],
    });
    expect(prepared.title).toBe('Change 3 files');
    const { changeId } = await prepared.run(context);
    expect(await Promise.all(['a', 'b', 'dir/c'].map(disk.text))).toEqual(['one\r\ntwo\r\n', 'new', 'y']);
    await undoChange(edits, changeId, 2);
    expect([await disk.text('a'), await disk.text('b'), await call('list_files')]).toEqual([
      '1\r\n2\r\n',
      'old',
      'a\nb',
    ]);
  });

  it.each([
    [replace('b', 'absent', ''), 'oldText is not in b'],
    [replace('none', 'b', ''), 'none does not exist'],
    [{ ...replace('b', 'b', ''), expectedVersion: '0' }, 'b is not at version 0'],
    [{ path: 'b', content: '' }, 'b already exists'],
    [{ path: 'b', newText: 'x' }, 'Give either'],
    [{ path: 'b', oldText: 'b' }, 'Give either'],
    [{ ...replace('b', 'b', 'c'), content: 'd' }, 'Give either'],
    [{ path: 'a', content: 'x' }, 'Its content would discard an earlier edit'],
    [{ path: 'hidden', content: '' }, 'The user has hidden'],
    [{ path: 'c d', content: '' }, 'c d only looks like the existing "c\\u00a0d"'],
  ])('names the entry %j, and changes nothing', async (entry, cause) => {
    const { call, disk } = await toolsOn({ a: 'a', b: 'b', 'c\u00A0d': '', '.outriggerignore': 'hidden' });
    await expect(call('apply_edits', { edits: [replace('a', 'a', 'A'), entry] })).rejects.toThrow(
      `Edit 2 of 2 (${entry.path}) failed, so none was applied. ${cause}`,
    );
    expect([await disk.text('a'), await disk.text('b')]).toEqual(['a', 'b']);
  });

  it('changes no file when one of them changed during approval', async () => {
    const { prepare, context, disk } = await toolsOn({ a: 'a', b: 'b' });
    const prepared = await prepare('apply_edits', { edits: [replace('a', 'a', 'A'), replace('b', 'b', 'B')] });
    disk.type('b', 'b typed');
    await expect(prepared.run(context)).rejects.toThrow('b changed after');
    expect([await disk.text('a'), await disk.text('b')]).toEqual(['a', 'b']);
  });
});

describe('a placeholder', () => {
  const lines = (count) => Array.from({ length: count }, (_, index) => `line ${index}\n`).join('');
  async function cautionsFor(before, content) {
    const { call, prepare, context } = await toolsOn({ f: before });
    await call('read_file', { path: 'f' });
    await prepare('write_file', { path: 'f', content });
    return context.cautions;
  }

  it.each([
    '// ... existing code ...',
    '  # rest of the file is unchanged',
    '/* other methods omitted for brevity */',
    '<!-- … -->',
    '{/* everything else stays the same */}',
    '[Remaining content]',
    '...',
  ])('such as %j for many lines makes the call ask', async (comment) => {
    expect(await cautionsFor(lines(200), `${lines(5)}${comment}\n`)).toEqual([expect.stringContaining('loses 195')]);
  });

  it.each([
    ['a plain cut', lines(200), lines(5)],
    ['a comment beside few removed lines', lines(8), `${lines(5)}// unchanged\n`],
    ['a comment that was there', `${lines(200)}// unchanged\n`, '// unchanged\n'],
    ['code', lines(200), 'const unchanged = [\n  ...rest,\n  ...options\n];\n'],
  ])('is not seen in %s', async (_, before, content) => {
    expect(await cautionsFor(before, content)).toEqual([]);
  });
});

it('reads a file no more often for many entries than for one', async () => {
  const lines = Array.from({ length: 50 }, (_, at) => `line ${at};`);
  const { disk, prepare } = await toolsOn({ a: lines.join('\n') });
  const read = vi.spyOn(disk.workspace, 'read');
  async function readsFor(count: number) {
    read.mockClear();
    await prepare('apply_edits', {
      edits: lines.slice(0, count).map((oldText) => ({ path: 'a', oldText, newText: '' })),
    });
    return read.mock.calls.length;
  }
  expect(await readsFor(50)).toBe(await readsFor(1));
});
