import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { png } from '../../extension/testing/images';
import { button, enter, expect, expectEnding, feed, lastRow, settingsFor, test } from './support/chat';

async function filesHolding(text: string, folder: string): Promise<string[]> {
  const files = (await readdir(folder, { recursive: true, withFileTypes: true })).filter((entry) => entry.isFile());
  const paths = files.map(({ parentPath, name }) => join(parentPath, name));
  // A temporary file may be gone by the time it is read.
  const texts = await Promise.all(paths.map((path) => readFile(path, 'utf8').catch(() => '')));
  return paths.filter((_, index) => texts[index]!.includes(text));
}

test('a wrong key gives one card; the right one outlives a reload, stays secret and can be removed', async ({
  launch,
  startServer,
}) => {
  const server = await startServer({ key: 'sk-right-3f9a71c2' });
  const elsewhere = await startServer();
  const vscode = await launch({ settings: settingsFor(server) });
  const { chat, page, quickInput } = vscode;
  await vscode.openChat();
  await chat.locator('body').evaluate((body) => {
    window.addEventListener('message', ({ data }) => (body.dataset.heard += JSON.stringify(data)));
  });

  await enter(vscode, '/connect');
  await expect(quickInput).toHaveAttribute('type', 'password');
  await quickInput.fill('“sk-wrong-3f9a71c2”');
  await expect(page.locator('.quick-input-message')).toContainText('U+201C');
  await quickInput.fill('sk-wrong-3f9a71c2');
  await quickInput.press('Enter');
  await expect(quickInput).toBeHidden();
  await enter(vscode, 'Hello');
  await expectEnding(vscode, /key/);
  await expect(chat.getByRole('article')).toHaveCount(2);

  server.reply({ text: 'Welcome.' });
  await button(vscode, 'Set key').click();
  await quickInput.fill(' sk-right-3f9a71c2 ');
  await quickInput.press('Enter');
  await expectEnding(vscode, 'Welcome.');
  const heard = await chat.locator('body').getAttribute('data-heard');
  expect(heard).toContain('Welcome');
  expect(heard).not.toContain('3f9a71c2');

  await vscode.reload();
  server.reply({ status: 307, headers: { location: `${elsewhere.origin}/v1/chat/completions` } });
  await enter(vscode, 'Again');
  await expectEnding(vscode, /redirect/);
  expect(server.requests.at(-1)!.headers.authorization).toBe('Bearer sk-right-3f9a71c2');
  expect([...elsewhere.requests, ...elsewhere.lookups]).toEqual([]);
  expect(await filesHolding('3f9a71c2', vscode.userDataDir)).toEqual([]);

  await vscode.runCommand('Outrigger: Remove Credentials');
  await page.getByRole('option', { name: server.origin }).click();
  await expect(page.getByText('Removed the key').first()).toBeVisible();
  await button(vscode, 'Retry').click();
  await expect(button(vscode, 'Set key')).toBeVisible();
  expect(server.requests.at(-1)!.headers.authorization).toBeUndefined();
});

test('a cut stream, bad arguments, a dead server and a broken profile each leave a way on @extra', async ({
  launch,
  startServer,
}) => {
  const [server, dead] = [await startServer(), await startServer()];
  await dead.close();
  const profiles = [{}, { id: 'dead', label: 'dead', baseUrl: dead.origin }, { id: 'broken', provider: 'openai' }];
  const vscode = await launch({ settings: settingsFor(server, ...profiles) });
  await vscode.openChat();

  server.reply({ text: 'Half an answer, and more', cutAfter: 'and', pauseMs: 50 });
  await enter(vscode, 'First');
  server.reply({ calls: [{ name: 'workspace_read_file', arguments: '{"path": ' }] });
  server.reply({ text: 'Recovered.' });
  await button(vscode, 'Retry').click();
  await expectEnding(vscode, 'Recovered.');
  await expect(feed(vscode)).toContainText(/Half an.*not valid JSON/s);

  await enter(vscode, '/model dead');
  await expect(button(vscode, 'Model: dead')).toBeVisible();
  await enter(vscode, 'Second');
  await expect(button(vscode, 'Retry')).toBeVisible();
  await expect(lastRow(vscode)).toContainText(new URL(dead.origin).host);

  await enter(vscode, '/model broken');
  await expect(vscode.chat.getByRole('button', { name: /^Model: broken/ })).toBeVisible();
  await button(vscode, 'Retry').click();
  await expectEnding(vscode, /"broken" has a mistake.*provider/s);
  await expect(feed(vscode)).not.toContainText(/\bat .*\.js:\d/);
  expect(server.rejections).toEqual([]);
});

test('a model of another extension, and one without native tools, both read a file', async ({
  launch,
  startServer,
}) => {
  const server = await startServer({ dialects: ['no-tools'] });
  const vscode = await launch({
    files: { 'README.md': 'The tide turns at noon.', 'tide.png': png(40, 50) },
    settings: settingsFor(server, { provider: 'ollama' }),
    extensions: [join(__dirname, '../servers/lm-extension')],
  });
  await vscode.openChat();

  server.reply({ text: '<tool_call>{"name": "workspace_read_file", "arguments": {"path": "README.md"}}</tool_call>' });
  server.reply({ text: 'At noon.' });
  await enter(vscode, 'When does the tide turn?');
  await expectEnding(vscode, 'At noon.');
  await expect(feed(vscode)).not.toContainText('tool_call');
  expect(JSON.stringify(server.requests.at(-1)!.body)).toContain('The tide turns at noon.');
  expect(server.requests.at(-1)!.body.options).toMatchObject({ num_ctx: expect.any(Number) });

  await enter(vscode, '/model Test Reader');
  await expect(vscode.chat.getByRole('button', { name: 'Model: Test Reader' })).toBeVisible();
  await enter(vscode, 'Once more');
  await expectEnding(vscode, 'The tide turns at noon.');

  await enter(vscode, '/attach tide.png');
  await expect(button(vscode, 'Remove tide.png')).toBeVisible();
  await enter(vscode, '');
  await expectEnding(vscode, 'An image/png of 40 by 50.');
});
