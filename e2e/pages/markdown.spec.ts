import type { NewEvent } from '../../shared/events';
import { HEAVY_BLOCKS } from '../bench/workload/heavy-blocks';
import { expect, test } from '../standalone';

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
