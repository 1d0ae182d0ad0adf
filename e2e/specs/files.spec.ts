import { rm, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { VsCode } from '../harness';
import { replace, test } from './support/agent';
import { expect } from './support/chat';

const latin1 = (text: string) => Buffer.from(text, 'latin1');
const editorOf = ({ page }: VsCode) => page.locator('.editor-group-container.active .view-lines');

test('an edit changes only its own bytes, and keeps unsaved work @both', async ({ start }) => {
  const agent = await start({
    files: {
      'mixed.txt': 'a\r\nb\r\nc  \nd\re',
      'wide.txt': Buffer.from('\uFEFFa', 'utf16le'),
      'legacy.ini': latin1('x=1 #é'),
      'invalid.txt': latin1('x=1 #é'),
      'typed.txt': 'one\r\ntwo  \r\n',
      'image.png': new Uint8Array([137, 80, 0, 0, 0]),
    },
    settings: {
      '[ini]': { 'files.encoding': 'windows1252' },
      'files.trimTrailingWhitespace': true,
      'files.autoSave': 'off',
    },
  });
  const { vscode } = agent;
  await vscode.openFile('typed.txt');
  await editorOf(vscode).click();
  await vscode.page.keyboard.type('mine');
  await expect(vscode.page.locator('.tab.dirty')).toBeVisible();
  await vscode.openFile('mixed.txt');

  const results = await agent.call(
    [
      ['read_file', { path: 'typed.txt' }],
      ['search_text', { query: '#é$|mine', regex: true }],
      replace('legacy.ini', '1', '😀'),
      replace('invalid.txt', '1', '2'),
      replace('mixed.txt', 'a\nb', 'a\nB'),
      replace('wide.txt', 'a', 'b'),
      replace('legacy.ini', '1', '2'),
      replace('typed.txt', 'one', 'ONE'),
      ['write_file', { path: 'new/deep/file.txt', content: 'é\n' }],
    ],
    async () => {
      await agent.allow('Edit mixed.txt', 'Edit wide.txt', 'Edit legacy.ini');
      await expect(vscode.chat.getByText('also saves your unsaved changes')).toBeVisible();
      await agent.allow('Edit typed.txt', 'Create new/deep/file.txt');
    },
  );

  expect(results[0]).toContain('3|mine');
  expect(results[1]).toBe('legacy.ini:1: x=1 #é\ntyped.txt:3: mine\n[Skipped, binary: image.png]');
  expect(results[2]).toContain('cannot hold the new text');
  expect(results[3]).toContain('files.encoding');
  expect(results[7]).toContain('Saving changed it further');
  expect(await vscode.readFile('mixed.txt')).toBe('a\r\nB\r\nc  \nd\re');
  expect(await vscode.readFile('wide.txt', 'bytes')).toEqual(Buffer.from('\uFEFFb', 'utf16le'));
  expect(await vscode.readFile('legacy.ini', 'bytes')).toEqual(latin1('x=2 #é'));
  expect(await vscode.readFile('invalid.txt', 'bytes')).toEqual(latin1('x=1 #é'));
  expect(await vscode.readFile('typed.txt')).toBe('ONE\r\ntwo\r\nmine');
  expect(await vscode.readFile('new/deep/file.txt')).toBe('é\n');
  await expect(editorOf(vscode)).toContainText('B');
  await expect(vscode.page.locator('.tab.dirty')).toBeHidden();
});

test('paths stay inside several folders, one of them virtual', async ({ start }) => {
  const agent = await start({
    folders: ['api', 'web'],
    files: { 'api/a.txt': 'inside', 'api/.gitignore': '*.log', 'api/x.log': '', 'web/b.txt': '', 'out/key': 'hunter2' },
    extensions: [join(__dirname, 'files-extension')],
  });
  const { vscode } = agent;
  await symlink('../out', join(vscode.folder, 'api/out'));
  await symlink('../out/new', join(vscode.folder, 'api/dangling'));
  await symlink('../api/a.txt', join(vscode.folder, 'web/alias'));
  // A browser reads the workspace's own folders late, and one added before that would take their place.
  await expect(vscode.page.getByRole('treeitem', { name: 'b.txt' })).toBeVisible();
  await vscode.runCommand('Mount Memory Folder');
  await expect(vscode.page.getByRole('treeitem', { name: 'hello.txt' })).toBeVisible();

  const [listing, out, dangling, alias, climbing, belowFile, , , found] = await agent.call(
    [
      ['list_files', {}],
      ['read_file', { path: '0:out/key' }],
      ['write_file', { path: '0:dangling', content: 'x' }],
      ['read_file', { path: '1:alias' }],
      ['read_file', { path: '0:../out/key' }],
      ['read_file', { path: '0:a.txt/below' }],
      replace('2:hello.txt', 'hello', 'héllo'),
      ['write_file', { path: '2:sub/new.txt', content: 'héllo again' }],
      ['search_text', { query: 'héllo|hunter2', regex: true }],
    ],
    () => agent.allow('Edit 2:hello.txt', 'Create 2:sub/new.txt'),
  );

  const onDisk = ['0:.gitignore', '0:a.txt', '0:dangling (link)', '0:out (link)', '1:alias (link)', '1:b.txt'];
  expect(listing).toBe([...onDisk, '2:hello.txt', '[Skipped, ignored: 0:x.log]'].join('\n'));
  const expected =
    vscode.host === 'node'
      ? ['leads outside the workspace', 'target is missing', '1|inside']
      : Array(3).fill('cannot tell where links lead');
  expect([out, dangling, alias]).toEqual(expected.map((text) => expect.stringContaining(text)));
  expect(climbing).toContain('outside the workspace');
  expect(belowFile).toContain('does not exist');
  expect(found).toMatch(/^2:hello.txt:1: héllo\n2:sub\/new.txt:1: héllo again\n\[Skipped/);
});

test('what the editor’s settings make read-only is not changed @extra', async ({ start }) => {
  const agent = await start({
    files: { 'vendor/a.txt': 'one', 'vendor/free.txt': 'one' },
    settings: { 'files.readonlyInclude': { 'vendor/**': true }, 'files.readonlyExclude': { '**/free.txt': true } },
  });
  const [edit, folder] = await agent.call(
    [
      replace('vendor/a.txt', 'one', 'two'),
      ['create_directory', { path: 'vendor/new' }],
      replace('vendor/free.txt', 'one', 'two'),
    ],
    () => agent.allow('Edit vendor/free.txt'),
  );
  expect([edit, folder]).toEqual(Array(2).fill(expect.stringContaining('files.readonlyInclude')));
  expect(await agent.vscode.readFile('vendor/a.txt')).toBe('one');
  expect(await agent.vscode.readFile('vendor/free.txt')).toBe('two');
});

test('the model is given AGENTS.md and the active file, and the chat opens files and diffs @extra', async ({
  start,
}) => {
  const agent = await start({
    files: {
      'AGENTS.md': 'Root rule.',
      'docs/AGENTS.md': 'Docs rule.',
      'docs/notes.txt': 'first\nsecond\nthird\n',
      '.env': 'TOKEN=hunter2',
    },
  });
  const { vscode } = agent;
  const chip = vscode.chat.getByRole('button', { name: /^Remove .*notes\.txt/ });
  await vscode.openFile('docs/notes.txt');
  await expect(chip).toBeVisible();
  expect(await agent.send()).toMatch(/Root rule[^]*Docs rule[^]*2\|second/);

  await rm(join(vscode.folder, 'docs/AGENTS.md'));
  await writeFile(join(vscode.folder, 'AGENTS.md'), 'A better rule.');
  const second = await agent.send();
  expect(second).toMatch(/A better rule[^]*docs\/AGENTS.md were removed[^]*docs\/notes.txt open/);
  expect(second).not.toContain('2|second');

  await vscode.openFile('.env');
  await expect(chip).toBeHidden();
  expect(await agent.send()).not.toContain('.env');

  await vscode.chat.getByText('notes.txt:2').last().click();
  await expect(vscode.page.locator('.statusbar')).toContainText('Ln 2, Col 1');
  await vscode.page.keyboard.press('Shift+ArrowDown');
  await expect(vscode.chat.getByRole('button', { name: /^Remove .*notes\.txt.*2/ })).toBeVisible();
  expect(await agent.send()).toContain('selected lines 2-2 of docs/notes.txt:\n2|second');
  await vscode.chat
    .getByRole('button', { name: /^Insert/ })
    .last()
    .click();
  await expect(editorOf(vscode)).toContainText('snippetthird');

  const results = await agent.call([replace('AGENTS.md', 'better', 'bolder')], async () => {
    await vscode.chat.getByRole('button', { name: 'Open diff' }).click();
    await expect(vscode.page.locator('.monaco-diff-editor .editor.modified')).toContainText('A bolder rule.');
    await expect(vscode.page.locator('.statusbar')).toContainText('Markdown');
    await expect(chip).toBeHidden();
    await agent.allow('Edit AGENTS.md');
  });
  expect(results.at(-1)).toContain('A bolder rule.');
});
