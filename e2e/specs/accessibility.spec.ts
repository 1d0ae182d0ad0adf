import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Frame, Locator } from '@playwright/test';
import type { NewEvent } from '../../shared/events';
import { seedChat } from '../bench/workload/seed';
import type { VsCode } from '../harness';
import { runAxe } from '../pages/support/axe';
import type { ModelServer } from '../servers/model-server';
import { button, enter, expect, messageBox, test } from './support/chat';

const themes = [
  { name: 'Dark Modern', kind: 'vscode-dark' },
  { name: 'Light Modern', kind: 'vscode-light' },
  { name: 'Default High Contrast', kind: 'vscode-high-contrast' },
  { name: 'Default High Contrast Light', kind: 'vscode-high-contrast-light' },
];

const answer = `## Cause

The check at \`a.ts:1\` is **wrong**, as [the manual](https://example.com) says.

> A quotation.

- [x] Done
- An item

| Key | Value |
| --- | ----- |
| a   | 1     |

\`\`\`ts
const limit: number = parse('10'); // A comment
\`\`\``;

const attachment = { kind: 'file', uri: 'file:///a.ts', path: 'a.ts' } as const;
const everyKindOfRow: NewEvent[] = [
  { type: 'user', row: 0, text: 'Every kind of row', attachments: [attachment] },
  { type: 'turn-started' },
  { type: 'reply-text', row: 1, channel: 'answer', text: 'A reply that was set aside' },
  { type: 'reply-ended', row: 1, outcome: 'stopped' },
  { type: 'turn-ended' },
  { type: 'branched', row: 2, from: 0, contextFrom: 0, reason: 'edited' },
  { type: 'checkpoint', row: 3, keepFrom: 3, summary: 'So far.' },
  { type: 'user', row: 4, text: 'Find the cause', attachments: [] },
  { type: 'turn-started' },
  ...(['completed', 'failed', 'denied'] as const).flatMap((outcome, offset): NewEvent[] => [
    { type: 'call', row: 5 + offset, id: outcome, tool: 'workspace/read_file', arguments: '{"path":"a.ts"}' },
    { type: 'call-prepared', row: 5 + offset, title: 'Read a.ts', asks: false },
    { type: 'call-ended', row: 5 + offset, outcome, content: 'let a;', summary: outcome, milliseconds: 5 },
  ]),
  { type: 'notice', row: 8, notice: { level: 'warning', title: 'A warning.', detail: 'Its detail.' } },
  { type: 'reply-text', row: 9, channel: 'reasoning', text: 'Some reasoning.' },
  { type: 'reply-text', row: 9, channel: 'answer', text: answer },
  { type: 'reply-ended', row: 9, outcome: 'complete' },
  { type: 'notice', row: 10, notice: { level: 'error', title: 'An error.', detail: 'Its detail.', remedy: 'retry' } },
  { type: 'turn-ended' },
];

type Audit = (state: string) => Promise<void>;

test('a provider is set up by keyboard, and axe finds nothing in any view or theme @webview', async ({
  launch,
  startServer,
}) => {
  test.setTimeout(400_000);
  const server = await startServer({ key: 'key-for-this-test', models: ['large', 'small'] });
  const local = await startServer();
  const vscode = await launch({
    files: { 'a.ts': 'let a;\nlet b;\n' },
    settings: {
      'outrigger.showDefaultProfiles': false,
      'outrigger.localServers': [{ label: 'Ollama', provider: 'ollama', baseUrl: local.origin }],
    },
  });
  // Tall enough for every row to be drawn at once.
  await vscode.page.setViewportSize({ width: 1000, height: 1400 });
  await vscode.openFile('a.ts');
  await vscode.openChat();
  await expect(button(vscode, 'Use Ollama')).toBeVisible();

  async function inEachTheme(order: typeof themes, visit: (audit: Audit) => Promise<void>): Promise<void> {
    for (const { name, kind } of order) {
      await vscode.updateSettings({ 'workbench.colorTheme': name });
      await expect(vscode.chat.locator('body')).toHaveAttribute('data-vscode-theme-kind', kind);
      const audit: Audit = async (state) =>
        expect.soft(await runAxe(await frameOf(vscode)), `${name}, ${state}`).toEqual([]);
      await test.step(name, () => visit(audit));
    }
  }

  await inEachTheme(themes, (audit) => audit('first run'));
  await test.step('setting up', () => addProviderByKeyboard(vscode, server));
  await test.step('an approval and a queue', () => leaveChatWaiting(vscode, server));
  await seedChat(await findStorage(vscode), everyKindOfRow);

  await inEachTheme(themes.toReversed(), async (audit) => {
    await visitTranscripts(vscode, audit);
    await visitEmptyChat(vscode, audit);
    await visitModelDialogs(vscode, server, audit);
  });
});

