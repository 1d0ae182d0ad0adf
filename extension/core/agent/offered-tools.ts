import { estimateTokens } from '../../../shared/tokens';
import type { LogState } from '../log/log-state';
import type { ToolSpec } from '../model';
import type { Tool } from '../tool';
import type { Conversation } from './conversation';
import type { Projection } from './entries';
import { specOf } from './tool-spec';
import type { Capabilities } from './turn';

type Found = Pick<LogState, 'foundTools'>;

/** The core tools, then the specialised ones in the order in which the chat found them. */
export function offeredTools({ foundTools = [] }: Found, tools: Tool[]): Tool[] {
  const specialised = new Map(tools.filter((tool) => tool.specialty).map((tool) => [tool.name, tool]));
  return [...tools.filter((tool) => !tool.specialty), ...foundTools.flatMap((name) => specialised.get(name) ?? [])];
}

/** What a request carries now. */
export function offeredSpecs(state: Found, { tools }: Capabilities): ToolSpec[] {
  return offeredTools(state, tools).map(specOf);
}

export function projectionOf({ results }: Capabilities): Projection {
  return { wholeResults: results?.isBounded === false };
}

export function estimateSpecs(specs: ToolSpec[]): number {
  return specs.length > 0 ? estimateTokens(JSON.stringify(specs)) : 0;
}

/** The whole next request in tokens: the system prompt, the tools and the messages. */
export function estimateRequest(conversation: Conversation, state: Found, capabilities: Capabilities): number {
  return conversation.estimate(projectionOf(capabilities)) + estimateSpecs(offeredSpecs(state, capabilities));
}
