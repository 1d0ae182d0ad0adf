import * as z from 'zod';
import { JsonFile } from './json-file';
import type { Storage } from './storage';

/** Lets the history list skip the log. All but `version` can be rebuilt from it. */
const chatHeader = z.object({
  version: z.int().optional(),
  title: z.string().catch(''),
  updatedAt: z.number().catch(0),
});
export type ChatHeader = z.infer<typeof chatHeader>;

export const CHATS_FOLDER: string = 'chats';

export function folderOf(chatId: string): string {
  return `${CHATS_FOLDER}/${chatId}`;
}

export function headerOf(storage: Storage, chatId: string): JsonFile<ChatHeader> {
  return new JsonFile(storage, `${folderOf(chatId)}/chat.json`, chatHeader);
}
