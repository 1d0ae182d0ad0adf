import { messageOf } from '../../../shared/errors';
import type { EventOf } from '../../../shared/events';
import type { Decision } from '../../../shared/permissions';
import { unlessAborted } from '../abort';
import type { ModelCall } from '../model';
import { oneLine } from '../text';
import type { PreparedCall, Tool, ToolContext } from '../tool';
import { verdictOn } from './permission';
import { deniedResult, FORBIDDEN_RESULT, overdueResult, revisionResult, withComment } from './prompts';
import { parseArguments, unknownTool } from './tool-arguments';
import type { GateContext } from './turn';

export const DEADLINE_MS: number = 120_000;
export const SUMMARY_LENGTH: number = 300;

const REPEAT_CAUTION = 'This call was interrupted before, so it asks again.';

export interface Call extends ModelCall, Pick<EventOf<'call'>, 'row' | 'byUser' | 'repeats'> {
  tool?: Tool;
}

export type Ending = Omit<EventOf<'call-ended'>, 'type' | 'at' | 'row'>;

/** The one way from a call to its effect: saved rules, the schema, `prepare`, approval, then `run` under a deadline. */
export async function passGate(gate: GateContext, call: Call): Promise<Ending> {
  const { row, tool, byUser = false } = call;
  gate.signal.throwIfAborted();
  if (!tool) throw unknownTool(gate.capabilities().tools, call.name);
  const standing = await gate.permissions.standingOf(tool, gate.chatId);
  if (standing.rule === 'deny') return { outcome: 'denied', content: FORBIDDEN_RESULT, summary: 'Always denied' };
  const input = parseArguments(tool, call.arguments);

  const isRead = tool.effect === 'read';
  const cautions = new Set(call.repeats !== undefined && !isRead ? [REPEAT_CAUTION] : []);
  const timed = <Value>(work: (context: ToolContext) => Promise<Value>) => withDeadline(gate, row, cautions, work);
  let startedAt = performance.now();
  let prepared = await timed((context) => unlessAborted(tool.prepare(input, context), gate.signal));

  const caution = oneLine([...cautions].join(' '), 2 * SUMMARY_LENGTH) || undefined;
  const mustAsk = caution !== undefined || byUser;
  const verdict = verdictOn(tool, standing, mustAsk);
  const show = ({ title, card }: PreparedCall) =>
    gate.record({ type: 'call-prepared', row, title, card, caution, ...verdict });
  show(prepared);

  let decision: Decision = { allowed: true };
  if (verdict.asks) {
    decision = await gate.ask(row, {
      title: prepared.title,
      async amend(file, text) {
        const amended = await timed(async (context) => prepared.amend?.(file, text, context));
        if (!amended) throw new Error('This call has no text to change.');
        gate.signal.throwIfAborted();
        show((prepared = amended));
      },
    });
    gate.record({ type: 'call-decided', row, allowed: decision.allowed, reason: decision.reason });
    if (!byUser && !(mustAsk && decision.allowed)) await remember(gate, tool, decision);
    if (!decision.allowed) return denial(decision);
    startedAt = performance.now();
  }

  if (!isRead) await storeCall(gate);
  // Stop abandons a read. Anything else is awaited, so that its result says what really happened.
  const output = await timed((context) => {
    const running = prepared.run(context, decision.review);
    return isRead ? unlessAborted(running, gate.signal) : running;
  });
  const content = withComment(output.content, decision.reason);
  return { ...output, content, outcome: 'completed', milliseconds: Math.round(performance.now() - startedAt) };
}

async function remember({ permissions, chatId }: GateContext, tool: Tool, decision: Decision): Promise<void> {
  if (!decision.remember) return;
  await permissions.remember(
    tool,
    decision.allowed ? 'allow' : 'deny',
    decision.remember === 'chat' ? chatId : undefined,
  );
}

function denial({ reason, revises }: Decision): Ending {
  const summary = reason && oneLine(revises ? `Revise: ${reason}` : reason, SUMMARY_LENGTH);
  return { outcome: 'denied', content: revises ? revisionResult(reason) : deniedResult(reason), summary };
}

/** An effect that the log does not know of could be repeated after a crash. */
async function storeCall({ log, signal }: GateContext): Promise<void> {
  const stored = log.flush().catch((error: unknown) => {
    throw new Error(`The chat could not be saved, so this call did not run. ${messageOf(error)}`, { cause: error });
  });
  await unlessAborted(stored, signal);
}

async function withDeadline<Value>(
  { chatId, log, conversation, signal }: GateContext,
  row: number,
  cautions: Set<string>,
  work: (context: ToolContext) => Promise<Value>,
): Promise<Value> {
  signal.throwIfAborted();
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(new Error(overdueResult(DEADLINE_MS))), DEADLINE_MS);
  const context: ToolContext = {
    chatId,
    row,
    scope: log.state.selection.scope,
    blobs: log.blobs,
    signal: AbortSignal.any([signal, deadline.signal]),
    seenVersion: (uri) => conversation.versions.get(uri),
    caution: (reason) => void cautions.add(reason),
  };
  try {
    return await unlessAborted(work(context), deadline.signal);
  } finally {
    clearTimeout(timer);
  }
}
