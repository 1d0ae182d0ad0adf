import type { Edits } from '../../core/edits/edits';
import type { Feature } from '../../core/feature';
import { describeFolders } from './folders';

export function workspaceFeature(edits: Edits): Feature {
  return {
    tools: async () => (await import('./tools')).workspaceTools(edits),
    contextSources: [async () => describeFolders(edits.workspace.folders())],
  };
}
