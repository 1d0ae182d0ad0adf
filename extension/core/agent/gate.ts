import { messageOf } from '../../../shared/errors';
import type { EventOf } from '../../../shared/events';
import type { Decision } from '../../../shared/permissions';
import { unlessAborted } from '../abort';
import type { ModelCall } from '../model';
import { oneLine } from '../text';
import { isOutside, type Effect, type Question, type Tool, type ToolContext, type ToolOutput } from '../tool';
import { withContext } from './call-context';
import { lapseOf } from './lapse';
import { refusalByMode } from './mode';
import { offeredTools } from './offered-tools';
import { verdictOn } from './permission';
import { deniedResult, FORBIDDEN_RESULT, revisionResult, withComment } from './prompts';
import { parseArguments, unknownTool } from './tool-arguments';
import type { GateContext, Request } from './turn';

export const SUMMARY_LENGTH: number = 300;

/** Of one result. Each goes with every later request. */
const MOST_IMAGES = 8;

const REPEAT_CAUTION = 'This call was interrupted before, so it asks again.';

export interface Call extends ModelCall, Pick<EventOf<'call'>, 'row' | 'byUser' | 'automatic' | 'repeats'> {
  tool?: Tool;
}

export type Ending = Omit<EventOf<'call-ended'>, 'type' | 'at' | 'row'> &
  Pick<ToolOutput, 'endsTurn' | 'isSized' | 'showsEnds'>;

/** The one way from a call to its effect: saved rules, the mode, the schema, `prepare`, approval, then `run`. */
export async function passGate(gate: GateContext, call: Call, maxResultTokens?: number): Promise<Ending> {
  const { row, tool, byUser = false } = call;
  gate.signal.throwIfAborted();
  const capabilities = await gate.capabilities();
  if (!tool) throw unknownTool(offeredTools(gate.log.state, capabilities), call.name);
  // The user and Outrigger itself also call tools that are in no list.
  const isListed =
    !(byUser || call.automatic) || isOutside(tool) || capabilities.tools.some(({ name }) => name === tool.name);
  // It may have waited behind another call of its step.
  const earlyLapse = isListed && lapseOf(tool, capabilities.tools);
  if (earlyLapse) return earlyLapse;
  const standing = await gate.permissions.standingOf(tool, gate.chatId);
  if (standing.rule === 'deny') return { outcome: 'denied', content: FORBIDDEN_RESULT, summary: 'Always denied' };
  const refusalOf = (effect: Effect) => (byUser ? undefined : refusalByMode(gate.log.state, effect));
  // Only a command can turn out to be a read, once it is prepared.
  const earlyRefusal = tool.effect === 'write' && refusalOf(tool.effect);
  if (earlyRefusal) return earlyRefusal;
  const input = parseArguments(tool, call.arguments);

  const cautions = new Set(call.repeats !== undefined && tool.effect !== 'read' ? [REPEAT_CAUTION] : []);
  const stage = { row, cautions, maxResultTokens };
  const prepare = <Value>(work: (context: ToolContext) => Promise<Value>) => withContext(gate, stage, work);
  let startedAt = performance.now();
  let prepared = await prepare((context) => unlessAborted(tool.prepare(input, context), context.signal));
  const effect = (): Effect => (prepared.onlyReads ? 'read' : tool.effect);
  const refusal = refusalOf(effect());
  if (refusal) return refusal;

  const mustAsk = cautions.size > 0 || byUser;
  const verdict = verdictOn({ ...prepared, effect: effect() }, standing, mustAsk);
  const show = (asks: boolean) => {
    const { title, card } = prepared;
    const caution = oneLine([...cautions].join(' '), 2 * SUMMARY_LENGTH) || undefined;
    gate.record({ type: 'call-prepared', row, title, card, caution, ...verdict, asks });
  };
  show(verdict.asks);

  let decision: Decision = { allowed: true };
  if (verdict.asks) {
    decision = await decide(gate, row, {
      title: prepared.title,
      async amend(part, text) {
        const amended = await prepare(async (context) => prepared.amend?.(part, text, context));
        if (!amended) throw new Error('This call has no text to change.');
        gate.signal.throwIfAborted();
        prepared = amended;
        show(true);
      },
    });
    const lateLapse = isListed && lapseOf(tool, (await gate.capabilities()).tools);
    if (lateLapse) return decision.allowed ? lateLapse : denial(decision);
    if (!byUser && !(mustAsk && decision.allowed)) await remember(gate, tool, decision);
    if (!decision.allowed) return denial(decision);
    // The user may have changed the mode while the call waited.
    const lateRefusal = refusalOf(effect());
    if (lateRefusal) return lateRefusal;
    startedAt = performance.now();
  }

  if (effect() !== 'read') await storeCall(gate);
  const ask = async (question: Question) => {
    const answer = await askMidway(gate, row, question);
    show(false);
    const midwayRefusal = answer.allowed && refusalOf(effect());
    return midwayRefusal ? { allowed: false, reason: midwayRefusal.content } : answer;
  };
  const output = await withContext(gate, { ...stage, deadlineMs: prepared.deadlineMs, ask }, (context) => {
    const running = prepared.run(context, decision.review);
    // Stop abandons a read. Anything else is awaited, so that its result says what really happened.
    return tool.effect === 'read' && !prepared.handlesStop ? unlessAborted(running, context.signal) : running;
  });
  const { content, outcome = 'completed' } = output;
  const milliseconds = Math.round(performance.now() - startedAt);
  const images = output.images?.length ? output.images.slice(0, MOST_IMAGES) : undefined;
  return { ...output, content: withComment(content, decision.reason), images, outcome, milliseconds };
}

async function decide(gate: GateContext, row: number, request: Request): Promise<Decision> {
  const decision = await gate.ask(row, request);
  gate.record({ type: 'call-decided', row, allowed: decision.allowed, reason: decision.reason });
  return decision;
}

function askMidway(gate: GateContext, row: number, { checkAnswer, ...shown }: Question): Promise<Decision> {
  gate.record({ type: 'call-prepared', row, ...shown, asks: true, midway: true });
  const amend = () => Promise.reject(new Error('This call has no text to change.'));
  return decide(gate, row, { title: shown.title, checkAnswer, amend });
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
