import * as z from 'zod';
import { agentState } from './agents';
import { scope } from './permissions';
import { SKILL_ORIGINS } from './skills';

export const providerKind = z.enum(['openai-compatible', 'anthropic', 'ollama', 'transformers', 'litert', 'vscode-lm']);
export type ProviderKind = z.infer<typeof providerKind>;

/** The providers whose models run in a worker of the chat's page. */
export type EmbeddedKind = Extract<ProviderKind, 'transformers' | 'litert'>;
export type ServerKind = Exclude<ProviderKind, EmbeddedKind | 'vscode-lm'>;

export function isEmbedded(provider: ProviderKind): provider is EmbeddedKind {
  return provider === 'transformers' || provider === 'litert';
}

/** The others have no address and take no key. */
export function hasServer(provider: ProviderKind): provider is ServerKind {
  return provider !== 'vscode-lm' && !isEmbedded(provider);
}

/** `auto` sends no effort and leaves it to the server. */
export const effort = z.enum(['auto', 'none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max']);
export type Effort = z.infer<typeof effort>;

export const chatMode = z.enum(['ask', 'plan', 'agent']);
export type ChatMode = z.infer<typeof chatMode>;

/** Under `planning`, Agent mode changes nothing until the user has approved a plan. */
export const strategy = z.enum(['fast', 'planning']);
export type Strategy = z.infer<typeof strategy>;

/** A setup that the user saved. It refers to a model and a skill, and holds the definition of neither. */
export const presetSetup = z.object({
  name: z.string(),
  model: z.string(),
  effort,
  skill: z.string().optional(),
  skillOrigin: z.enum(SKILL_ORIGINS).optional(),
  guidance: z.string().optional(),
  output: z.string().optional(),
});
export type PresetSetup = z.infer<typeof presetSetup>;

/** What a chat chose. A missing part follows the settings, and a missing mode is Agent. */
export const selection = z.object({
  model: z.string().optional(),
  effort: effort.optional(),
  scope: scope.optional(),
  mode: chatMode.optional(),
  strategy: strategy.optional(),
  /** One that the user chose by hand names the `window` in which it lasts. A preset's does not. */
  skill: z
    .object({ name: z.string(), origin: z.enum(SKILL_ORIGINS).optional(), window: z.string().optional() })
    .optional(),
  /** As it was applied. Later choices outrank it, and `byHand` names the parts that have had one. */
  preset: presetSetup.extend({ byHand: z.array(z.enum(['model', 'effort'])).optional() }).optional(),
  agents: agentState.optional(),
});
export type Selection = z.infer<typeof selection>;

/** A chat's current plan: the card or the reply in `row`. */
export const planState = z.object({
  row: z.int().min(0),
  isApproved: z.boolean(),
  /** Files were changed under it since the last walkthrough. */
  owesWalkthrough: z.boolean().optional(),
});
export type PlanState = z.infer<typeof planState>;

export type Ability = 'tools' | 'vision' | 'thinking';

/** One entry of the model picker. */
export interface ModelChoice {
  /** A profile's id, or a generated one that binds a discovered model to its server. */
  id: string;
  label: string;
  /** The heading it is listed under: the server, such as "api.openai.com". */
  server: string;
  source: 'built-in' | 'profile' | 'discovered';
  /** What the reasoning picker offers. Empty when the model has no such control. */
  efforts: Effort[];
  defaultEffort: Effort;
  /** A key is needed and none is stored; the first send asks for it. */
  needsKey: boolean;
  /** In US dollars for a million tokens. */
  prices?: { input: number; output: number };
  /** In tokens. */
  window?: number;
  /** Those that its server names. */
  abilities?: Ability[];
  /** A few words beside its name. */
  note?: string;
  /** Why it may not work: a broken profile, or a model that its server no longer lists. */
  problem?: string;
}

export interface ModelCatalog {
  choices: ModelChoice[];
  defaultModel: string;
  /** Servers whose models could not be listed. */
  problems: { server: string; message: string }[];
  /** Nothing is set up yet: no profile of the user's own and no key. */
  firstRun: boolean;
}

export interface LocalServer {
  label: string;
  provider: ProviderKind;
  baseUrl: string;
  /** Those that run on this machine. */
  models: string[];
  /** Why it cannot be used yet. */
  problem?: string;
}
