import { byteSize, counted } from '../../../shared/amounts';
import { sleep } from '../../core/abort';
import type { Finding, HealthAction, HealthCheck } from '../../core/health';
import type { WorkspaceIndex } from './workspace-index';

/** A large workspace takes longer than anyone would wait for, and a build under way is no fault. */
const PATIENCE_MS = 5000;

const action: HealthAction = { label: 'Reindex', command: 'outrigger.reindexWorkspace' };

/** `start` begins the build where it would begin by itself anyway. */
export function indexChecks(index: WorkspaceIndex, start: () => void): HealthCheck[] {
  async function run(signal: AbortSignal): Promise<Finding> {
    const { workspace } = index.host;
    if (workspace.folders().length === 0) return { state: 'inapplicable', summary: 'No folder is open.' };
    if (!workspace.isTrusted()) return { state: 'inapplicable', summary: 'Nothing is indexed in Restricted Mode.' };
    start();
    await Promise.race([index.settle(), sleep(PATIENCE_MS, signal)]);
    const { problem, progress, gaps, files, bytes, updatedAt } = index.status;
    const holds = `${counted(files, 'file')} (${byteSize(bytes)})`;
    if (problem) return { state: 'failed', summary: problem, fix: 'Remove that cause, and reindex.', action };
    if (progress) return { state: 'passed', summary: `It is being built, and holds ${holds} so far.` };
    if (gaps.length > 0) {
      const fix =
        'Leave out what you do not need with search.exclude or .outriggerignore, or raise a limit that is named. Then reindex.';
      return { state: 'failed', summary: `It holds only ${holds}. ${gaps.join(' ')}`, fix, action };
    }
    if (!updatedAt) return { state: 'inapplicable', summary: 'It will be built at the first search.' };
    return { state: 'passed', summary: `It holds ${holds}, and is up to date.` };
  }
  return [{ section: 'Local features', name: 'Search index', run }];
}
