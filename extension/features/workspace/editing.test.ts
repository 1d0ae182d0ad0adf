import { rename, rm } from 'node:fs/promises';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { readProposal } from '../../core/edits/proposal';
import { undoChange } from '../../core/edits/undo';
import { toolsOn } from './testing/tools';

const hex = (digits: string) => Buffer.from(digits, 'hex');
const replacing = (oldText: string, newText: string, more = {}) => ({ path: 'f', oldText, newText, ...more });

describe('line endings', () => {
  it.each([
    ['a\r\nb\r\nc\nd\re', 'a\nb', 'a\nB', 'a\r\nB\r\nc\nd\re'],
    ['a\r\nb\r\nc\nd\re', 'a\nb\nc\nd\ne', 'a\nB\nC\nd\nE', 'a\r\nB\r\nC\nd\rE'],
    ['a\r\nb\nc\r\n', 'a\nb\nc', 'new\na\nb\nc', 'new\r\na\r\nb\nc\r\n'],
    ['a\r\nb', 'b', 'b\nc', 'a\r\nb\r\nc'],
    ['a\r\nb\r\n', '\nb', '', 'a\r\n'],
    ['a\nb\n', 'a\r\nb', '$&\r\n$1', '$&\n$1\n'],
  ])('in %j, replacing %j with %j gives %j', async (before, oldText, newText, after) => {
    const { call, disk } = await toolsOn({ f: before });
    await call('replace_text', replacing(oldText, newText));
    expect(await disk.text('f')).toBe(after);
  });

  it('keeps them, and the byte order mark, when a whole file is written', async () => {
    const { call, disk } = await toolsOn({ f: '\uFEFFa\r\nb\nc\r\n' });
    await call('read_file', { path: 'f' });
    await call('write_file', { path: 'f', content: 'a\nb\nC\nd\n' });
    expect(await disk.text('f')).toBe('\uFEFFa\r\nb\nC\r\nd\r\n');
  });
});

describe('encodings', () => {
  it.each([
    ['efbbbf61', 'efbbbf62'],
    ['fffe6100', 'fffe6200'],
    ['feff0061', 'feff0062'],
  ])('keeps the byte order mark of %s and hides it from the model', async (before, after) => {
    const { call, disk } = await toolsOn({ f: hex(before) }, { encoding: 'windows1252' });
    expect(await call('read_file', { path: 'f' })).toMatch(/\n1\|a$/);
    await call('replace_text', replacing('a', 'b'));
    expect(await disk.bytes('f')).toEqual(hex(after));
  });

  it.each([
    ['windows1252', 'e9'],
    ['shiftjis', '82a0'],
    ['gbk', 'd6d0'],
  ])('changes one byte of a %s file, and refuses what it cannot hold', async (encoding, character) => {
    const content = (digit) => Buffer.concat([Buffer.from(`x=${digit} #`), hex(character)]);
    const { call, prepare, disk } = await toolsOn({ f: content(1) }, { encoding });
    await call('replace_text', replacing('1', '2'));
    await expect(prepare('replace_text', replacing('2', '😀'))).rejects.toThrow('cannot hold the new text');
    expect(await disk.bytes('f')).toEqual(content(2));
  });

  it('reads, but will not edit, bytes that are invalid in the configured encoding', async () => {
    const { call, prepare, disk } = await toolsOn({ f: hex('783d312023e9') });
    expect(await call('read_file', { path: 'f' })).toContain('x=1');
    await expect(prepare('replace_text', replacing('1', '2'))).rejects.toThrow('files.encoding');
    disk.type('f', 'x=1 #\uFFFD typed');
    await expect(prepare('replace_text', replacing('1', '2'))).rejects.toThrow('files.encoding');
  });

  it('gives the configured byte order mark to new files only', async () => {
    const { call, disk } = await toolsOn({ f: 'é1' }, { encoding: 'utf8bom' });
    await call('replace_text', replacing('1', '2'));
    await call('write_file', { path: 'new', content: 'é' });
    expect([await disk.text('f'), await disk.text('new')]).toEqual(['é2', '\uFEFFé']);
  });

  it('refuses half a character', async () => {
    const { prepare } = await toolsOn({ f: 'a' });
    await expect(prepare('replace_text', replacing('a', '\uD83D'))).rejects.toThrow('cannot hold');
  });
});

