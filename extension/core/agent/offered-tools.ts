import { estimateTokens } from '../../../shared/tokens';
import type { LogState } from '../log/log-state';
import type { ToolSpec } from '../model';
import { isOutside, type Tool } from '../tool';
import type { Conversation } from './conversation';
import type { Projection } from './entries';
import { promptSizeOf, type Toolbox } from './prompt-size';
import { firstWithinShare, startingTools } from './starting-tools';
import { specOf } from './tool-spec';
import type { Capabilities } from './turn';

type Found = Pick<LogState, 'foundTools'>;

/** What the text envelope adds for an embedded model: how to call a tool, and the markup of a call and its result. */
const ENVELOPE_TOKENS = { instructions: 105, perCall: 35 };

/** With the core tools, this stays below the 128 that some servers take. */
const MOST_FOUND = 96;
/** Of one request, where tools from outside are installed. Their number has no bound, and a model chooses badly among more. */
const MOST_WITH_OUTSIDE = 40;

/** How many found tools a request may carry. */
export function mostFound({ tools }: Toolbox, starting: Tool[]): number {
  return tools.some(isOutside) ? Math.max(MOST_WITH_OUTSIDE - starting.length, 1) : MOST_FOUND;
}

/** The starting tools, then the others in the order in which the chat found them. */
export function offeredTools({ foundTools = [] }: Found, toolbox: Toolbox): Tool[] {
  const starting = startingTools(toolbox);
  const found = findableAmong(foundTools, toolbox, starting).slice(-mostFound(toolbox, starting));
  if (promptSizeOf(toolbox) === 'full') return [...starting, ...found];
  // A larger model may have found more than this one has room for.
  return [...starting, ...firstWithinShare(found.toReversed(), toolbox).reverse()];
}

/** Those of the named tools that a request carries only once they are found. */
export function findableAmong(names: string[], { tools }: Toolbox, starting: Tool[]): Tool[] {
  const findable = new Map(tools.map((tool) => [tool.name, tool]));
  for (const { name } of starting) findable.delete(name);
  return names.flatMap((name) => findable.get(name) ?? []);
}

/** What a request carries now. */
export function offeredSpecs(state: Found, toolbox: Toolbox): ToolSpec[] {
  return offeredTools(state, toolbox).map(specOf);
}

export function projectionOf(capabilities: Capabilities): Projection {
  const tokensPerCall = isEnveloped(capabilities) ? ENVELOPE_TOKENS.perCall : 0;
  return { wholeResults: capabilities.results?.isBounded === false, tokensPerCall };
}

export function estimateSpecs(specs: ToolSpec[]): number {
  return specs.length > 0 ? estimateTokens(JSON.stringify(specs)) : 0;
}

/** The instructions that come with the tools, where the model is known to call them in text. */
export function estimateEnvelope(toolbox: Toolbox): number {
  return isEnveloped(toolbox) && toolbox.tools.length > 0 ? ENVELOPE_TOKENS.instructions : 0;
}

export function estimateTools(state: Found, toolbox: Toolbox): number {
  return estimateSpecs(offeredSpecs(state, toolbox)) + estimateEnvelope(toolbox);
}

/** The whole next request in tokens: the system prompt, the tools and the messages. */
export function estimateRequest(conversation: Conversation, state: Found, capabilities: Capabilities): number {
  return conversation.estimate(projectionOf(capabilities)) + estimateTools(state, capabilities);
}

function isEnveloped({ limits }: Toolbox): boolean {
  return limits?.runtime === 'embedded';
}
