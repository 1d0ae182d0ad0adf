import { sha256 } from '../hash';
import type { Blobs } from '../tool';
import { encodeText, type Storage } from './storage';

export function blobsIn(storage: Storage, chatFolder: string): Blobs {
  const pathOf = (id: string) => `${chatFolder}/blobs/${id}`;
  return {
    async put(content) {
      const bytes = typeof content === 'string' ? encodeText(content) : content;
      const id = await sha256(bytes);
      await storage.write(pathOf(id), bytes);
      return id;
    },

    async get(id) {
      const bytes = await storage.read(pathOf(id));
      if (!bytes) throw new Error('This content is missing from the chat’s storage.');
      return bytes;
    },
  };
}
