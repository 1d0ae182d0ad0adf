import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { User } from './user';

const WANTED = [
  'Stops',
  'crashes',
  'page reloads',
  'chat switches',
  'messages during a turn',
  'replies cut',
  'replies hung',
  'calls denied',
  'edits applied',
];

// `npm run bench -- soak` does the same for 5,000 turns, and watches the heap.
test('Stops, reloads, crashes, cut streams and switches at random lose nothing, and leave no chat stuck', async () => {
  const user = await User.arrive(resolve('extension/main.node.ts'), 1);
  // A new window takes seconds to load from source.
  user.endsLeft = { close: 0, crash: 1 };
  const missing = () => WANTED.filter((what) => !user.counts[what]);
  for (let round = 0; round < 50 && missing().length > 0; round++) await user.chat(15);
  await user.leave();
  expect(missing()).toEqual([]);
});
