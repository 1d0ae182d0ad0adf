import type { LaunchOptions, VsCode } from '../harness';
import type { ModelServer } from '../servers/model-server';
import { enter, expect, settingsFor, test as base } from './support/chat';

const test = base.extend<{ server: ModelServer; openChat(options?: LaunchOptions): Promise<VsCode> }>({
  server: async ({ startServer }, provide) => provide(await startServer()),

  openChat: async ({ launch, server, page }, provide) => {
    const violations: string[] = [];
    page.on('console', (message) => {
      if (/Content Security Policy/i.test(message.text())) violations.push(message.text());
    });
    await provide(async (options) => {
      const vscode = await launch({ ...options, settings: { ...settingsFor(server), ...options?.settings } });
      await vscode.openChat();
      return vscode;
    });
    expect(violations).toEqual([]);
  },
});

test('code follows the theme, can be copied and inserted, and a reference opens its file', async ({
  openChat,
  server,
}) => {
  const vscode = await openChat({
    files: { 'src/notes.txt': 'one\ntwo\nthree\n' },
    settings: { 'workbench.colorTheme': 'Dark Modern' },
  });
  const { chat, page } = vscode;
  server.reply({ text: 'See `src/notes.txt:3`.\n\n```ts\nconst answer = 42; // why\n```' });
  await enter(vscode, 'Show me');

  const comment = chat.getByText('// why', { exact: true });
  await expect(comment).toHaveCSS('color', 'rgb(106, 153, 85)');
  await vscode.updateSettings({ 'workbench.colorTheme': 'Light Modern' });
  await expect(comment).toHaveCSS('color', 'rgb(0, 128, 0)');
  await vscode.updateSettings({ 'workbench.colorTheme': 'Monokai' });
  // Themes are installed on the server, out of the Web Worker host's sight, so there the colours are VS Code's own.
  await expect(comment).toHaveCSS('color', vscode.host === 'node' ? 'rgb(136, 132, 111)' : 'rgb(106, 153, 85)');

  await chat.getByRole('link', { name: 'src/notes.txt:3' }).click();
  await expect(page.locator('.statusbar')).toContainText('Ln 3');
  await chat.getByRole('button', { name: 'Insert' }).click();
  await expect(page.locator('.editor-instance .view-lines')).toContainText('const answer = 42; // whythree');
  await chat.getByRole('button', { name: 'Copy', exact: true }).click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe('const answer = 42; // why');
});

test('no form of image is fetched, and HTML stays text', { tag: '@webview' }, async ({ openChat, server }) => {
  const vscode = await openChat();
  const address = `${server.origin}/canary`;
  const html = [
    `<img src="${address}?raw" onerror="document.body.dataset.ran = 1">`,
    `<style>body { background: url(${address}?style) }</style>`,
    '<script>document.body.dataset.ran = 1</script>',
  ];
  const images = [`![inline](${address}?inline)`, '![by reference][r]', `[r]: ${address}?reference`];
  server.reply({ text: [...images, ...html].join('\n\n') });
  await enter(vscode, 'Draw');

  const reply = vscode.chat.getByRole('article', { name: 'Outrigger' });
  await expect(reply.getByRole('link', { name: 'by reference' })).toHaveAttribute('href', `${address}?reference`);
  for (const text of html) await expect(reply).toContainText(text);
  await expect(reply.locator('img, script, style')).toHaveCount(0);
  await expect(vscode.chat.locator('body')).not.toHaveAttribute('data-ran');
  expect(server.lookups.filter(({ path }) => path.includes('canary'))).toEqual([]);
});

test('only the reader stops and resumes following @extra', { tag: '@webview' }, async ({ openChat, server }) => {
  const vscode = await openChat();
  const { chat, page } = vscode;
  const paragraphs = (name: string) => Array.from({ length: 60 }, (_, index) => `${name} ${index}.`).join('\n\n');
  const jump = chat.getByRole('button', { name: 'Jump to latest' });

  const first = server.reply({ text: paragraphs('Early') + '\n\n' + paragraphs('Late'), holdAfter: 'Early 59.' });
  await enter(vscode, 'Go on');
  await expect(chat.getByRole('feed').getByText('Early 59.')).toBeInViewport();
  await expect(jump).toBeHidden();

  const mark = chat.getByRole('feed').getByText('Early 45.');
  await mark.hover();
  const top = async () => (await mark.boundingBox())!.y;
  const restingTop = (await top()) + 300;
  await page.mouse.wheel(0, -300);
  await expect.poll(top).toBeCloseTo(restingTop, 0);
  first.release();
  await expect(chat.getByRole('feed').getByText('Late 59.')).toBeAttached();
  await expect(chat.getByRole('button', { name: 'Send', exact: true })).toBeVisible();
  expect(await top()).toBeCloseTo(restingTop, 0);
  await jump.click();
  await expect(chat.getByRole('feed').getByText('Late 59.')).toBeInViewport();

  const second = server.reply({ reasoning: 'One.\n\nTwo.\n\nThree.', text: paragraphs('Next'), holdAfter: 'Three.' });
  await enter(vscode, 'Think');
  await chat.getByRole('feed').getByRole('button', { name: 'Reasoning' }).click();
  await expect(chat.getByText('Three.')).toBeInViewport();
  await chat.getByRole('feed').getByRole('button', { name: 'Reasoning' }).click();
  second.release();
  await expect(chat.getByRole('feed').getByText('Next 59.')).toBeInViewport();
  await expect(jump).toBeHidden();
});
