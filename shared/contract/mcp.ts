import * as z from 'zod';
import type { McpInventory } from '../mcp';
import { returns } from './method';

const server = z.object({ id: z.string() });

export const mcpRequests = {
  /** With `rereads`, the settings and files are read again first. */
  'mcp/list': returns<McpInventory>()(z.object({ rereads: z.boolean() })),
  /** Begins to connect anew, and may ask for a sign-in, a token or an input. */
  'mcp/connect': returns()(server),
  /** Pings it and lists what it offers again. Returns the milliseconds that the ping took. */
  'mcp/probe': returns<number>()(server),
  /** Forgets its sign-in, token and inputs. */
  'mcp/sign-out': returns()(server),
  /** `digest` is of what the user was shown. Refused if the server is no longer that. */
  'mcp/allow': returns()(server.extend({ digest: z.string() })),
  'mcp/refuse': returns()(server),
  /** Sets a damaged file of consents aside, and starts again with none. */
  'mcp/reset': returns()(z.object({})),
  /** Opens the file that defines it, or else the setting. */
  'mcp/open': returns()(server.partial()),
};

export interface McpNotifications {
  'mcp/changed': Record<string, never>;
}
