import { describe, expect, it } from 'vitest';
import { toolsOn } from '../testing/tools';

const path = 'n.ipynb';
const code = (source, more = {}) => ({
  cell_type: 'code',
  execution_count: 1,
  metadata: {},
  outputs: [],
  source,
  ...more,
});
const picture = { output_type: 'display_data', data: { 'image/png': 'A'.repeat(1_000_000) } };

/** With numbers and escapes that parsing and writing again would change. */
function notebook(cells, indent = 1, minor = 4) {
  return JSON.stringify({ cells, metadata: { seed: 'BIG' }, nbformat: 4, nbformat_minor: minor }, undefined, indent)
    .replace('"BIG"', '12345678901234567890.0')
    .replaceAll('é', '\\u00e9');
}

async function opened(text) {
  const tools = await toolsOn({ [path]: text });
  const shown = await tools.call('read_file', { path });
  return { ...tools, shown, edit: (input) => tools.call('edit_notebook', { path, ...input }) };
}

it('is read and searched by cell, without outputs', async () => {
  const cells = [code(['a = "x"\n', 'b = 2'], { outputs: [picture] }), { cell_type: 'markdown', source: '# Title' }];
  const { shown, call } = await opened(notebook(cells));
  expect(shown.split('\n').slice(1)).toEqual([
    '[A notebook of 2 cells. Change it with workspace_edit_notebook.]',
    '1|--- cell 1: code, 1 output not shown ---',
    '2|a = "x"',
    '3|b = 2',
    '4|--- cell 2: markdown ---',
    '5|# Title',
  ]);
  expect(await call('search_text', { query: '"x"' })).toMatch(/^n.ipynb:2: a = "x"\n\[Skipped, outputs/);
});

it('takes an edit across lines, and shows it as cell text that cannot be taken in part', async () => {
  const withSource = (...lines) => notebook([code(['# é\n', ...lines], { outputs: [picture] })]);
  const { prepare, context, disk } = await toolsOn({ [path]: withSource('a = "x"\n', 'b = 2') });
  const input = { path, cell: 1, action: 'replace', oldText: '"x"\nb', newText: '"y"\nc' };
  const prepared = await prepare('edit_notebook', input);
  const [diff] = prepared.card.data.files;
  expect(diff.hunks[0].lines.slice(2)).toEqual(['-a = "x"', '-b = 2', '+a = "y"', '+c = 2']);
  expect(diff.isAdjustable).toBe(false);
  await prepared.run(context);
  expect((await disk.text(path)) === withSource('a = "y"\n', 'c = 2')).toBe(true);
});

describe.each([
  ['one space', (cells) => `${notebook(cells)}\n`],
  ['tabs and CRLF', (cells) => notebook(cells, '\t').replaceAll('\n', '\r\n')],
  ['no layout', (cells) => notebook(cells, 0)],
])('with %s, only the cell changes', (_, write) => {
  const [a, b] = [code(['é']), code(['b'])];
  const added = code(['x\n', 'y'], { execution_count: null });
  it.each([
    ['replace', 2, [a, b], [a, code(['x\n', 'y'])]],
    ['replace', 1, [code([])], [code(['x\n', 'y'])]],
    ['replace', 1, [code('a')], [code('x\ny')]],
    ['insert', 1, [a, b], [added, a, b]],
    ['insert', 2, [a], [a, added]],
    ['insert', 2, [code('a')], [code('a'), { ...added, source: 'x\ny' }]],
    ['insert', 1, [], [added]],
    ['delete', 1, [a, b], [b]],
    ['delete', 2, [a, b], [a]],
    ['delete', 1, [a], []],
  ])('to %s cell %i (%#)', async (action, cell, before, after) => {
    const { edit, disk } = await opened(write(before));
    await edit({ action, cell, newText: 'x\ny' });
    expect(await disk.text(path)).toBe(write(after));
  });
});

it('is created by its first cell, and gives each new cell an id of its own', async () => {
  const { call, disk } = await toolsOn();
  await call('edit_notebook', { path, action: 'insert', cell: 1, newText: '# A', cellType: 'markdown' });
  await call('edit_notebook', { path, action: 'insert', cell: 2, newText: 'b' });
  const { cells } = JSON.parse(await disk.text(path));
  expect(cells[0]).toEqual({ cell_type: 'markdown', id: expect.any(String), metadata: {}, source: ['# A'] });
  expect(new Set(cells.map(({ id }) => id)).size).toBe(2);
});

it.each([
  [{ action: 'replace', cell: 2, newText: '' }, 'has 1 cell'],
  [{ action: 'insert', cell: 3, newText: '' }, 'insert cell 2'],
  [{ action: 'replace', cell: 1 }, 'Give newText'],
  [{ action: 'replace', cell: 1, oldText: 'z', newText: '' }, 'oldText is not in cell 1'],
  [{ action: 'delete', cell: 1, oldText: 'a' }, 'only with replace'],
  [{ action: 'replace', cell: 1, newText: 'b', cellType: 'markdown' }, 'delete the cell'],
  [{ action: 'insert', cell: 1, newText: '', path: 'a.py' }, 'not a notebook'],
])('refuses %j', async (input, message) => {
  await expect((await opened(notebook([code(['a'])]))).edit(input)).rejects.toThrow(message);
});

it('does not trust a cell number after the notebook has changed', async () => {
  const { edit, disk } = await opened(notebook([code(['a'])]));
  await disk.put(path, notebook([code(['the user’s']), code(['a'])]));
  await expect(edit({ action: 'delete', cell: 1 })).rejects.toThrow('Read it');
});

it('is not edited behind an unsaved notebook editor', async () => {
  const { edit, call, disk } = await opened(notebook([code(['a'])]));
  disk.workspace.hasUnsavedChanges = () => true;
  expect(await call('read_file', { path })).toContain('unsaved changes, which are not shown');
  await expect(edit({ action: 'delete', cell: 1 })).rejects.toThrow('save it first');
});

it('never gets invalid JSON from the text tools, which point to the cell tool', async () => {
  const { prepare, context } = await opened(notebook([code(['a = "x"\n', 'b = 2'])]));
  for (const [tool, input] of [
    ['replace_text', { path, oldText: 'b = 2', newText: 'b = "2"' }],
    ['replace_text', { path, oldText: '"x"\nb', newText: '' }],
    ['write_file', { path: 'new.ipynb', content: 'print(1)' }],
    ['apply_edits', { edits: [{ path, oldText: '"cells": [', newText: '' }] }],
  ]) {
    await expect(prepare(tool, input)).rejects.toThrow('workspace_edit_notebook');
  }
  await prepare('write_file', { path, content: notebook([]) });
  expect(context.cautions).toEqual([expect.stringContaining('with its outputs')]);
});

it('is read and mended as text while it is broken', async () => {
  const { shown, edit, call } = await opened('{"cells": [,]}');
  expect(shown).toContain('1|{"cells": [,]}');
  await expect(edit({ action: 'delete', cell: 1 })).rejects.toThrow('not a valid notebook');
  await call('replace_text', { path, oldText: ',', newText: '' });
  expect(await call('read_file', { path })).toContain('A notebook of 0 cells');
});
