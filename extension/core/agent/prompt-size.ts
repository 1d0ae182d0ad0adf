import type { Selection } from '../../../shared/models';
import { usableTokens, type ModelLimits } from '../model';
import { isInScope } from './permission';
import type { Capabilities } from './turn';

/** `lite` starts with a short prompt and the three ways to find things, `reduced` with the everyday tools. */
export type PromptSize = 'lite' | 'reduced' | 'full';

/** All that decides which tools a request carries. */
export type Toolbox = Pick<Capabilities, 'tools' | 'limits' | 'localPrompt'>;

export const SEARCH_TOOLS: string = 'tools/search';
export const DESCRIBE_TOOLS: string = 'tools/describe';
export const SEARCH_SKILLS: string = 'skills/search';

/** Up to here, the core tools would take a quarter of the usable window or more. */
const SMALL_WINDOW = 16_384;
/** The lite prompt and the least that a checkpoint holds. */
const FIXED_TOKENS = 720;

export function promptSizeOf({ limits, localPrompt = 'lite' }: Omit<Toolbox, 'tools'>): PromptSize {
  if (limits?.runtime === 'embedded' && localPrompt === 'lite') return 'lite';
  return limits?.runtime === 'ollama' || (limits?.window ?? Infinity) <= SMALL_WINDOW ? 'reduced' : 'full';
}

/** The tokens that the starting tools, the found tools, the rules and one result may each take. */
export function shareOf(limits: ModelLimits | undefined): number {
  const usable = (limits && usableTokens(limits)) ?? Infinity;
  // In a tiny window, three quarters would leave too little for the rest.
  return Math.min(
    usable / 4,
    limits?.runtime === 'embedded' ? Math.max((usable - FIXED_TOKENS) / 3, usable / 8) : Infinity,
  );
}

/** What the window offers, narrowed to one chat's scope and one model. */
export function forModel(all: Capabilities, { scope }: Selection, limits: ModelLimits | undefined): Capabilities {
  return { ...all, limits, tools: all.tools.filter((tool) => isInScope(tool, scope)) };
}

/** Undefined while the chat has no usable model. Sending a message names the cause, and offers the remedy. */
export function limitsIfKnown(limitsOf: Capabilities['limitsOf'], selection: Selection): ModelLimits | undefined {
  try {
    return limitsOf?.(selection);
  } catch {
    return undefined;
  }
}
