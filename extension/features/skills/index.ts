import type { Feature } from '../../core/feature';
import type { Workspace } from '../../core/workspace/workspace';

export function skillsFeature(_workspace: Workspace, _paths: () => string[]): Feature {
  return {};
}
