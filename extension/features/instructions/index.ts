import type { ContextSource } from '../../core/context-source';
import type { Feature } from '../../core/feature';
import type { Workspace } from '../../core/workspace/workspace';
import type { RuleSettings } from './rules';

export function instructionsFeature(workspace: Workspace, settings: () => RuleSettings): Feature {
  let loaded: Promise<{ source: ContextSource; dispose(): void }> | undefined;
  const load = () => (loaded ??= import('./rules').then(({ watchRules }) => watchRules(workspace, settings)));
  return {
    contextSources: [async (query) => (await load()).source(query)],
    disposables: [{ dispose: async () => (await loaded)?.dispose() }],
  };
}
