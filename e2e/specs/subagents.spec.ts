import { button, enter, expect, expectEnding, feed, lastRow, messageBox, settingsFor, test } from './support/chat';

const files = { 'AGENTS.md': 'Prefer small files.', 'src/cache.ts': 'export const size = 10;\n', '.env': 'KEY=hidden' };
const call = (name: string, input: object) => ({ name, arguments: input });
const todos = (...statuses: string[]) =>
  call('ui_manage_todos', {
    todos: ['Find the cache', 'Agree on its size'].map((title, position) => ({ title, status: statuses[position] })),
  });

test('the agent keeps a list, delegates, and asks a question that outlasts a reload @extra', async ({
  launch,
  startServer,
}) => {
  const server = await startServer();
  const vscode = await launch({ files, settings: settingsFor(server) });
  const { chat } = vscode;
  const sent = (request: number) => JSON.stringify(server.requests[request]!.body);
  await vscode.openChat();

  server.reply({ calls: [todos('in_progress', 'pending'), call('agent_delegate', { task: 'Find the cache’s size' })] });
  server.reply({ calls: ['src/cache.ts', '.env'].map((path) => call('workspace_read_file', { path })) });
  server.reply({ text: 'It is ten, at src/cache.ts:1.' });
  const questions = [{ question: 'How large should it be?', choices: ['100', '1,000'] }];
  server.reply({ calls: [todos('done', 'in_progress'), call('ui_ask_questions', { questions })] });
  await enter(vscode, 'Enlarge the cache');

  await expect(lastRow(vscode)).toContainText('.env may hold secrets');
  await expect(lastRow(vscode)).toContainText('Subagent: Read .env');
  await expect(chat.getByRole('button', { name: 'Task list: 0 of 2' })).toBeVisible();
  await expect(messageBox(vscode)).toBeFocused();
  await button(vscode, 'Deny').click();

  const choice = chat.getByRole('radio', { name: '1,000' });
  const words = chat.getByRole('textbox', { name: 'Your own answer' });
  await choice.check();
  await words.fill('for now');
  await expect(chat.getByText('Waiting for you', { exact: true })).toBeVisible();
  expect(sent(1)).toContain('Prefer small files.');
  expect(sent(1)).not.toMatch(/Enlarge|"ui_|agent_delegate|replace_text|terminal_/);
  expect(sent(2)).toContain('size = 10');
  expect(sent(2)).not.toContain('KEY=hidden');
  expect(sent(3)).toContain('It is ten');
  expect(sent(3)).not.toContain('size = 10');

  await vscode.reload();
  await button(vscode, 'Continue').click();
  await expect(choice).toBeChecked();
  await expect(words).toHaveValue('for now');
  server.reply({ text: 'Agreed.' });
  await button(vscode, 'Submit').click();
  await expectEnding(vscode, 'Agreed.');
  expect(sent(4)).toContain('A: 1,000\\nA: for now');
  await expect(feed(vscode).getByRole('listitem')).toHaveText([/^Marked done: Find/, /^In progress: Agree/]);

  const subagent = chat.getByRole('article', { name: 'Subagent: Find' });
  await subagent.getByRole('button', { name: 'Details' }).click();
  await expect(subagent.getByRole('listitem')).toHaveText([/Read src\/cache.ts/, /Denied: Read .env/, /It is ten/]);
  expect(server.rejections).toEqual([]);
});
