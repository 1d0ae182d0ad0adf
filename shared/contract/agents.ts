import * as z from 'zod';
import type { AgentListing } from '../agents';
import { blobId } from '../events';
import { chatId } from './chat';
import { returns } from './method';

export const agentRequests = {
  /** What is known now. With `refresh`, it waits until every card has been read again. */
  'agents/list': returns<AgentListing>()(z.object({ refresh: z.boolean().optional() })),
  /** Without a name, the chat goes back to its model. */
  'agents/route': returns()(z.object({ chatId, name: z.string().optional(), skillId: z.string().optional() })),
  'agents/open-settings': returns()(z.object({})),
  /** Asks where to put a file that an agent returned. */
  'agents/save-file': returns()(z.object({ chatId, name: z.string(), blob: blobId })),
};

export interface AgentNotifications {
  'agents/changed': Record<string, never>;
}
