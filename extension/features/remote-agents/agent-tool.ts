import * as z from 'zod';
import type { AgentInfo } from '../../../shared/agents';
import type { Attachment } from '../../../shared/attachments';
import type { GateContext } from '../../core/agent/turn';
import { oneLine } from '../../core/text';
import type { Tool } from '../../core/tool';
import type { AgentConfig } from './config';
import type { Directory } from './directory';
import { MOST_FILES } from './outgoing-files';

const schema = z.object({
  message: z.string().min(1).describe('All that it needs to know. It remembers only its own part of this chat.'),
  files: z.array(z.string()).max(MOST_FILES).optional().describe('Workspace paths to send along.'),
});
export type AgentInput = z.infer<typeof schema>;

/** What a message of the user's own brings to the call that carries it. */
export interface Routed {
  gate: GateContext;
  /** Of the message. */
  row: number;
  attachments: Attachment[];
  skillId?: string;
  write(text: string): void;
  /** Comes before any returned file is reviewed. `problem` is what kept the answer from its end. */
  end(problem?: unknown): void;
}

export function agentTool(directory: Directory, agent: AgentConfig, routed?: Routed): Tool<AgentInput> {
  return {
    name: `agent/${agent.name}`,
    description: descriptionOf(directory.describe(agent)),
    schema,
    source: agent.agentCardUrl,
    specialty: 'agents',
    // Nobody here can know what it changes.
    effect: 'execute',
    prepare: async (input, context) =>
      (await import('./agent-call')).prepareCall(directory, agent, input, context, routed),
  };
}

function descriptionOf({ label, description, skills }: AgentInfo): string {
  const names = skills.length > 0 ? ` Skills: ${skills.map(({ name }) => name).join(', ')}.` : '';
  return oneLine(
    `Send a task, or the answer to its question, to the remote agent ${label}. ${description}${names}`,
    800,
  );
}
