import { expect, test } from '../standalone';
import { button, chatOf, paragraphs, rowAt, send, topOf } from './support/chat';

test('only the reader stops and resumes following', async ({ openPage }) => {
  const { page, server } = await openPage({ messages: chatOf(1000) });
  const feed = page.getByRole('feed');
  const jump = button(page, 'Jump to latest');

  const first = server.reply({ text: `${paragraphs('Early')}\n\n${paragraphs('Late')}`, holdAfter: 'Early 59.' });
  await send(page, 'Go on');
  await expect(feed.getByText('Early 59.')).toBeInViewport();
  await expect(jump).toBeHidden();

  const mark = feed.getByText('Early 45.');
  await mark.hover();
  const restingTop = (await topOf(mark)) + 300;
  await page.mouse.wheel(0, -300);
  await expect.poll(() => topOf(mark)).toBeCloseTo(restingTop, 0);
  first.release();
  await expect(button(feed.getByRole('article').last(), 'Regenerate')).toBeEnabled();
  expect(await topOf(mark)).toBeCloseTo(restingTop, 0);
  await jump.click();
  await expect(feed.getByText('Late 59.')).toBeInViewport();

  const second = server.reply({ reasoning: paragraphs('Idea', 9), text: paragraphs('Next'), holdAfter: 'Idea 8.' });
  await send(page, 'Think');
  await feed.getByRole('button', { name: 'Reasoning' }).click();
  await expect(feed.getByText('Idea 8.')).toBeInViewport();
  await feed.getByRole('button', { name: 'Reasoning' }).click();
  second.release();
  await expect(feed.getByText('Next 59.')).toBeInViewport();
  await expect(jump).toBeHidden();
});

for (const isScrolled of [false, true]) {
  const outcome = isScrolled ? 'keeps the place of a reader who has scrolled' : 'resumes following';
  test(`closing what was opened during an answer ${outcome}`, async ({ openPage }) => {
    const { page, server } = await openPage({ messages: chatOf(40) });
    const feed = page.getByRole('feed');
    const reply = server.reply({ reasoning: 'An idea.', text: paragraphs('Line'), holdAfter: 'Line 2.' });
    await send(page, 'Think');
    await expect(feed.getByText('Line 2.')).toBeInViewport();
    await button(feed, 'Reasoning').click();
    await expect(feed.getByText('An idea.')).toBeInViewport();
    if (isScrolled) {
      const top = await topOf(feed.getByText('An idea.'));
      await page.mouse.wheel(0, -30);
      await expect.poll(() => topOf(feed.getByText('An idea.'))).toBeCloseTo(top + 30, 0);
    }
    await button(feed, 'Reasoning').click();
    reply.release();
    await expect(button(rowAt(page, 41), 'Regenerate')).toBeEnabled();
    await expect(feed.getByText(isScrolled ? 'Line 0.' : 'Line 59.')).toBeInViewport();
    await expect(button(page, 'Jump to latest')).toBeVisible({ visible: isScrolled });
  });
}
