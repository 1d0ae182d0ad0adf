import { followChats, type Following, type FollowingParts } from '../../vscode/follow-chats';
import { setting } from '../../vscode/settings';

export function tracingFeature(parts: FollowingParts): Following {
  const start = async () => (await import('./start.vscode')).startTracing(parts);
  return followChats(parts, 'outrigger.trace', () => setting('trace.enabled') && start());
}