async function frameOf({ chat }: VsCode): Promise<Frame> {
  return (await (await chat.owner().elementHandle())!.contentFrame())!;
}

async function tabTo({ page }: VsCode, control: Locator, key = 'Tab'): Promise<void> {
  await expect(control).toBeVisible();
  for (let count = 0; count < 12 && !(await control.evaluate((element) => element.matches(':focus'))); count++) {
    await page.keyboard.press(key);
  }
  await expect(control).toBeFocused();
}

async function addProviderByKeyboard(vscode: VsCode, server: ModelServer): Promise<void> {
  const { keyboard } = vscode.page;
  const form = vscode.chat.getByRole('dialog', { name: 'Add provider' });
  async function activate(name: string, key?: string): Promise<void> {
    await tabTo(vscode, button(vscode, name), key);
    await keyboard.press('Enter');
  }

  await keyboard.press('Control+Alt+O');
  await expect(messageBox(vscode)).toBeFocused();
  await activate('Add provider', 'Shift+Tab');
  await expect(form.getByRole('combobox', { name: 'Provider' })).toBeFocused();
  await tabTo(vscode, form.getByRole('textbox', { name: 'Address' }));
  await keyboard.type(`${server.origin}/v1`);
  await expect(form.getByRole('textbox', { name: 'Address' })).toHaveValue(`${server.origin}/v1`);
  await activate('Set key…');
  await expect(vscode.quickInput).toBeFocused();
  await keyboard.type('key-for-this-test');
  await keyboard.press('Enter');
  await expect(form).toContainText('secret storage');
  await expect(button(vscode, 'Set key…')).toBeFocused();
  await activate('Test connection');
  await expect(form).toContainText('Found 2 models');
  await tabTo(vscode, form.getByRole('combobox', { name: 'Model' }));
  await keyboard.press('ArrowDown');
  await keyboard.press('Enter');

  // Tab goes round inside the dialog, both ways.
  await tabTo(vscode, button(vscode, 'Save'));
  await keyboard.press('Tab');
  await expect(button(vscode, 'Close')).toBeFocused();
  await keyboard.press('Shift+Tab');
  await keyboard.press('Enter');
  await expect(button(vscode, 'Model: large')).toBeVisible();
  await expect(messageBox(vscode)).toBeFocused();
}

async function leaveChatWaiting(vscode: VsCode, server: ModelServer): Promise<void> {
  const { keyboard } = vscode.page;
  const edit = { path: 'a.ts', oldText: 'let a;', newText: 'const a = 1;' };
  server.reply({ calls: [{ name: 'workspace_read_file', arguments: { path: 'a.ts' } }] });
  server.reply({ calls: [{ name: 'workspace_replace_text', arguments: edit }] });
  await keyboard.type('Waiting chat\n');
  await expect(button(vscode, 'Open diff')).toBeVisible();
  await keyboard.type('A queued message\nA steering message');
  await keyboard.press('Alt+Enter');
  await keyboard.type('A draft');
  await expect(vscode.chat.getByRole('list', { name: 'Queued messages' })).toContainText('Steers at the next step');
}

async function findStorage({ userDataDir }: VsCode): Promise<string> {
  const paths = await readdir(join(userDataDir, 'User'), { recursive: true });
  return join(
    userDataDir,
    'User',
    paths.find((path) => /workspaceStorage.*outrigger\.outrigger$/.test(path))!,
  );
}

