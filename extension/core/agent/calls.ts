import { messageOf } from '../../../shared/errors';
import { estimateTokens } from '../../../shared/tokens';
import type { ModelCall } from '../model';
import { head, oneLine } from '../text';
import type { Tool } from '../tool';
import { passGate, SUMMARY_LENGTH, type Call, type Ending } from './gate';
import { CANCELLED_RESULT, CROWDED_RESULT } from './prompts';
import { StepRoom } from './step-room';
import { capInForce, heldResults, standInFor, standInTokens } from './stored-results';
import { BadArguments, findTool } from './tool-arguments';
import type { GateContext } from './turn';

export interface CallResult extends Ending {
  row: number;
  tool: string;
  arguments: string;
  effect?: Tool['effect'];
}

const CROWDED_OUT: Ending = { outcome: 'failed', content: CROWDED_RESULT, summary: 'No room in this step' };

/** Runs the calls of one reply in their order: neighbouring reads side by side, the rest one by one. Each gets one result. */
export async function runCalls(
  gate: GateContext,
  modelCalls: (ModelCall & Pick<Call, 'repeats'>)[],
): Promise<CallResult[]> {
  gate.setActivity({ kind: 'tools' });
  const capabilities = await gate.capabilities();
  const { tools } = capabilities;
  const room = new StepRoom(gate, capabilities, modelCalls.length);
  const results: Promise<CallResult>[] = [];
  for (const call of modelCalls.map((each) => recordCall(gate, { ...each, tool: findTool(tools, each.name) }))) {
    const runsAlone = call.tool !== undefined && call.tool.effect !== 'read';
    if (runsAlone) await Promise.all(results);
    results.push(runCall(gate, call, room));
    if (runsAlone) await Promise.all(results);
  }
  const ended = await Promise.all(results);
  gate.signal.throwIfAborted();
  return ended;
}

/** Runs a call that the user or Outrigger itself made. Its tool need not be one that the model is offered. */
export function runOwnCall(
  gate: GateContext,
  tool: Tool,
  input: object,
  maker: { byUser: true } | { automatic: true },
): Promise<CallResult> {
  gate.setActivity({ kind: 'tools' });
  return runCall(gate, recordCall(gate, { id: '', name: tool.name, arguments: JSON.stringify(input), tool, ...maker }));
}

function recordCall(gate: GateContext, call: Omit<Call, 'row'>): Call {
  const row = gate.log.state.rowCount;
  const { name, tool, ...rest } = call;
  gate.record({ type: 'call', row, tool: tool?.name ?? head(name, 200), ...rest, ...(!tool && { isUnknown: true }) });
  return { ...call, row };
}

async function runCall(gate: GateContext, call: Call, room?: StepRoom): Promise<CallResult> {
  let cap: number | undefined;
  const pass = async () => passGate(gate, call, (cap = await capInForce(gate)));
  const passed = await pass().catch((error: unknown): Ending => {
    if (gate.signal.aborted && error === gate.signal.reason) return { outcome: 'cancelled', content: CANCELLED_RESULT };
    const summary = error instanceof BadArguments ? error.summary : messageOf(error);
    return { outcome: 'failed', content: messageOf(error), summary: oneLine(summary, SUMMARY_LENGTH) };
  });
  const most = Math.min(cap ?? Infinity, room?.free ?? Infinity);
  // A part of a stored result gets no reference of its own.
  const isCrowdedOut = passed.isSized && most < (cap ?? 0) && estimateTokens(passed.content) > most;
  const { endsTurn, isSized, showsEnds, ...ending } = isCrowdedOut ? CROWDED_OUT : passed;
  const { row, name, tool, automatic } = call;
  const { content, changeId } = ending;
  const tokens = estimateTokens(content);
  // Before anything is awaited, since other calls are ending too.
  room?.take(isSized || tokens <= most ? tokens : standInTokens(most, showsEnds));
  // Whoever makes an automatic call decides what the model hears of it.
  const standIn = isSized || automatic ? undefined : await standInFor({ ...call, content, showsEnds }, most);
  if (standIn) heldResults(gate)?.push({ standIn, content });
  // The model knows a file that it has written, but not one that it got only a reference to.
  const versions = standIn && !changeId ? undefined : ending.versions;
  gate.record({ type: 'call-ended', row, ...ending, standIn, versions });
  return { ...ending, row, tool: name, arguments: call.arguments, effect: tool?.effect, endsTurn };
}
