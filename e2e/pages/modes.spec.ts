import type { Page } from '@playwright/test';
import { presentTool } from '../../extension/features/modes/present';
import { NO_CHANGES } from '../../extension/features/changes/summary';
import { expect, test } from '../standalone';
import { runAxe } from './support/axe';
import { button, chatOf, rowAt, send, topOf } from './support/chat';

const PLAN = '## Goal\n\nCache it.\n\n1. Write `a.ts`\n2. Test it\n\n![x](https://example.test/x.png)';
const present = (markdown = PLAN, kind = 'plan') => ({
  calls: [{ name: 'ui_present', arguments: { kind, title: 'Cache', markdown } }],
  pieceLength: 10_000,
});
const commentBox = (page: Page) => page.getByRole('textbox', { name: 'Your comment' });

test('the mode changes by keyboard, and the draft and the focus stay', async ({ openPage }) => {
  const { page, messageBox, host } = await openPage({ width: 240 });
  await expect(button(page, 'Agent mode')).toBeVisible();
  await messageBox.fill('abc');
  await page.keyboard.press('Control+.');
  await expect(button(page, 'Ask mode')).toBeVisible();
  await expect(page.locator('[aria-live]', { hasText: 'Ask mode: only answers.' })).toBeAttached();
  await host.runCommand('outrigger.agentMode');
  await expect(button(page, 'Agent mode')).toBeVisible();
  await host.runCommand('outrigger.chooseMode');
  await expect(page.getByRole('listbox', { name: 'Mode and strategy' })).toBeFocused();
  expect(await runAxe(page.mainFrame())).toEqual([]);
  for (const key of ['ArrowDown', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
  await expect(button(page, 'Agent · Planning mode')).toBeVisible();
  await expect(messageBox).toHaveValue('abc');
  await expect(messageBox).toBeFocused();
});

test('each Ctrl+. counts, however slow the host is', async ({ openPage }) => {
  const { page, messageBox } = await openPage();
  await expect(button(page, 'Agent mode')).toBeVisible();
  await messageBox.evaluate((box) => {
    for (const _ of [1, 2]) box.dispatchEvent(new KeyboardEvent('keydown', { key: '.', ctrlKey: true, bubbles: true }));
  });
  await expect(button(page, 'Plan mode')).toBeVisible();
});

test('every control of the toolbar stays whole and in view from 240 pixels up', async ({ openPage }) => {
  const { page, server, host, chatId, messageBox } = await openPage({ environment: { strategy: 'planning' } });
  server.reply({ text: 'Never sent.', holdAfter: '' });
  await send(page, 'Wait');
  await messageBox.fill('More');
  host.notify('changes/changed', { chatId, summary: { ...NO_CHANGES.shown, hasRecords: true, fileCount: 12 } });
  await expect(button(page, 'Changes: 12 files')).toBeVisible();
  for (const width of [240, 300, 420]) {
    await page.setViewportSize({ width, height: 600 });
    for (const control of await page.locator('.composer-toolbar button').all()) {
      await expect(control).toBeInViewport({ ratio: 1 });
    }
    const texts = page.locator('.composer-toolbar .picker-button-text');
    expect(await texts.evaluateAll((all) => all.filter((text) => text.scrollWidth > text.clientWidth).length)).toBe(0);
  }
});

test('the toolbar is one line from 240 pixels up, at rest and while typing during a run', async ({ openPage }) => {
  const { page, server, host, chatId, messageBox } = await openPage();
  // The button loads late, and hears nothing before that.
  await expect
    .poll(() => {
      host.notify('changes/changed', { chatId, summary: { ...NO_CHANGES.shown, hasRecords: true, fileCount: 12 } });
      return button(page, 'Changes: 12 files').isVisible();
    })
    .toBe(true);
  await expect(button(page, 'Reasoning effort: Auto')).toBeVisible();
  const controls = page.locator('.composer-toolbar > :is(button, .composer-actions)');
  const lines = () => controls.evaluateAll((all) => new Set(all.map((each) => each.getBoundingClientRect().top)).size);
  async function expectOneLine(): Promise<void> {
    for (const width of [240, 290, 360, 480, 560]) {
      await page.setViewportSize({ width, height: 600 });
      await expect.poll(lines, `at ${width} pixels`).toBe(1);
    }
  }
  await expectOneLine();

  server.reply({ text: 'Never sent.', holdAfter: '' });
  await send(page, 'Wait');
  await messageBox.fill('More');
  await expect(button(page, 'Steer')).toBeVisible();
  await expectOneLine();
});

test('comments on a plan outlast a chat switch, and steer the next turn', async ({ openPage }) => {
  const { page, server, host, chatId, messageBox } = await openPage({ width: 240 });
  host.tools.push(presentTool);
  server.reply(present());
  await send(page, '/plan Add a cache');
  await expect(rowAt(page, 1)).toContainText('Cache it.');
  await expect(page.locator('[aria-live]', { hasText: 'A plan is ready.' })).toBeAttached();
  await expect(messageBox).toBeFocused();
  await expect(page.locator('article img')).toHaveCount(0);
  await expect(rowAt(page, 1).getByRole('heading', { name: 'Goal' })).toHaveAttribute('aria-level', '3');
  await expect(rowAt(page, 1)).not.toContainText(/\d ms/);

  await button(page, 'Comment').click();
  await expect(commentBox(page)).toBeFocused();
  await commentBox(page).fill('Keep it small.');
  await page.getByRole('combobox', { name: 'Comment on' }).selectOption('“2. Test it”');
  await commentBox(page).fill('With Vitest.');
  expect(await runAxe(page.mainFrame())).toEqual([]);
  expect(await rowAt(page, 1).evaluate((row) => row.scrollWidth - row.clientWidth)).toBe(0);

  await send(page, '/new ');
  await expect(button(page, 'Agent mode')).toBeVisible();
  await host.receive({ id: 'open', method: 'chats/open', params: { chatId } });
  await expect(commentBox(page)).toHaveValue('With Vitest.');
  server.reply(present('1. Less'));
  await commentBox(page).press('Control+Enter');
  await expect(rowAt(page, 3)).toContainText('Less');
  expect((server.requests.at(-1)!.body.messages as { content: string }[]).at(-1)!.content).toBe(
    'My comments on “Plan: Cache”:\n- On the whole: Keep it small.\n- On “2. Test it”: With Vitest.',
  );
  await expect(commentBox(page)).toBeHidden();
  await expect(rowAt(page, 1)).toContainText('This is an earlier plan.');
  await expect(button(page, 'Proceed')).toHaveCount(1);
});

test('a long plan shows whole before Proceed, which the keyboard reaches', async ({ openPage }) => {
  const { page, server, host, messageBox } = await openPage();
  host.tools.push(presentTool);
  server.reply(present(`${'A line of the plan.\n\n'.repeat(300)}The very end.`));
  await send(page, '/plan Add a cache');
  await expect(page.getByText('The very end.')).toBeInViewport();
  await expect(button(page, 'Send')).toBeVisible();
  server.reply(present('All tests pass.', 'walkthrough'));
  server.reply({ text: 'Done.' });
  await messageBox.press('Shift+Tab');
  await expect(rowAt(page, 1)).toBeFocused();
  for (const key of ['Tab', 'Tab']) await page.keyboard.press(key);
  await expect(button(page, 'Proceed')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(rowAt(page, 3)).toContainText('The model’s own account.');
  await expect(rowAt(page, 1)).toContainText('You approved this plan.');
  await expect(rowAt(page, 1)).toBeFocused();
  await expect(button(page, 'Agent mode')).toBeVisible();
  await expect(button(page, 'Proceed')).toHaveCount(0);
});

test('a comment on a long walkthrough can name any step, and its box stays in view', async ({ openPage }) => {
  const { page, server, host } = await openPage();
  host.tools.push(presentTool);
  server.reply(present(`${'A line of the account.\n\n'.repeat(300)}## The very end`, 'walkthrough'));
  server.reply({ text: 'Done.' });
  await send(page, 'Explain');
  await expect(rowAt(page, 2)).toContainText('Done.');
  await button(page, 'Comment').click();
  await expect(page.getByRole('option', { name: '“The very end”' })).toBeAttached();
  await expect(commentBox(page)).toBeInViewport();
  await button(page, 'Show the rest').click();
  await expect(page.getByRole('heading', { name: 'The very end' })).toBeAttached();
});

test('the stage and the clock stay true while the model writes a call', async ({ openPage }) => {
  const { page, server, host } = await openPage({ width: 240 });
  host.tools.push(presentTool);
  const planning = server.reply({ ...present(), pieceLength: 8, holdAfter: 'Cache it.' });
  await send(page, '/plan Add a cache');
  await expect(page.locator('.status-line')).toContainText('Planning…');
  planning.release();

  const edit = { path: 'a.ts', content: `${'let a;\n'.repeat(200)}end` };
  server.reply({ calls: [{ name: 'files_write', arguments: edit }], pieceLength: 100, holdAfter: 'end' });
  await button(page, 'Proceed').click();
  const preview = page.getByRole('group', { name: 'Edit being written' });
  await expect(preview.getByRole('timer')).toBeInViewport({ ratio: 1 });
});

test('a plan in plain text has a way on', async ({ openPage }) => {
  const { page, server, messageBox } = await openPage();
  server.reply({ text: 'First this, then that.' });
  server.reply({ calls: [{ name: 'files_write', arguments: { path: 'a.ts' } }] });
  await send(page, '/plan Add a cache');
  await expect(button(page, 'Proceed with this reply')).toBeVisible();
  await expect(page.locator('[aria-live]', { hasText: 'If this reply is the plan' })).toBeAttached();
  expect(await runAxe(page.mainFrame())).toEqual([]);
  await button(page, 'Proceed with this reply').click();
  await expect(button(page, 'Allow once')).toBeVisible();
  await expect(messageBox).toBeFocused();
});

test('the status line names the stage, and its clock ticks in place, rests unseen and outlasts a reload', async ({
  openPage,
}) => {
  const { page, server, host } = await openPage({ messages: chatOf(40) });
  const [line, timer] = [page.locator('.status-line'), page.getByRole('timer', { name: 'Elapsed time' })];
  const seconds = async () => (await timer.innerText()).split(':').reduce((sum, part) => sum * 60 + Number(part), 0);
  const reply = server.reply({ reasoning: 'Let me see. More.', text: 'Done.', holdAfter: 'see.' });
  await send(page, 'Think');
  await expect(line).toContainText('Thinking…');
  await expect.poll(seconds).toBeGreaterThanOrEqual(1);
  const top = await topOf(rowAt(page, 40));
  await expect.poll(seconds).toBeGreaterThanOrEqual(3);
  expect(await topOf(rowAt(page, 40))).toBe(top);
  await expect(page.locator('[aria-live]', { hasText: /Thinking|\d:\d\d/ })).toHaveCount(0);

  await page.reload();
  await expect(line).toContainText('Thinking…');
  expect(await seconds()).toBeGreaterThanOrEqual(3);

  host.notify('view/visibility', { isVisible: false });
  await host.runCommand('outrigger.askMode');
  await expect(button(page, 'Ask mode')).toBeVisible();
  const resting = await seconds();
  await page.waitForTimeout(2100);
  expect(await seconds()).toBe(resting);
  host.notify('view/visibility', { isVisible: true });
  await expect.poll(seconds).toBeGreaterThanOrEqual(resting + 2);

  reply.release();
  await expect(line).toHaveText('');
});
