import fc from 'fast-check';
import { expect, it } from 'vitest';
import { change, editsOn } from '../../core/edits/testing/edits';
import { undoChange } from '../../core/edits/undo';
import { diskWorkspace } from '../../core/workspace/testing/disk-workspace';
import { MarkedFiles } from './marked-files';
import { afterEdit, followMarks, withoutMarks } from './marks';

const textOf = (letters: string) => letters.replace(/./g, '$&\n');

async function setUp(original: string) {
  const disk = await diskWorkspace({ f: original });
  const { edits, storage } = editsOn(disk.workspace);
  const open = () => new MarkedFiles(edits, storage, async () => 5);
  const files = open();

  async function edit(text: string, name = 'f') {
    const record = await change(edits, { [name]: text });
    await files.note(record);
    return record;
  }

  /** As a window that has just started shows them. */
  async function look(name = 'f') {
    const uri = disk.uriOf(name);
    const marked = await open().marksOf(uri);
    const text = disk.workspace.buffer(uri)?.text ?? (await disk.text(name));
    return (marked ? followMarks(marked, text) : []).map((mark) => ({
      ...mark,
      keep: () => files.keep(uri, marked!, mark),
      undo: () => files.undo(uri, marked!, mark),
    }));
  }
  return { disk, edits, storage, files, edit, look };
}

it('leads back to the first text after any edits by the agent', () => {
  const text = fc.string({ unit: fc.constantFrom('a\n', 'b\n', 'c\n', '\n', 'd'), maxLength: 12 });
  const property = fc.property(text, fc.array(text, { minLength: 1, maxLength: 4 }), (first, versions) => {
    const last = versions.reduce((marked, next) => afterEdit(marked, marked.text, next), { text: first, marks: [] });
    expect(withoutMarks(last.text, last.marks)).toBe(first);
  });
  fc.assert(property, { seed: 3, numRuns: 300 });
});

it('keeps one change and undoes another, with exact line endings, and the undo is recorded', async () => {
  const { disk, edits, edit, look } = await setUp('a\r\nb\nc\r\nd\ne');
  await edit('A\r\nb\nc\r\ne');
  const [first] = await look();
  await first!.keep();
  const [second, ...none] = await look();
  expect([second, none]).toMatchObject([{ start: 3, end: 3, original: 'd\n' }, []]);
  await second!.undo();
  expect([await disk.text('f'), await look()]).toEqual(['A\r\nb\nc\r\nd\ne', []]);

  await undoChange(edits, (await edits.journal.list()).at(-1)!.id, 5);
  expect(await look()).toMatchObject([{ original: 'd\n' }]);
});

it('follows the user’s typing, drops a change that was typed in, and saves nothing for them', async () => {
  const { disk, edit, look } = await setUp(textOf('abcde'));
  await edit(textOf('aBcDe'));
  const [stale] = await look();
  disk.type('f', textOf('12aXcDe'));
  const marks = await look();
  expect(marks).toMatchObject([{ start: 5, end: 6 }]);
  await expect(stale!.undo()).rejects.toThrow('have changed since');
  await marks[0]!.undo();
  expect([disk.workspace.buffer(disk.uriOf('f'))!.text, await disk.text('f')]).toEqual([
    textOf('12aXcde'),
    textOf('aBcDe'),
  ]);
});

it('never marks what the user wrote between two edits, or what they kept', async () => {
  const { disk, edit, look } = await setUp(textOf('abcdefg'));
  await edit(textOf('AbCdefg'));
  await (await look())[0]!.keep();
  await disk.put('f', textOf('AbCdXfg'));
  await edit(textOf('Ab1dXfG'));
  expect((await look()).map(({ original }) => original)).toEqual(['c\n', 'g\n']);
});

it('removes a file that the agent created when its one change is undone', async () => {
  const { disk, edit, look } = await setUp('');
  await edit('new\n', 'g');
  await (await look('g'))[0]!.undo();
  expect(await disk.workspace.stat(disk.uriOf('g'))).toBeUndefined();
});

it('shows nothing of a change that was reverted, or whose backup was removed', async () => {
  const { edits, edit, look } = await setUp(textOf('abc'));
  await undoChange(edits, (await edit(textOf('ac'))).id, 5);
  expect(await look()).toEqual([]);
  await edits.journal.removeBackups([await edit(textOf('abC'))]);
  expect(await look()).toEqual([]);
});

it('keeps what was kept when it hears of an edit again', async () => {
  const { files, edit, look } = await setUp(textOf('abc'));
  const record = await edit(textOf('AbC'));
  await (await look())[0]!.keep();
  await files.note(record);
  expect(await look()).toMatchObject([{ original: 'c\n' }]);
});

it('never writes over the marks of a newer release', async () => {
  const { storage, edit } = await setUp('a');
  const newer = Buffer.from('{"version":2,"marks":[]}');
  await storage.write('marks.json', newer);
  await expect(edit('b')).rejects.toThrow('A newer Outrigger');
  expect(await storage.read('marks.json')).toEqual(newer);
});
