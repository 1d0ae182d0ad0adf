import { button, enter, expect, expectEnding, feed, lastRow, messageBox, settingsFor, test } from './support/chat';

const greeting = "export function greet(name: string): string {\n  return 'Hello ' + name;\n}\n";
const files = { 'AGENTS.md': 'Prefer template literals.', 'src/greet.ts': greeting };
const read = (path: string) => ({ name: 'workspace_read_file', arguments: { path } });
const edit = {
  name: 'workspace_replace_text',
  arguments: { path: 'src/greet.ts', oldText: "'Hello ' + name", newText: '`Hello, ${name}!`' },
};

test('the agent reads, streams and edits once allowed, and a reload finds the chat as it was', async ({
  launch,
  startServer,
}) => {
  const server = await startServer();
  const settings = settingsFor(server, { model: 'gpt-6.1-sol', reasoningEffort: 'high' });
  const vscode = await launch({ files, settings });
  const { chat, page } = vscode;
  await vscode.openFile('src/greet.ts');

  await page.keyboard.press(process.platform === 'darwin' ? 'Control+Meta+O' : 'Control+Alt+O');
  await expect(messageBox(vscode)).toBeFocused();
  await expect(page.locator('.part.auxiliarybar')).toContainText('Outrigger');
  await expect(page.locator('.part.activitybar').getByRole('tab', { name: 'Outrigger' })).toHaveCount(0);

  const search = { name: 'workspace_search_text', arguments: { query: 'greet' } };
  server.reply({ reasoning: 'I should look first.', calls: [read('src/greet.ts'), search] });
  const streaming = server.reply({ text: 'It joins strings. I will mend that.', holdAfter: 'strings.', calls: [edit] });
  server.reply({ text: 'Changed `src/greet.ts:2`.' });
  await enter(vscode, 'Make the greeting friendlier');
  await expect(feed(vscode)).toContainText('Read src/greet.ts');
  await expect(lastRow(vscode)).toContainText('It joins strings.');
  await expect(feed(vscode)).not.toContainText('mend that');
  await expect(button(vscode, 'Stop')).toBeVisible();
  streaming.release();

  await expect(lastRow(vscode)).toContainText('return `Hello, ${name}!`;');
  await expect(messageBox(vscode)).toBeFocused();
  expect(await vscode.readFile('src/greet.ts')).toBe(greeting);
  await button(vscode, 'Allow once').click();
  await expectEnding(vscode, 'Changed src/greet.ts:2.');
  expect(await vscode.readFile('src/greet.ts')).toBe(greeting.replace("'Hello ' + name", '`Hello, ${name}!`'));
  await expect(page.locator('.editor-instance .view-lines')).toContainText('${name}!');

  await expect(button(vscode, 'Revert: Edit src/greet.ts')).toBeAttached();
  const before = await chat.getByRole('article').allTextContents();
  await vscode.reload();
  await expect(chat.getByRole('article')).toHaveText(before);

  server.reply({ text: 'You are welcome.' });
  await enter(vscode, 'Thanks');
  await expectEnding(vscode, 'You are welcome.');

  // The default model refuses tools with an effort on Chat Completions, once; after that Responses is remembered.
  expect(server.requests.map(({ protocol }) => protocol).join()).toBe('chat,responses,responses,responses,responses');
  expect(server.rejections).toEqual([expect.stringContaining('reasoning_effort')]);
  const [previous, last] = server.requests.slice(-2).map(({ body }) => body.input as unknown[]);
  expect(last!.slice(0, previous!.length)).toEqual(previous);
  expect(JSON.stringify(last)).toContain('Prefer template literals.');
  expect(server.requests.at(-1)!.body.reasoning).toMatchObject({ effort: 'high' });
});

test('a denial reaches the model, the step limit pauses, and a reload in mid-turn changes nothing @extra', async ({
  launch,
  startServer,
}) => {
  const server = await startServer();
  const profile = { provider: 'anthropic', model: 'claude-sonnet-5-5', reasoningEffort: 'medium' };
  const vscode = await launch({ files, settings: { ...settingsFor(server, profile), 'outrigger.agent.maxSteps': 1 } });
  await vscode.openChat();

  server.reply({ reasoning: 'A signed thought.', calls: [edit] });
  await enter(vscode, 'Make the greeting friendlier');
  await vscode.chat.getByRole('textbox', { name: 'Reason for denying' }).fill('No exclamation marks');
  await button(vscode, 'Deny').click();
  await expectEnding(vscode, 'Paused after 1 step.');

  server.reply({ calls: [edit] });
  await button(vscode, 'Continue').click();
  await expect(button(vscode, 'Allow once')).toBeVisible();
  expect(JSON.stringify(server.requests[1]!.body)).toMatch(/A signed thought.*No exclamation marks/);

  await vscode.reload();
  await expectEnding(vscode, 'Interrupted turn');
  await expect(button(vscode, 'Allow once')).toHaveCount(0);
  server.reply({ text: 'I left the file alone.' });
  await button(vscode, 'Continue').click();
  await button(vscode, 'Deny').click();
  await expectEnding(vscode, 'I left the file alone.');
  expect(await vscode.readFile('src/greet.ts')).toBe(greeting);
  expect(server.rejections).toEqual([]);
});

for (const [name, where] of [
  ['an untrusted workspace', { untrusted: true }],
  ['a window without a folder', { noFolder: true }],
] as const) {
  test(`${name} gets chat without tools`, async ({ launch, startServer }) => {
    const server = await startServer();
    const vscode = await launch({ files, settings: settingsFor(server), ...where });
    await vscode.openChat();
    await expect(vscode.chat.locator('#composer')).toContainText('Chat only.');

    server.reply({ calls: [read('src/greet.ts')] });
    server.reply({ text: 'I cannot read files here.' });
    await enter(vscode, 'Read the greeting');
    await expectEnding(vscode, 'I cannot read files here.');
    expect(server.requests[0]!.body.tools).toBeUndefined();
    expect(JSON.stringify(server.requests)).not.toMatch(/template literals|export function/);
  });
}
