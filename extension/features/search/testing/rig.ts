import { onTestFinished } from 'vitest';
import { diskWorkspace } from '../../../core/workspace/testing/disk-workspace';
import { toolContext } from '../../../core/workspace/testing/tool-context';
import type { IndexLimits } from '../host';
import { findForUser } from '../requests';
import { searchTool } from '../search-tool';
import { WorkspaceIndex } from '../workspace-index';

/** An index of a real temporary folder, not yet built. Nothing watches it. */
export async function indexOn(...setup: Parameters<typeof diskWorkspace>) {
  const disk = await diskWorkspace(...setup);
  const limits: IndexLimits = { maxFiles: 1000, maxFileBytes: 10_000, maxTotalBytes: 1_000_000 };
  const excludes: unknown[] = [];
  const index = new WorkspaceIndex({
    workspace: disk.workspace,
    limits: () => ({ ...limits }),
    excludeSettings: () => excludes,
    onStatus() {},
  });
  onTestFinished(() => index.dispose());

  async function paths(query: string) {
    index.start();
    await index.settle();
    return (await findForUser(index, undefined, query)).files.map(({ path }) => path);
  }

  async function call(input: { query: string; path?: string }, limit: { maxResultTokens?: number } = {}) {
    const context = { ...toolContext(), ...limit };
    return (await (await searchTool(index).prepare(input, context)).run(context)).content;
  }

  const changed = (...names: string[]) => names.forEach((name) => index.noteChange(disk.uriOf(name)));
  return { disk, limits, excludes, index, paths, call, changed };
}
