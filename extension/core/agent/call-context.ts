import type { Decision } from '../../../shared/permissions';
import { unlessAborted } from '../abort';
import { Serial } from '../serial';
import type { Question, ToolContext } from '../tool';
import { Deadline } from './deadline';
import { isTurn, type GateContext } from './turn';

export const DEADLINE_MS: number = 120_000;

interface Stage {
  row: number;
  cautions: Set<string>;
  maxResultTokens?: number;
  deadlineMs?: number;
  /** Absent while the call is being prepared. */
  ask?(question: Question): Promise<Decision>;
}

/** Does one stage of a call, with the context that its tool works with, under a deadline. */
export async function withContext<Value>(
  gate: GateContext,
  { row, cautions, maxResultTokens, deadlineMs = DEADLINE_MS, ask }: Stage,
  work: (context: ToolContext) => Promise<Value>,
): Promise<Value> {
  const { chatId, log, conversation } = gate;
  gate.signal.throwIfAborted();
  const deadline = new Deadline(deadlineMs);
  const signal = AbortSignal.any([gate.signal, deadline.signal]);
  const questions = new Serial();
  const context: ToolContext = {
    chatId,
    row,
    signal,
    scope: log.state.selection.scope,
    blobs: log.blobs,
    maxResultTokens,
    turn: isTurn(gate) ? gate : undefined,
    seenVersion: (uri) => conversation.versions.get(uri),
    caution: (reason) => void cautions.add(reason),
    show: (progress) => gate.showProgress(row, progress),
    ask: (question) =>
      questions.run(async () => {
        signal.throwIfAborted();
        if (!ask) throw new Error('A call can ask only while it runs.');
        return deadline.pauseFor(ask(question));
      }),
  };
  try {
    return await unlessAborted(work(context), deadline.signal);
  } finally {
    deadline.end();
  }
}