it('leaves every other byte alone, in any encoding, with the file closed or open', async () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'é', ' ', '\t', '$&', '\n', '\r\n', '\r'), maxLength: 20 });
  const encoding = fc.constantFrom('utf8', 'utf16le', 'utf16be', 'windows1252', 'gbk');
  const property = fc.asyncProperty(
    text,
    text,
    text,
    encoding,
    fc.boolean(),
    async (start, middle, end, name, isOpen) => {
      const encode = (body: string) => iconv.encode(body, name, { addBOM: name.startsWith('utf') });
      const original = `${start}<${middle}OLD>${end}`;
      const { call, disk } = await toolsOn({ f: encode(original) }, { encoding: name });
      disk.saveAction = (body) => body.replace(/[ \t]+$/gm, '');
      if (isOpen) disk.open('f', original);
      const asModelsWrite = middle.replace(/\r\n?/g, '\n');
      await call('replace_text', replacing(`<${asModelsWrite}OLD>`, `<${asModelsWrite}NEW!>`));
      expect(await disk.bytes('f')).toEqual(encode(`${start}<${middle}NEW!>${end}`));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

describe('replace_text', () => {
  it('needs one match unless told to replace all', async () => {
    const { call, disk } = await toolsOn({ f: 'x aaa x' });
    await expect(call('replace_text', replacing('x', 'y'))).rejects.toThrow('occurs 2 times');
    await expect(call('replace_text', replacing('aa', 'b'))).rejects.toThrow('occurs 2 times');
    await call('replace_text', replacing('x', 'xx', { replaceAll: true }));
    await call('replace_text', replacing('aa', 'b', { replaceAll: true }));
    expect(await disk.text('f')).toBe('xx ba xx');
  });

  it('says how to recover from each mistake', async () => {
    const { call, disk } = await toolsOn({ f: 'zero\n\tone\n\ttwo\n' });
    await expect(call('replace_text', replacing('\tone\n\ttoo', ''))).rejects.toThrow('2|\tone\n3|\ttwo');
    await expect(call('replace_text', replacing('three', ''))).rejects.toThrow('Read the file');
    await expect(call('replace_text', replacing('', 'x'))).rejects.toThrow('oldText is empty');
    await expect(call('replace_text', replacing('one', 'one'))).rejects.toThrow('nothing to change');
    await expect(call('replace_text', replacing('a', 'b', { path: 'g' }))).rejects.toThrow('g does not exist');
    expect(await disk.text('f')).toBe('zero\n\tone\n\ttwo\n');
  });

  it('refuses a file or a result over 8 MiB', async () => {
    const { prepare } = await toolsOn({ f: 'a', big: 'a'.repeat(8 * 1024 * 1024 + 1) });
    await expect(prepare('replace_text', replacing('a', 'b', { path: 'big' }))).rejects.toThrow('8 MiB');
    await expect(prepare('replace_text', replacing('a', 'é'.repeat(5_000_000)))).rejects.toThrow('8 MiB');
  });
});

describe('versions', () => {
  it('overwrites only what this chat last saw', async () => {
    const { call, disk } = await toolsOn({ f: 'one' });
    const write = () => call('write_file', { path: 'f', content: 'mine' });
    await expect(write()).rejects.toThrow('already exists');
    await call('read_file', { path: 'f' });
    await disk.put('f', 'one, and the user’s work');
    await expect(write()).rejects.toThrow('has changed');
    await call('replace_text', replacing('one', 'two'));
    await expect(write()).rejects.toThrow('has changed');
    await call('read_file', { path: 'f' });
    await call('replace_text', replacing('two', 'three'));
    await write();
    expect(await disk.text('f')).toBe('mine');
  });

  it('enforces expectedVersion', async () => {
    const { call } = await toolsOn({ f: 'a' });
    const expectedVersion = /version (\w+)/.exec(await call('read_file', { path: 'f' }))![1];
    await call('replace_text', replacing('a', 'b', { expectedVersion }));
    await expect(call('replace_text', replacing('b', 'c', { expectedVersion }))).rejects.toThrow('is not at version');
  });

  it('refuses a file that was changed, created or deleted during approval', async () => {
    const { prepare, context, disk, edits } = await toolsOn({ f: 'a', g: 'a' });
    const calls = [
      await prepare('replace_text', replacing('a', 'b')),
      await prepare('replace_text', replacing('a', 'b', { path: 'g' })),
      await prepare('write_file', { path: 'new', content: 'mine' }),
    ];
    await Promise.all([disk.put('f', 'a!'), rm(disk.pathOf('g')), disk.put('new', 'theirs')]);
    for (const prepared of calls) await expect(prepared.run(context)).rejects.toThrow('changed after');
    expect([await disk.text('f'), await disk.text('new'), await edits.journal.list()]).toEqual(['a!', 'theirs', []]);
  });

  it('refuses a folder that became a link during approval', async () => {
    const { prepare, context, disk } = await toolsOn({ 'dir/f': 'a' });
    const prepared = await prepare('replace_text', replacing('a', 'b', { path: 'dir/f' }));
    await rename(disk.pathOf('dir'), disk.pathOf('../moved'));
    await disk.link('dir', '../moved');
    await expect(prepared.run(context)).rejects.toThrow('leads outside');
    expect(await disk.text('../moved/f')).toBe('a');
  });
});

describe('cards', () => {
  it('shows a new file, with its folders created only once it is approved', async () => {
    const { prepare, context, disk } = await toolsOn();
    const prepared = await prepare('write_file', { path: 'a/b/c.txt', content: 'hi\n' });
    const [diff] = prepared.card.data.files;
    expect(prepared.title).toBe('Create a/b/c.txt');
    expect(diff).toMatchObject({ action: 'create', added: 1, removed: 0, hunks: [{ lines: ['+hi'] }] });
    expect(await readProposal(context.blobs, prepared.card.data.proposal)).toMatchObject([{ after: 'hi\n' }]);
    expect(await disk.workspace.stat(disk.uriOf('a'))).toBeUndefined();
    await prepared.run(context);
    expect(await disk.text('a/b/c.txt')).toBe('hi\n');
  });

  it('says that unsaved work is saved too', async () => {
    const { prepare, context, disk } = await toolsOn({ f: 'a\n' });
    disk.type('f', 'a\ntyped\n');
    const prepared = await prepare('replace_text', replacing('a', 'b'));
    expect(prepared.card.data.files[0].note).toContain('unsaved changes');
    await prepared.run(context);
    expect(await disk.text('f')).toBe('b\ntyped\n');
  });

  it('tells the model, the card and the journal what save actions made of the edit', async () => {
    const { prepare, context, disk, edits } = await toolsOn({ f: '' });
    disk.type('f', 'a\ntyped  \n');
    disk.saveAction = (text) => text.replace(/ +$/gm, '');
    const output = await (await prepare('replace_text', replacing('a', 'b'))).run(context);
    expect(output.content).toContain('Saving changed it further');
    expect(await readProposal(context.blobs, output.card.data.proposal)).toMatchObject([{ after: 'b\ntyped\n' }]);
    await undoChange(edits, output.changeId, 2);
    expect(await disk.text('f')).toBe('a\ntyped  \n');
  });
});
