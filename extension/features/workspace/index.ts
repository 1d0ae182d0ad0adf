import type { Edits } from '../../core/edits/edits';
import type { Feature } from '../../core/feature';
import { describeFolders } from './folders';
import type { Sieve } from './sieve';

export function workspaceFeature(edits: Edits, loadSieve?: () => Promise<Sieve | undefined>): Feature {
  return {
    tools: async () => (await import('./tools')).workspaceTools(edits, await loadSieve?.()),
    contextSources: [async () => describeFolders(edits.workspace.folders())],
  };
}
