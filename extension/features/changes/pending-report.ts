import { messageOf } from '../../../shared/errors';
import type { Edits } from '../../core/edits/edits';
import type { ToolContext, ToolOutput } from '../../core/tool';
import type { FindBaseline } from '../../core/workspace/baseline';
import { locate, type WorkspacePath } from '../../core/workspace/paths';
import { compareWithBaseline } from './baseline/compare';
import { reportComparison } from './baseline/report';
import type { OtherChanges } from './parts';
import { reportPendingChanges } from './pending-changes';

interface Sources {
  edits: Edits;
  others: OtherChanges;
  findBaseline?: FindBaseline;
}

/** Against the workspace's baseline where it has one, and otherwise against the chat's own records. */
export async function reportPending(
  sources: Sources,
  context: ToolContext,
  within?: WorkspacePath,
): Promise<ToolOutput> {
  const fromRecords = () => reportPendingChanges(sources.edits, sources.others, context, within);
  const compared = await fromBaseline(sources, context, within).catch(async (error: unknown) => {
    context.signal.throwIfAborted();
    const { content, summary } = await fromRecords();
    const warning = `WARNING: The comparison with HEAD failed, so there may be changes beyond this chat’s own. ${messageOf(error)}`;
    return { content: `${warning}\n\n${content}`, summary: `${summary}, not compared with HEAD` };
  });
  return compared ?? fromRecords();
}

async function fromBaseline(
  { edits: { workspace, journal }, others, findBaseline }: Sources,
  context: ToolContext,
  within?: WorkspacePath,
): Promise<ToolOutput | undefined> {
  const { scope, signal, chatId, maxResultTokens } = context;
  const baseline = await findBaseline?.(signal);
  if (!baseline) return undefined;
  const start = within ?? locate(workspace, scope?.kind === 'file' ? scope.uri : baseline.folder.uri);
  if (!start) return undefined;
  const recorded = (await journal.list(chatId)).flatMap(({ files }) => files.map(({ uri }) => uri));
  const touched = new Set([...recorded, ...others.unsaved(), ...others.watched()]);
  const comparison = await compareWithBaseline({ workspace, baseline, context }, start, touched);
  return reportComparison(baseline, start, comparison, maxResultTokens);
}
