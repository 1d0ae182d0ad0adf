import type { SkillListing } from '../../../shared/skills';
import type { Feature } from '../../core/feature';
import type { Workspace } from '../../core/workspace/workspace';

export function skillsFeature(
  workspace: Workspace,
  paths: () => string[],
): Feature & { list(): Promise<SkillListing>; forget(): void } {
  return {
    tools: async () => [(await import('./search-tool')).searchSkillsTool(workspace, paths)],
    list: async () => ({ skills: [], prompts: [], collisions: [], skipped: [] }),
    forget() {},
  };
}
