import * as z from 'zod';
import type { AgentSkill } from '../../../shared/agents';
import { Failure } from '../../core/failure';
import { parseJson } from '../../core/json';
import { oneLine } from '../../core/text';
import { addressProblem, type AgentConfig } from './config';

const MOST_SKILLS = 100;
const BINDINGS = new Set(['JSONRPC', 'HTTP+JSON']);

const line = (length: number) => z.string().transform((text) => oneLine(text, length));
const skill = z.object({
  id: z.string().max(200),
  name: line(80),
  description: line(300).catch(''),
  tags: z.array(line(40)).catch([]),
  examples: z.array(line(500)).catch([]),
});
const face = z.object({
  url: z.string(),
  protocolBinding: z.string(),
  protocolVersion: z.string().catch('1.0'),
  tenant: z.string().catch(''),
});

/** Both versions of the protocol. Only what is used is checked, since real cards leave out much that is required. */
const card = z.object({
  description: line(500).catch(''),
  capabilities: z.object({ streaming: z.boolean().catch(false) }).catch({ streaming: false }),
  skills: z.array(z.unknown()).catch([]),
  supportedInterfaces: z.array(face).catch([]),
  url: z.string().optional(),
  preferredTransport: z.string().catch('JSONRPC'),
  additionalInterfaces: z.array(z.object({ url: z.string(), transport: z.string() })).catch([]),
});

export interface Card {
  description: string;
  skills: AgentSkill[];
  streams: boolean;
  /** The one way in that is used. */
  endpoint: z.infer<typeof face>;
}

export async function fetchCard(agent: AgentConfig, get: typeof fetch, signal: AbortSignal): Promise<Card> {
  const response = await get(agent.agentCardUrl, { headers: { 'A2A-Version': '1.0' }, signal });
  const { data } = card.safeParse(parseJson(await response.text()));
  if (!data) throw new Failure(`The address of ${agent.label} holds no agent card.`);
  const { description, capabilities, url, preferredTransport, additionalInterfaces } = data;
  const older = [...(url ? [{ url, transport: preferredTransport }] : []), ...additionalInterfaces].map((each) => ({
    url: each.url,
    protocolBinding: each.transport,
    protocolVersion: '0.3',
    tenant: '',
  }));
  const usable = [...data.supportedInterfaces, ...older].filter((each) =>
    BINDINGS.has(each.protocolBinding.toUpperCase()),
  );
  const endpoint = usable.find(({ protocolVersion }) => protocolVersion.startsWith('1')) ?? usable[0];
  if (!endpoint) throw new Failure(`The card of ${agent.label} offers neither JSON-RPC nor HTTP+JSON.`);
  const problem = addressProblem(endpoint.url);
  if (problem) throw new Failure(`The address in the card of ${agent.label} ${problem}.`);
  const skills = data.skills.slice(0, MOST_SKILLS).flatMap((given) => skill.safeParse(given).data ?? []);
  return { description, skills, streams: capabilities.streaming, endpoint };
}
