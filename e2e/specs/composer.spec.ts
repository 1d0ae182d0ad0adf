import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { ModelServer } from '../servers/model-server';
import { enter, expect, messageBox, settingsFor, test as base } from './support/chat';
import { untilStored } from './support/stored';

const test = base.extend<{ replaceTranscript(source: string): Promise<void> }>({
  // Replaces the installed transcript.js for one test. The real one stays at ./real-transcript.js.
  replaceTranscript: async ({ codeServer }, provide) => {
    const bundle = (name: string) => join(codeServer.extensionDir, 'dist', 'ui', name);
    const real = await readFile(bundle('transcript.js'));
    await writeFile(bundle('real-transcript.js'), real);
    await provide((source) => writeFile(bundle('transcript.js'), source));
    await writeFile(bundle('transcript.js'), real);
    await rm(bundle('real-transcript.js'));
  },
});

const greeting = { text: 'Hello from the model.' };
const lastPrompt = ({ requests }: ModelServer) => JSON.stringify(requests.at(-1)?.body.messages ?? '');

test('a first run offers a local server, and chats with the model chosen there', async ({ launch, startServer }) => {
  const server = await startServer({ models: ['large', 'small'] });
  const local = { label: 'Ollama', provider: 'ollama', baseUrl: server.origin };
  const vscode = await launch({ settings: { 'outrigger.localServers': [local] } });
  const { chat } = vscode;
  await vscode.openChat();
  await expect(messageBox(vscode)).toBeFocused();

  const loadIconFont = async () => (await document.fonts.load('16px codicon')).map(({ status }) => status);
  expect(await messageBox(vscode).evaluate(loadIconFont)).toEqual(['loaded']);

  await chat.getByRole('combobox', { name: 'Ollama model' }).click();
  await chat.getByRole('option', { name: 'small' }).click();
  await chat.getByRole('button', { name: 'Use Ollama' }).click();
  await expect(chat.getByRole('button', { name: 'Model: small' })).toBeVisible();
  await expect(chat.getByRole('heading', { name: 'What shall we work on?' })).toBeVisible();

  server.reply(greeting);
  await enter(vscode, 'Hi');
  await expect(chat.getByRole('feed')).toContainText(greeting.text);
  expect(server.requests).toMatchObject([{ protocol: 'ollama', body: { model: 'small' } }]);
  await expect.poll(() => vscode.readSettings()).toMatchObject({ 'outrigger.defaultProfile': 'small' });
});

test('a provider with a key and a header is added through the form', async ({ launch, startServer }) => {
  const key = 'key-for-this-test';
  const server = await startServer({ key, models: ['large', 'small'] });
  const vscode = await launch();
  const { chat, page } = vscode;
  const form = chat.getByRole('dialog', { name: 'Add provider' });
  await vscode.openChat();
  await chat.getByRole('button', { name: 'Add provider' }).click();

  await expect(form.getByRole('combobox', { name: 'Provider' })).toBeFocused();
  await page.keyboard.press('Space');
  await page.keyboard.press('Escape');
  await form.getByRole('combobox', { name: 'Provider' }).click();
  await form.getByRole('option', { name: 'Custom' }).click();
  await form.getByRole('textbox', { name: 'Address' }).fill(`${server.origin}/v1`);
  await form.getByRole('button', { name: 'Add header' }).click();
  await expect(form.getByRole('textbox', { name: 'Header 1 name' })).toBeFocused();
  await page.keyboard.type('X-Team');
  await form.getByRole('textbox', { name: 'Header 1 value' }).fill('blue');

  await form.getByRole('button', { name: 'Set key…' }).click();
  await vscode.quickInput.fill(key);
  await vscode.quickInput.press('Enter');
  await expect(form).toContainText('secret storage');
  await form.getByRole('button', { name: 'Test connection' }).click();
  await expect(form).toContainText(`Chats go to ${server.origin}/v1/chat/completions`);
  await form.getByRole('option', { name: 'large' }).click();
  await form.getByRole('textbox', { name: 'Name', exact: true }).fill('Team model');
  await expect(form.getByRole('checkbox', { name: 'Use for new chats' })).toBeChecked();
  await form.getByRole('button', { name: 'Save' }).click();

  await expect(chat.getByRole('button', { name: 'Model: Team model' })).toBeVisible();
  await expect(messageBox(vscode)).toBeFocused();
  server.reply(greeting);
  await enter(vscode, 'Hi');
  await expect(chat.getByRole('feed')).toContainText(greeting.text);
  expect(server.requests).toMatchObject([
    { headers: { authorization: `Bearer ${key}`, 'x-team': 'blue' }, body: { model: 'large' } },
  ]);
  expect(JSON.stringify(await vscode.readSettings())).not.toContain(key);
});

