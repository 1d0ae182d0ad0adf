import type { Selection } from '../../../shared/models';
import type { Feature } from '../../core/feature';
import { followChats, type FollowingParts } from '../../vscode/follow-chats';
import { setting } from '../../vscode/settings';
import { logProblems } from './problem-log';

type Parts = FollowingParts & { models: { profileFor(selection: Selection): { label: string } } };

export function tracingFeature(parts: Parts): Feature {
  logProblems({ ...parts, labelOf: (selection) => parts.models.profileFor(selection).label });
  const start = async () => (await import('./start.vscode')).startTracing(parts);
  return followChats(parts, 'outrigger.trace', () => setting('trace.enabled') && start());
}
