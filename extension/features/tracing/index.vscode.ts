import type { Feature } from '../../core/feature';
import { followChats, type FollowingParts } from '../../vscode/follow-chats';
import { setting } from '../../vscode/settings';

export function tracingFeature(parts: FollowingParts): Feature {
  const start = async () => (await import('./start.vscode')).startTracing(parts);
  return followChats(parts, 'outrigger.trace', () => setting('trace.enabled') && start());
}
