import * as z from 'zod';
import { counted } from '../../../shared/amounts';
import { unlessAborted } from '../../core/abort';
import { SUMMARY_LENGTH } from '../../core/agent/gate';
import { CANCELLED_RESULT } from '../../core/agent/prompts';
import type { ContextSource } from '../../core/context-source';
import { noticeFor } from '../../core/failure';
import { oneLine } from '../../core/text';
import type { Tool, ToolContext, ToolOutput } from '../../core/tool';
import { AT_LIMIT, reportOf } from './prompts';
import { Subagent, subagentCard } from './subagent';

const LONGEST_SAVE_MS = 5000;

const schema = z.object({ task: z.string().trim().min(1).max(20_000) });

export function delegateTool(contextSources: ContextSource[]): Tool<z.infer<typeof schema>> {
  return {
    name: 'agent/delegate',
    description:
      'Have a read-only subagent research a broad question and report back. It sees only `task`. Several can run at once.',
    schema,
    effect: 'read',
    prepare: async ({ task }) => ({
      title: `Subagent: ${oneLine(task, 60)}`,
      card: subagentCard(task, []),
      // Each of its requests and calls has a deadline of its own.
      deadlineMs: Infinity,
      handlesStop: true,
      run: (context) => delegate(task, context, contextSources),
    }),
  };
}

async function delegate(task: string, context: ToolContext, contextSources: ContextSource[]): Promise<ToolOutput> {
  const { turn, signal, blobs } = context;
  if (!turn) throw new Error('Only the agent can start a subagent.');
  const subagent = new Subagent(task, context);
  const { transcript } = subagent;
  const ending = await subagent.run(turn, contextSources).then(
    (answer) => endingWith(answer, transcript.calls.length),
    (error: unknown) => (signal.aborted ? STOPPED : failure(error)),
  );
  // A storage that fails must not cost the report, or hold up Stop. The chat itself says that it is not saved.
  const id = await unlessAborted(transcript.storeIn(blobs), AbortSignal.timeout(LONGEST_SAVE_MS)).catch(
    () => undefined,
  );
  return { ...ending, card: subagent.card(id) };
}

const STOPPED: ToolOutput = { outcome: 'cancelled', content: CANCELLED_RESULT };

function endingWith(answer: string | undefined, calls: number): ToolOutput {
  if (answer === undefined) return { outcome: 'cancelled', content: AT_LIMIT, summary: 'The turn reached a limit' };
  return { content: reportOf(answer), summary: counted(calls, 'call') };
}

function failure(error: unknown): ToolOutput {
  const { title, detail = '' } = noticeFor(error);
  const cause = `${title} ${detail}`.trim();
  return { outcome: 'failed', content: `The subagent failed. ${cause}`, summary: oneLine(cause, SUMMARY_LENGTH) };
}
