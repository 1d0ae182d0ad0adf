import { expect, it, vi } from 'vitest';
import { CHATS_IN_MEMORY } from '../../core/edits/journal';
import { change, editsOn, TEST_CHAT } from '../../core/edits/testing/edits';
import { diskWorkspace } from '../../core/workspace/testing/disk-workspace';
import { tempStorage } from '../../testing/temp-storage';
import { Ledgers } from './ledgers';

async function ledgersRig() {
  const real = tempStorage().storage;
  const storage = { ...real, read: vi.fn(real.read), write: vi.fn(real.write) };
  const { edits } = editsOn((await diskWorkspace({})).workspace, storage);
  const ledgers = new Ledgers({ journal: edits.journal, storage, notify() {}, logError() {} });
  edits.listeners.add((record) => ledgers.note(record));

  async function edit(chatId: string) {
    await change(edits, { [crypto.randomUUID()]: 'text' }, { chatId });
    await ledgers.settled();
  }
  return {
    real,
    storage,
    edit,
    async editInOtherChats(count: number) {
      for (let made = 0; made < count; made++) await edit(crypto.randomUUID());
    },
    fileCount: async () => (await ledgers.summaryOf(TEST_CHAT)).shown.fileCount,
    reads: () => storage.read.mock.calls.flat().filter((path) => path.includes(TEST_CHAT)).length,
  };
}

it('keeps the chats in use in memory, and reads one that was long unused again', async () => {
  const { storage, edit, editInOtherChats, fileCount, reads } = await ledgersRig();
  await edit(TEST_CHAT);
  storage.read.mockClear();
  for (let round = 0; round < 2; round++) {
    await editInOtherChats(CHATS_IN_MEMORY - 1);
    await edit(TEST_CHAT);
  }
  expect(reads()).toBe(0);

  await editInOtherChats(CHATS_IN_MEMORY);
  await edit(TEST_CHAT);
  expect(reads(), 'three records and the summary').toBe(4);
  expect(await fileCount()).toBe(4);
});

it('never forgets a summary that could not be stored', async () => {
  const { real, storage, edit, editInOtherChats, fileCount } = await ledgersRig();
  storage.write.mockImplementation((path, bytes) =>
    path.includes('summaries') ? Promise.reject(new Error('The disk is full.')) : real.write(path, bytes),
  );
  await edit(TEST_CHAT);
  await editInOtherChats(CHATS_IN_MEMORY);
  expect(await fileCount()).toBe(1);
});
