import { unlessAborted } from '../../../core/abort';
import type { Connection, Server } from '../parts';
import { connectionOn } from './connect';
import { requireSession, silentSession } from './sign-in.vscode';

export async function connect(server: Server, need: 'read' | 'write', signal: AbortSignal): Promise<Connection> {
  const session = await unlessAborted(need === 'read' ? silentSession(server) : requireSession(server, 'any'), signal);
  return connectionOn({ server, token: session?.accessToken, signal });
}
