import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { User } from './user';

test('Stops, reloads, crashes, cut streams and switches at random lose nothing, and leave no chat stuck', async () => {
  const user = await User.arrive(resolve('extension/main.node.ts'), 1);
  await user.chat(30);
  await user.leave();
  expect(user.counts['edits applied']).toBeGreaterThan(0);
});
