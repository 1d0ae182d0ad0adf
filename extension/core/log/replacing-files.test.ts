import { expect, test } from 'vitest';
import { readRows } from '../chat/read-rows';
import { ChatLog } from './chat-log';
import { replacingFiles } from './replacing-files';

/** A window on `disk` whose page closes after `steps` changes to it, as the editor's file system makes them. */
function openWindow(disk: Map<string, Uint8Array>, steps = Infinity) {
  function change(apply: () => unknown) {
    if (steps-- <= 0) throw new Error('The page has closed.');
    apply();
  }
  const files = replacingFiles({
    read: async (path) => disk.get(path),
    list: async (folder) => [...disk.keys()].map((path) => path.slice(folder.length + 1)),
    async write(path, content) {
      change(() => disk.set(path, content.subarray(0, 10)));
      change(() => disk.set(path, content));
    },
    async rename(from, to) {
      change(() => disk.delete(to));
      change(() => disk.set(to, disk.get(from)!) && disk.delete(from));
    },
  });
  return ChatLog.open({ ...files, lock: async () => undefined }, 'c');
}

async function add(log: ChatLog, text: string) {
  log.append({ type: 'user', row: log.state.rowCount, text, attachments: [] });
  await log.flush();
}

test('no stored message is lost, wherever two pages in a row close during a write', async () => {
  for (let first = 0; first <= 4; first++) {
    for (let second = 0; second <= 6; second++) {
      const disk = new Map<string, Uint8Array>();
      await add(await openWindow(disk), 'Stored');
      await add(await openWindow(disk, first), 'Maybe').catch(() => {});
      const between = await openWindow(disk, second);
      const seen = await readRows(between, 0, between.state.rowCount);
      await add(between, 'Perhaps').catch(() => {});

      expect(seen[0]).toMatchObject({ text: 'Stored' });
      expect(await readRows(await openWindow(disk), 0, seen.length)).toEqual(seen);
    }
  }
});
