import { askQuestions } from '../../extension/features/questions/ask-questions';
import { manageTodos } from '../../extension/features/todos/manage-todos';
import { expect, test } from '../standalone';
import { runAxe } from './support/axe';
import { button, rowAt, send } from './support/chat';

const questions = [
  { question: 'Which store?', choices: ['Redis', 'SQLite'] },
  { question: 'Which hosts?', choices: ['Node', 'Web'], multiple: true },
  { question: 'Its name?' },
];
const ask = { calls: [{ name: 'ui_ask_questions', arguments: { questions } }] };
const lastMessage = (server) => server.requests.at(-1).body.messages.at(-1).content;

test('questions leave the focus alone, and are answered by keyboard', async ({ openPage }) => {
  const { page, server, host, messageBox } = await openPage({ width: 240 });
  host.tools.push(askQuestions);
  server.reply(ask);
  server.reply({ text: 'Thanks.' });
  await send(page, 'Add a cache');
  await expect(button(page, 'Submit')).toBeVisible();
  await page.keyboard.type('1 ');
  await expect(messageBox).toHaveValue('1 ');
  await expect(page.getByText('Question: The agent has 3 questions.')).toBeAttached();
  await expect(rowAt(page, 1)).toContainText('Needs your answer');
  await expect(page.locator('body')).not.toContainText(/approval/i);
  expect(await runAxe(page.mainFrame())).toEqual([]);

  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press('Shift+Tab');
  await expect(rowAt(page, 1)).toBeFocused();
  await press('Tab', 'Space');
  await expect(page.getByRole('radio', { name: 'Redis' })).toBeChecked();
  await press('Space');
  await expect(page.getByRole('radio', { checked: true })).toHaveCount(0);
  // Enter in a text goes on to the next open question, and submits after the last.
  await press('ArrowDown', 'Tab', 'Enter', 'Space', 'Tab', 'Space', 'Tab', 'Enter');
  await page.keyboard.type('<b>lru</b>');
  const name = page.getByRole('group', { name: 'Its name?' }).getByRole('textbox');
  await name.dispatchEvent('keydown', { key: 'Enter', isComposing: true });
  await name.dispatchEvent('keydown', { key: 'Enter', keyCode: 229 });
  await page.keyboard.type('!');
  await press('Enter');

  await expect(rowAt(page, 2)).toContainText('Thanks.');
  expect(lastMessage(server)).toMatch(/A: SQLite\n\n.*\nA: Node\nA: Web\n\n.*\nA: <b>lru<\/b>!$/);
  await expect(rowAt(page, 1).getByRole('definition')).toHaveText(['SQLite', 'Node', 'Web', '<b>lru</b>!']);
  await expect(rowAt(page, 1)).toBeFocused();
  expect(await runAxe(page.mainFrame())).toEqual([]);
});

test('Enter submits a choice, and Escape in a text leaves it without stopping the agent', async ({ openPage }) => {
  const { page, server, host } = await openPage();
  host.tools.push(askQuestions);
  server.reply({ calls: [{ name: 'ui_ask_questions', arguments: { questions: questions.slice(0, 1) } }] });
  server.reply({ text: 'Thanks.' });
  await send(page, 'Add a cache');
  await page.getByRole('textbox', { name: 'Your own answer' }).fill('for now');
  await page.keyboard.press('Escape');
  await expect(rowAt(page, 1)).toBeFocused();
  for (const key of ['Tab', 'Space', 'Enter']) await page.keyboard.press(key);
  await expect(rowAt(page, 2)).toContainText('Thanks.');
  expect(lastMessage(server)).toBe('Q: Which store?\nA: Redis\nA: for now');
});

