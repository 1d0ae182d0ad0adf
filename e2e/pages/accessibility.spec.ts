import { answer } from '../bench/workload/workload';
import { expect, test } from '../standalone';
import { runAxe } from './support/axe';
import { button, chatOf, expectFormatted, rowAt, send } from './support/chat';

test('nothing overflows sideways at 150 pixels', async ({ openPage }) => {
  const wide = `${'wide'.repeat(30)}\n\n\`\`\`\n${'wide '.repeat(30)}\n\`\`\``;
  const { page } = await openPage({ messages: chatOf(2, () => wide), width: 150, height: 400 });
  await rowAt(page, 1).press('Control+Home');
  await button(page, 'Edit').click();
  await page.keyboard.press('Control+F');
  await page.getByRole('textbox', { name: 'Find' }).fill('wide');
  await expect(page.getByRole('search')).toContainText('of 120');
  const overflowing = await page
    .locator('#transcript, .find-bar, article')
    .evaluateAll((all) => all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.className));
  expect(overflowing).toEqual([]);
});

for (const width of [420, 240]) {
  test(`axe finds nothing in previews, a streaming reply or an approval at ${width} pixels`, async ({ openPage }) => {
    const { page, server } = await openPage({ messages: chatOf(2, () => 'Word. '.repeat(6000)), width });
    await expect(button(rowAt(page, 1), 'Open whole message')).toBeInViewport();
    await expectFormatted(rowAt(page, 1));
    expect(await runAxe(page.mainFrame())).toEqual([]);

    const reply = server.reply({
      text: '## Plan\n\n| A | B |\n| - | - |\n| 1 | 2 |\n\n```ts\nconst wide = "a line that is too wide for the view";\nlet held;\n```',
      calls: [{ name: 'files_write', arguments: { path: 'a.ts' } }],
      holdAfter: 'held',
    });
    await send(page, 'Go on');
    await expect(rowAt(page, 3)).toContainText('held');
    expect(await runAxe(page.mainFrame())).toEqual([]);
    reply.release();
    await expect(button(page, 'Allow once')).toBeVisible();
    expect(await runAxe(page.mainFrame())).toEqual([]);
  });
}

test('every heading of a long reply ranks below the heading of its message', async ({ openPage }) => {
  const { page } = await openPage({
    messages: chatOf(2, (row) => (row ? answer().replaceAll('## ', '#### ') : undefined)),
  });
  await expect(rowAt(page, 1).locator('h4[aria-level="2"]')).toHaveText(['Part 1', 'Part 2', 'Part 3', 'Part 4']);
});

test('with reduced motion, nothing moves while the agent works', async ({ openPage }) => {
  const { page, server } = await openPage();
  const countAnimations = () => page.evaluate(() => document.getAnimations().length);
  server.reply({ text: 'Never sent.', holdAfter: '' });
  await send(page, 'Wait');
  await expect(page.getByText('Waiting for the model…')).toBeVisible();
  expect(await countAnimations()).toBeGreaterThan(0);
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await expect.poll(countAnimations).toBe(0);
});
