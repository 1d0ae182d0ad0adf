import { expect, test, vi } from 'vitest';
import { tempStorage } from '../../../testing/temp-storage';
import { Access } from './access';

test('a caller whose question was dismissed is listed, and can still be allowed', async () => {
  const { storage } = tempStorage();
  const askUser = vi.fn(async () => undefined);
  const open = () => new Access({ storage, askUser, onChange() {}, logError() {} });
  const access = open();
  const [first, second] = [
    { id: 'a.one', name: 'One' },
    { id: 'a.two', name: 'Two' },
  ];
  for (const caller of [first, second, first]) await expect(access.admit(caller)).rejects.toThrow('not allowed');
  expect(askUser).toHaveBeenCalledTimes(2);
  expect((await access.list()).callers).toMatchObject([first, second]);

  await access.set(first.id, true);
  await access.admit(first);
  expect((await open().list()).callers).toEqual([{ ...first, isAllowed: true }]);
});