test('a draft outlives its row and a refusal, but not its own submission', async ({ openPage }) => {
  const { page, server, host, messageBox } = await openPage({ messages: 60 });
  host.tools.push(askQuestions);
  server.reply(ask);
  server.reply(ask);
  server.reply({ text: 'A file it is.' });
  await send(page, 'Add a cache');
  const name = page.getByRole('group', { name: 'Its name?' }).getByRole('textbox');
  await page.getByRole('radio', { name: 'Redis' }).check();
  await name.fill('x'.repeat(10_001));
  await button(page, 'Submit').click();
  await expect(page.getByRole('alert').filter({ hasText: 'Answer 3 is over' })).toBeVisible();
  await expect(name).toHaveValue(/^x+$/);
  await name.fill('lru');

  await page.getByRole('article').last().press('Control+Home');
  await expect(name).toHaveCount(0);
  await button(page, 'Jump to latest').click();
  await expect(name).toHaveValue('lru');
  await expect(page.getByRole('radio', { name: 'Redis' })).toBeChecked();
  await button(page, 'Submit').click();

  await expect(page.getByRole('definition').last()).toHaveText('lru');
  await expect(name).toHaveValue('');
  await messageBox.fill('Just use a file');
  await button(page, 'Reply').click();
  await expect(page.getByRole('article').last()).toContainText('A file it is.');
  expect(lastMessage(server)).toBe('Just use a file');
});

test('only the latest task list is open, and its progress is beside the message box', async ({ openPage }) => {
  const { page, server, host, chatId } = await openPage({ width: 240 });
  host.tools.push(manageTodos);
  const list = (...statuses: string[]) => {
    const todos = statuses.map((status, position) => ({ title: `Task ${position}`, status }));
    return { calls: [{ name: 'ui_manage_todos', arguments: { todos } }] };
  };
  const tasksIn = (row: number) => rowAt(page, row).getByRole('listitem');
  server.reply(list('in_progress', 'pending'));
  server.reply({ text: 'Begun.' });
  await send(page, 'Begin');
  await expect(tasksIn(1)).toHaveText(['In progress: Task 0', 'Pending: Task 1']);
  await expect(button(page, 'Send')).toBeVisible();

  server.reply(list('done', 'in_progress'));
  const working = server.reply({ text: 'Working on.', holdAfter: 'Working' });
  await send(page, 'Go on');
  await expect(tasksIn(4)).toHaveText(['Marked done: Task 0', 'In progress: Task 1']);
  await expect(tasksIn(1)).toHaveCount(0);
  const chip = page.getByRole('button', { name: 'Task list: 1 of 2 Task 1' });
  await chip.click();
  await expect(page.getByRole('dialog').getByRole('listitem')).toHaveCount(2);
  expect(await runAxe(page.mainFrame())).toEqual([]);
  await page.keyboard.press('Escape');
  working.release();
  await expect(button(page, 'Send')).toBeVisible();
  await expect(chip).toBeFocused();
  expect(await runAxe(page.mainFrame())).toEqual([]);
  await button(rowAt(page, 1), 'Details').click();
  await expect(tasksIn(1)).toHaveCount(2);
  await expect(chip).toHaveCount(0);

  await page.reload();
  await expect(tasksIn(4)).toHaveCount(2);
  await expect(tasksIn(1)).toHaveCount(0);
  await (await host.chats.get(chatId)).rewind(3);
  await expect(tasksIn(1)).toHaveCount(2);
  await expect(tasksIn(4)).toHaveCount(0);
});

test('the composer says that the agent waits only while the status line is out of view', async ({ openPage }) => {
  const { page, server, host } = await openPage();
  host.tools.push(askQuestions);
  server.reply({ ...ask, text: 'A paragraph.\n\n'.repeat(80), pieceLength: 1000 });
  await send(page, 'Add a cache');
  const note = page.getByText('Waiting for your answer.');
  await expect(page.getByText('Waiting for you', { exact: true })).toBeInViewport();
  await expect(note).toBeHidden();
  await page.mouse.move(100, 100);
  await page.mouse.wheel(0, -1500);
  await expect(note).toBeVisible();
  await button(page, 'Jump to latest').click();
  await expect(note).toBeHidden();
});
