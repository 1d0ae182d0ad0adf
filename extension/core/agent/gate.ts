import { messageOf } from '../../../shared/errors';
import type { CallOutcome, EventOf } from '../../../shared/events';
import { unlessAborted } from '../abort';
import type { ModelCall } from '../model';
import { head, oneLine } from '../text';
import { MAX_RESULT_CHARACTERS, type Tool, type ToolContext } from '../tool';
import { CANCELLED_RESULT, deniedResult, overdueResult } from './prompts';
import { findTool, parseArguments, unknownTool } from './tool-arguments';
import type { Turn } from './turn';

export const DEADLINE_MS: number = 120_000;

const SUMMARY_LENGTH = 300;

export interface CallResult {
  tool: string;
  arguments: string;
  effect?: Tool['effect'];
  outcome: CallOutcome;
  content: string;
}

interface Call extends ModelCall {
  row: number;
  tool?: Tool;
}

type Ending = Omit<EventOf<'call-ended'>, 'type' | 'at' | 'row'>;

/** Runs the calls of one reply in their order: neighbouring reads side by side, the rest one by one. Each gets one result. */
export async function runCalls(turn: Turn, modelCalls: ModelCall[]): Promise<CallResult[]> {
  turn.setActivity({ kind: 'tools' });
  const results: Promise<CallResult>[] = [];
  for (const call of modelCalls.map((modelCall) => recordCall(turn, modelCall))) {
    const runsAlone = call.tool !== undefined && call.tool.effect !== 'read';
    if (runsAlone) await Promise.all(results);
    results.push(runCall(turn, call));
    if (runsAlone) await Promise.all(results);
  }
  const ended = await Promise.all(results);
  turn.signal.throwIfAborted();
  return ended;
}

function recordCall(turn: Turn, call: ModelCall): Call {
  const tool = findTool(turn.capabilities().tools, call.name);
  const row = turn.log.state.rowCount;
  const { id, name, replay } = call;
  turn.record({ type: 'call', row, id, tool: tool?.name ?? head(name, 200), arguments: call.arguments, replay });
  return { ...call, row, tool };
}

async function runCall(turn: Turn, call: Call): Promise<CallResult> {
  const ending = await passGate(turn, call).catch((error: unknown): Ending => {
    if (turn.signal.aborted && error === turn.signal.reason) return { outcome: 'cancelled', content: CANCELLED_RESULT };
    return { outcome: 'failed', content: messageOf(error), summary: oneLine(messageOf(error), SUMMARY_LENGTH) };
  });
  const content = bounded(ending.content);
  turn.record({ type: 'call-ended', row: call.row, ...ending, content });
  return { tool: call.name, arguments: call.arguments, effect: call.tool?.effect, outcome: ending.outcome, content };
}

async function passGate(turn: Turn, call: Call): Promise<Ending> {
  const { row, tool } = call;
  turn.signal.throwIfAborted();
  if (!tool) throw unknownTool(turn.capabilities().tools, call.name);
  const input = parseArguments(tool, call.arguments);

  let startedAt = performance.now();
  const prepared = await withDeadline(turn, row, (context) => unlessAborted(tool.prepare(input, context), turn.signal));
  const asks = tool.effect !== 'read';
  turn.record({ type: 'call-prepared', row, title: prepared.title, card: prepared.card, asks });

  if (asks) {
    const { allowed, reason } = await turn.ask(row, prepared.title);
    turn.record({ type: 'call-decided', row, allowed, reason });
    if (!allowed) {
      return { outcome: 'denied', content: deniedResult(reason), summary: reason && oneLine(reason, SUMMARY_LENGTH) };
    }
    startedAt = performance.now();
  }

  // Stop abandons a read. Anything else is awaited, so that its result says what really happened.
  const output = await withDeadline(turn, row, (context) =>
    asks ? prepared.run(context) : unlessAborted(prepared.run(context), turn.signal),
  );
  return { ...output, outcome: 'completed', milliseconds: Math.round(performance.now() - startedAt) };
}

async function withDeadline<Value>(turn: Turn, row: number, work: (context: ToolContext) => Promise<Value>) {
  turn.signal.throwIfAborted();
  const deadline = new AbortController();
  const expire = () => deadline.abort(new Error(overdueResult(DEADLINE_MS)));
  const timer = setTimeout(expire, DEADLINE_MS);
  try {
    const context = toolContext(turn, row, AbortSignal.any([turn.signal, deadline.signal]));
    return await unlessAborted(work(context), deadline.signal);
  } finally {
    clearTimeout(timer);
  }
}

function toolContext({ log, conversation, record }: Turn, row: number, signal: AbortSignal): ToolContext {
  return {
    signal,
    blobs: log.blobs,
    seenVersion: (uri) => conversation.versions.get(uri),
    journal(files) {
      record({ type: 'files-journaled', row, files });
      return log.flush();
    },
  };
}

function bounded(content: string): string {
  if (content.length <= MAX_RESULT_CHARACTERS) return content;
  const kept = head(content, MAX_RESULT_CHARACTERS);
  return `${kept}\n[Truncated: ${content.length - kept.length} more characters were left out.]`;
}
