import { expect, onTestFinished, test, vi } from 'vitest';
import { eventually } from '../../../shared/testing/waiting';
import { host } from '../../testing/host';
import { chatId, serveChat, user } from '../testing/chat';
import { createRowLoader } from './row-loader';

async function load(count: number) {
  const chat = serveChat(Array.from({ length: count }, (_, index) => user(`Message ${index}`)));
  const loader = createRowLoader(chatId);
  onTestFinished(loader.connect());
  const holding = (index: number) =>
    eventually(() => expect(loader.store.getState().current.get(index)).toEqual(chat.rows[index]));
  await holding(count - 1);
  return { chat, loader, holding };
}

test('opening a long chat fetches one page', async () => {
  const { chat, loader } = await load(100_000);
  expect(chat.pageRequests).toHaveLength(1);
  expect(loader.store.getState().current.size).toBe(50);
});

test('scrolling up fetches whole pages, and lets far rows go, except the focused one and the last', async () => {
  const { chat, loader, holding } = await load(5000);
  for (let first = 4990; first >= 3000; first -= 10) {
    loader.show({ first, last: first + 9, focused: 4500 });
    await holding(first);
  }
  const { current } = loader.store.getState();
  expect(current.size).toBeLessThanOrEqual(400);
  expect([4400, 4500, 4999].map((index) => current.has(index))).toEqual([false, true, true]);
  expect(chat.pageRequests.length).toBeLessThan(45);
});

test('a missed batch makes it ask again', async () => {
  const { chat, loader, holding } = await load(3);
  loader.show({ first: 0, last: 2 });
  chat.change([{ op: 'set', index: 1, row: user('Unheard') }], { isLost: true });
  chat.add(user('Heard'));
  await holding(1);
  expect(loader.store.getState().current.get(1)).toMatchObject({ text: 'Unheard' });
});

test('a host that has lost rows is reported, and not asked for ever', async () => {
  const { loader } = await load(500);
  const answer = vi.fn(() => ({ sequence: 0, rowCount: 500, start: 0, rows: [] }));
  host.handle({ 'chat/rows': answer });
  loader.show({ first: 0, last: 5 });
  await eventually(() => expect(loader.store.getState().problem).toBe('Part of this chat is missing.'));
  expect(answer).toHaveBeenCalledOnce();
});