test('commands, recall and drafts work by keyboard, across a switch and a reload', async ({ launch, startServer }) => {
  const server = await startServer({ models: ['large', 'small'] });
  const vscode = await launch({ settings: settingsFor(server) });
  const { chat } = vscode;
  const { keyboard } = vscode.page;
  const box = messageBox(vscode);
  await vscode.openChat();
  await expect(box).toBeFocused();
  // The box has the focus before the host has named the commands.
  await expect(chat.getByRole('button', { name: 'Model: small' })).toBeVisible();

  await test.step('a suggestion opens a dialog, which returns the focus', async () => {
    await keyboard.type('/he');
    await keyboard.press('Tab');
    await keyboard.press('Enter');
    await expect(chat.getByRole('dialog', { name: 'Commands and keys' })).toContainText('/connect');
    await keyboard.press('Escape');
    await expect(box).toBeFocused();
  });

  await test.step('/model picks a discovered model', async () => {
    await enter(vscode, '/model');
    await expect(chat.getByRole('option', { name: 'large' })).toBeVisible();
    await keyboard.type('large');
    await keyboard.press('Enter');
    await expect(chat.getByRole('button', { name: 'Model: large' })).toBeVisible();
  });

  await test.step('Escape stops the run', async () => {
    const reply = server.reply({ text: 'Slowly now', holdAfter: 'Slowly' });
    await enter(vscode, 'First question');
    await reply.held;
    await keyboard.press('Escape');
    await reply.hungUp;
    await expect(chat.getByRole('button', { name: 'Send' })).toBeVisible();
  });

  await test.step('Up walks through a wrapped draft before it recalls a prompt', async () => {
    const wrapped = 'many words '.repeat(20).trim();
    await box.fill(wrapped);
    await keyboard.press('ArrowUp');
    await keyboard.type('!');
    const draft = await box.inputValue();
    expect(draft.replace('!', '')).toBe(wrapped);
    await box.evaluate((element: HTMLTextAreaElement) => element.setSelectionRange(5, 5));
    await keyboard.press('ArrowUp');
    await expect(box).toHaveValue('First question');
    await keyboard.press('ArrowDown');
    await expect(box).toHaveValue(draft);
  });

  await box.fill('first draft');
  await vscode.runCommand('Outrigger: New Chat');
  await expect(box).toHaveValue('');
  await box.fill('second draft');
  await untilStored(vscode, 'draft', 'second draft');
  await vscode.reload();
  await vscode.openChat();
  await expect(box).toHaveValue('second draft');

  await vscode.runCommand('Outrigger: Chat History');
  await expect(chat.getByRole('row', { name: /First question/ })).toBeVisible();
  await keyboard.type('question');
  await keyboard.press('Enter');
  await expect(box).toHaveValue('first draft');
  await expect(box).toBeFocused();
});

test(
  'typing and Send work while the transcript is late',
  { tag: '@webview' },
  async ({ launch, startServer, replaceTranscript }) => {
    await replaceTranscript(`
    await new Promise((resolve) => document.addEventListener('load-transcript', resolve));
    await import('./real-transcript.js');`);
    const server = await startServer();
    const vscode = await launch({ settings: settingsFor(server) });
    await vscode.openChat();
    await expect(vscode.chat.getByRole('button', { name: 'Model: small' })).toBeVisible();
    server.reply(greeting);
    await enter(vscode, 'Sent early');
    await expect.poll(() => lastPrompt(server)).toContain('Sent early');
    await expect(vscode.chat.locator('#transcript')).toBeEmpty();

    await vscode.chat.locator('body').dispatchEvent('load-transcript');
    await expect(vscode.chat.getByRole('feed')).toContainText(greeting.text);
  },
);

test(
  'typing and Send work when the transcript throws',
  { tag: '@webview' },
  async ({ launch, startServer, replaceTranscript }) => {
    await replaceTranscript(`document.body.dataset.transcript = 'threw'; throw new Error('Broken for this test');`);
    const server = await startServer();
    const vscode = await launch({ settings: settingsFor(server) });
    await vscode.openChat();
    await expect(vscode.chat.locator('body')).toHaveAttribute('data-transcript', 'threw');
    server.reply(greeting);
    await messageBox(vscode).fill('Sent regardless');
    await vscode.chat.getByRole('button', { name: 'Send' }).click();
    await expect.poll(() => lastPrompt(server)).toContain('Sent regardless');
  },
);
