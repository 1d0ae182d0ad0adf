import type { NewEvent } from '../../shared/events';
import { HEAVY_BLOCKS } from '../bench/workload/heavy-blocks';
import { expect, test } from '../standalone';
import { expectFocusOn, expectFormatted, nextFrames, paragraphs, rowAt, send } from './support/chat';

const replyOf = (text: string): NewEvent[] => [
  { type: 'reply-text', row: 0, channel: 'answer', text },
  { type: 'reply-ended', row: 0, outcome: 'complete' },
];

test('code that is selected by hand is copied exactly', async ({ openPage }) => {
  const code = Array.from({ length: 80 }, (_, line) => (line % 4 === 3 ? '' : `  let a${line} = 1;`)).join('\n') + '}';
  const { page } = await openPage({ messages: replyOf('```ts\n' + code + '\n```') });
  const block = page.getByRole('group', { name: 'ts code' });
  await expect(block.locator('span[style*="color"]').first()).toBeAttached();
  await block.selectText();
  await page.keyboard.press('ControlOrMeta+C');
  expect((await page.evaluate(() => navigator.clipboard.readText())).trimEnd()).toBe(code);
});

test('a chat in which a model looped opens, and is drawn to its end', async ({ openPage }) => {
  const blocks = [HEAVY_BLOCKS['nested bullets'], HEAVY_BLOCKS['nested lists'], HEAVY_BLOCKS['closing brackets']];
  const { page } = await openPage({ messages: replyOf([...blocks, '**The end**'].join('\n\n')) });
  await expect(page.locator('strong').last()).toHaveText('The end');
  await expect(page.locator('strong').last()).toBeInViewport();
  await expect(page.getByRole('list').nth(1).getByRole('listitem')).toHaveCount(300);
});

test('code that grows out of sight has its full height before it is seen', async ({ openPage }) => {
  const { page, server } = await openPage({ height: 400 });
  const code = Array.from({ length: 20 }, (_, line) => `line ${line};`).join('\n');
  const reply = server.reply({ text: `${paragraphs('Before')}\n\n\`\`\`\n${code}\n\`\`\``, holdAfter: 'line 3;' });
  await send(page, 'Write');
  await expect(page.getByText('line 2;')).toBeInViewport();
  await nextFrames(page);
  await rowAt(page, 1).press('Control+Home');
  await expectFocusOn(rowAt(page, 0));
  await nextFrames(page);
  reply.release();
  await expectFormatted(rowAt(page, 1));
  const heightOfReply = () => rowAt(page, 1).evaluate(({ clientHeight }) => clientHeight);
  const unseen = await heightOfReply();

  await page.keyboard.press('End');
  await expect(page.getByText('line 19;')).toBeInViewport();
  await nextFrames(page);
  expect(await heightOfReply()).toBe(unseen);
});
