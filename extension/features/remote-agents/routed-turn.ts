import type { AgentCardData } from '../../../shared/agents';
import { runOwnCall } from '../../core/agent/calls';
import type { GateContext } from '../../core/agent/turn';
import { findQuestion } from '../../core/chat/read-rows';
import { Failure } from '../../core/failure';
import { agentTool, type Routed } from './agent-tool';
import type { Directory } from './directory';

/** Takes the user's last message to the chat's agent, as a call through the gate. Resolves to the answer. */
export async function answerRouted(directory: Directory, gate: GateContext): Promise<string> {
  const { host } = directory;
  const { name, label, skill } = gate.log.state.selection.agents!.route!;
  const agent = directory.agents.find((each) => each.name === name);
  if (!agent) {
    const detail = 'Add it to outrigger.a2aAgents again, or remove its chip to go back to the model.';
    throw new Failure(`${label} is no longer set up.`, { detail });
  }
  if (!host.edits.workspace.isTrusted()) throw new Failure('Remote agents are off in Restricted Mode.');
  const { log } = await host.chats.get(gate.chatId);
  const [row, { text, attachments }] = await findQuestion(log, log.state.rowCount - 1);

  let replyRow: number | undefined;
  let answer = '';
  let problem: unknown;
  const routed: Routed = {
    gate,
    row,
    attachments,
    skillId: skill?.id,
    write(added) {
      replyRow ??= log.state.rowCount;
      answer += added;
      gate.record({ type: 'reply-text', row: replyRow, channel: 'answer', text: added });
    },
    end(cause) {
      problem = cause;
      const outcome = cause === undefined ? 'complete' : gate.signal.aborted ? 'stopped' : 'failed';
      if (replyRow !== undefined) gate.record({ type: 'reply-ended', row: replyRow, outcome });
    },
  };
  const result = await runOwnCall(gate, agentTool(directory, agent, routed), { message: text }, { automatic: true });
  const files = (result.card?.data as AgentCardData | undefined)?.returned?.map((file) => file.name);
  // The reply is for the reader. A model that takes over later gets it only as untrusted text.
  if (answer || files) gate.record({ type: 'context', text: result.content, label: { kind: 'other', name: label } });
  gate.signal.throwIfAborted();
  if (problem !== undefined) throw problem;
  if (result.outcome === 'failed') throw new Failure(result.summary ?? result.content);
  return answer || [files && `${label} returned ${files.join(', ')}.`, result.summary].filter(Boolean).join(' ');
}
