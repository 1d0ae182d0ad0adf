import * as z from 'zod';
import type { Destinations, Library, Pull } from '../ollama';
import { chatId } from './chat';
import { returns } from './method';

/** `server` is a destination's id. */
const place = z.object({ server: z.string(), model: z.string() });

export const ollamaRequests = {
  /** Contacts no server. */
  'ollama/destinations': returns<Destinations>()(z.object({ chatId })),
  'ollama/library': returns<Library>()(z.object({ chatId, server: z.string() })),
  /** For the chat, or without one as the default. */
  'ollama/choose': returns()(place.extend({ chatId: chatId.optional() })),
  'ollama/delete': returns()(place),
  /** `start` also resumes and retries, and `cancel` also dismisses. */
  'ollama/pull': returns()(place.extend({ action: z.enum(['start', 'pause', 'cancel']) })),
};

export interface OllamaNotifications {
  'ollama/pulls': { pulls: Pull[] };
}
