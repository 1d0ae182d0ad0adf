import type { JournalEntry } from '../../../../shared/events';
import { sha256 } from '../../hash';

/** What the gate gives a tool, kept in memory. */
export function toolContext() {
  const stored = new Map<string, Uint8Array>();
  const controller = new AbortController();
  const versions: Record<string, string> = {};
  const journaled: JournalEntry[] = [];
  return {
    versions,
    journaled,
    stop: () => controller.abort(),
    blobText: (id?: string) => id && Buffer.from(stored.get(id)!).toString(),
    signal: controller.signal,
    blobs: {
      async put(content: Uint8Array | string) {
        const id = await sha256(content);
        stored.set(id, Buffer.from(content));
        return id;
      },
      get: async (id: string) => stored.get(id)!,
    },
    seenVersion: (uri: string) => versions[uri],
    journal: async (files: JournalEntry[]) => void journaled.push(...files),
  };
}