async function visitTranscripts(vscode: VsCode, audit: Audit): Promise<void> {
  const { chat } = vscode;
  const { keyboard } = vscode.page;
  const historyRow = (name: string) => chat.getByRole('row', { name });

  await vscode.runCommand('Outrigger: Chat History');
  await historyRow('Waiting chat').getByRole('gridcell').first().click();
  await expect(button(vscode, 'Open diff')).toBeVisible();
  await expect(button(vscode, 'Queue')).toBeVisible();
  await audit('approval and queue');

  await vscode.runCommand('Outrigger: Chat History');
  await expect(historyRow('Every kind of row')).toBeVisible();
  await audit('history');
  await keyboard.type('a.ts');
  await expect(chat.getByText('2 chats found.')).toBeVisible();
  await audit('history search');
  await keyboard.press('F2');
  await expect(chat.getByRole('textbox', { name: 'Name' })).toBeFocused();
  await audit('rename');
  await keyboard.press('Escape');
  await chat
    .getByRole('button', { name: /^Delete:/ })
    .first()
    .press('Enter');
  await expect(button(vscode, 'Cancel')).toBeFocused();
  await audit('confirmation');
  await keyboard.press('Enter');
  await chat.getByRole('combobox', { name: 'Search chats' }).fill('Every kind');
  await keyboard.press('Enter');

  await expect(chat.getByRole('article')).toHaveCount(11);
  await button(vscode, 'Reasoning').press('Enter');
  await button(vscode, 'Details').first().press('Enter');
  await expect(chat.getByRole('article').nth(5)).toContainText('let a;');
  await expect(chat.locator('.code-line span[style]').first()).toBeVisible();
  await audit('every kind of row');
  await button(vscode, 'Edit').last().press('Enter');
  await expect(button(vscode, 'Resend')).toBeVisible();
  await audit('editing');
  await keyboard.press('Escape');
  await keyboard.press('Control+F');
  await chat.getByRole('textbox', { name: 'Find' }).fill('cause');
  await expect(chat.getByRole('search')).toContainText('of 2');
  await audit('find');
}

async function visitEmptyChat(vscode: VsCode, audit: Audit): Promise<void> {
  const { chat } = vscode;
  await enter(vscode, '/new');
  await expect(chat.getByRole('heading', { name: 'What shall we work on?' })).toBeVisible();
  await audit('empty chat');
  await enter(vscode, '/unknown');
  await messageBox(vscode).fill('/');
  await expect(chat.getByRole('listbox', { name: 'Suggestions' })).toBeVisible();
  await expect(chat.getByRole('alert')).toBeVisible();
  await audit('suggestions and a problem');
  await messageBox(vscode).press('ArrowUp');
  await expect(chat.getByRole('option').last()).toBeInViewport();
  await enter(vscode, '/help');
  await expect(chat.getByRole('document', { name: 'Help' })).toBeFocused();
  await audit('help');
  await vscode.page.keyboard.press('Escape');
}

async function visitModelDialogs(vscode: VsCode, server: ModelServer, audit: Audit): Promise<void> {
  const { chat } = vscode;
  const { keyboard } = vscode.page;
  await chat.getByRole('button', { name: /^Reasoning effort/ }).press('Enter');
  await expect(chat.getByRole('listbox')).toBeFocused();
  await audit('effort picker');
  await keyboard.press('Escape');

  await button(vscode, 'Model: large').press('Enter');
  await expect(chat.getByRole('option', { name: 'small' })).toBeVisible();
  await audit('model picker');

  await chat.getByRole('option', { name: 'Add provider' }).click();
  await chat.getByRole('textbox', { name: 'Address' }).fill(`${server.origin}/v1`);
  await button(vscode, 'Test connection').press('Enter');
  await expect(chat.getByRole('listbox', { name: 'Models found' })).toBeVisible();
  await button(vscode, 'Add header').press('Enter');
  await audit('provider form');
  await chat.getByRole('combobox', { name: 'Provider' }).click();
  await expect(chat.getByRole('option', { name: 'Custom' })).toBeVisible();
  await audit('provider list');
  await button(vscode, 'Close').click();
}
