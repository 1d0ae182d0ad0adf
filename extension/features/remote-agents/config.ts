import * as z from 'zod';
import { isLoopback } from '../../providers/endpoint';

const HEADER_WORD = /^[\w!#$%&'*+.^`|~-]*$/;
/** `agent/delegate` is the subagent's tool. */
const BUILT_IN_NAME = 'delegate';

const entry = z.object({
  label: z.string().trim().min(1).max(60),
  agentCardUrl: z.string().trim(),
  description: z.string().trim().optional(),
  useSecretAuthToken: z.boolean().optional(),
  authHeaderName: z.string().trim().min(1).regex(HEADER_WORD, 'Not a header’s name').default('Authorization'),
  authScheme: z.string().trim().regex(HEADER_WORD, 'Not one word').optional(),
});

export interface AgentConfig extends z.infer<typeof entry> {
  /** Of its tool, after `agent/`. */
  name: string;
  origin: string;
}

export function readAgents(setting: unknown = []): { agents: AgentConfig[]; skipped: string[] } {
  if (!Array.isArray(setting)) return { agents: [], skipped: ['outrigger.a2aAgents must be a list.'] };
  const agents: AgentConfig[] = [];
  const skipped: string[] = [];
  for (const [position, given] of setting.entries()) {
    const agent = readAgent(given, agents);
    if (typeof agent === 'string') skipped.push(`Entry ${position + 1} of outrigger.a2aAgents: ${agent}`);
    else agents.push(agent);
  }
  return { agents, skipped };
}

/** Why nothing may be sent to an address. It never quotes the address, which may hold a password. */
export function addressProblem(address: string): string | undefined {
  if (!URL.canParse(address)) return 'is not a full address';
  const { protocol, username, password } = new URL(address);
  if (username || password) return 'holds a user name or a password';
  return protocol === 'https:' || (protocol === 'http:' && isLoopback(address))
    ? undefined
    : 'must use https, unless it is on this machine';
}

function readAgent(given: unknown, earlier: AgentConfig[]): AgentConfig | string {
  const { data, error } = entry.safeParse(given);
  if (!data) return error.issues.map(({ path, message }) => `${[...path, message].join(': ')}.`).join(' ');
  const problem = addressProblem(data.agentCardUrl);
  if (problem) return `agentCardUrl ${problem}.`;
  const name = (data.label.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join('-');
  if (!name) return 'label needs a letter or a digit.';
  if (name === BUILT_IN_NAME || earlier.some((agent) => agent.name === name)) {
    return `agent/${name} is taken. Choose another label.`;
  }
  const url = new URL(data.agentCardUrl);
  if (url.pathname === '/') url.pathname = '/.well-known/agent-card.json';
  return { ...data, name, agentCardUrl: url.href, origin: url.origin };
}
