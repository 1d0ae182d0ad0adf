import type { Feature } from '../../core/feature';
import type { Workspace } from '../../core/workspace/workspace';

/** `paths` are the folders that hold skills, within each workspace folder. */
export function skillsFeature(workspace: Workspace, paths: () => string[]): Feature {
  return { tools: async () => [(await import('./search-tool')).searchSkillsTool(workspace, paths)] };
}
