import * as z from 'zod';
import { messageOf } from '../../../shared/errors';
import { effort, isEmbedded, providerKind, type Effort, type ModelChoice } from '../../../shared/models';
import { isObject } from '../../core/json';
import type { Prices } from '../../core/model';
import type { ModelSettings, ModelTerms } from '../../providers/provider';
import { BUILT_IN_PROFILES, DEFAULT_PROFILE } from './built-in';
import { embeddedSettings } from './embedded-profile';
import type { ModelSettingValues } from './host';
import { serverAt, type Server } from './server';

const name = z.string().trim().min(1);
const tokens = z.int().min(256);

const price = z.number().min(0);
const rates = z.strictObject({
  input: price,
  output: price,
  cacheRead: price.optional(),
  cacheWrite: price.optional(),
});

const priceList = rates.extend({ longPrompt: rates.extend({ aboveTokens: tokens }).optional() });

export const storedTerms: z.ZodType<ModelTerms> = z.object({ window: tokens.optional(), prices: priceList.optional() });

const profileSetting = z
  .object({
    id: name,
    label: z.string().trim().optional(),
    provider: providerKind,
    model: name,
    baseUrl: z.string().optional(),
    headers: z.record(z.string(), z.string()).optional(),
    reasoningEffort: effort.default('auto'),
    maxOutputTokens: tokens.optional(),
    contextWindowTokens: tokens.optional(),
    reservedOutputTokens: z.int().min(1).optional(),
    api: z.enum(['auto', 'chat', 'responses']).optional(),
    toolCalling: z.enum(['auto', 'native', 'text']).optional(),
    replayReasoning: z.boolean().optional(),
    prices: priceList.optional(),
  })
  .refine((profile) => (profile.reservedOutputTokens ?? 0) < (profile.contextWindowTokens ?? Infinity), {
    path: ['reservedOutputTokens'],
    error: 'must be smaller than contextWindowTokens',
  });

interface Listed {
  id: string;
  label: string;
  source: ModelChoice['source'];
}

export interface Profile extends Listed {
  server: Server;
  settings: ModelSettings;
  effort: Effort;
  /** Where the server says which it takes. */
  efforts?: Effort[];
  prices?: Prices;
  /** What its server last said. */
  told?: ModelTerms;
}

/** It stays in the picker, so that a chat which uses it can say what is wrong. */
export interface BrokenProfile extends Listed {
  problem: string;
}

export interface Profiles {
  all: (Profile | BrokenProfile)[];
  usable: Profile[];
  defaultId: string;
  /** What is wrong with the setting as a whole. */
  problems: string[];
}

export function readProfiles(settings: ModelSettingValues): Profiles {
  const { profiles = [], showDefaultProfiles, defaultProfile } = settings;
  const problems = Array.isArray(profiles) ? [] : ['outrigger.profiles must be a list of profiles.'];
  const own = new Map<string, Profile | BrokenProfile>();
  for (const [index, entry] of (Array.isArray(profiles) ? profiles : []).entries()) {
    const profile = readProfile(entry, index, 'profile');
    if (own.has(profile.id)) problems.push(`Two profiles have the id "${profile.id}". The first one is used.`);
    else own.set(profile.id, profile);
  }

  const builtIn = (showDefaultProfiles === false ? [] : BUILT_IN_PROFILES)
    .map((entry, index) => readProfile(entry, index, 'built-in'))
    .filter(({ id }) => !own.has(id));
  const all = [...builtIn, ...own.values()];
  const usable = all.filter((profile): profile is Profile => !('problem' in profile));
  return { all, usable, defaultId: name.catch(DEFAULT_PROFILE).parse(defaultProfile), problems };
}

function readProfile(entry: unknown, index: number, source: Profile['source']): Profile | BrokenProfile {
  try {
    const { id, label, provider, baseUrl, headers, reasoningEffort, prices, ...settings } = check(entry);
    const server = serverAt(provider, baseUrl, headers);
    return { id, label: label || settings.model, source, server, settings, effort: reasoningEffort, prices };
  } catch (error) {
    const written = isObject(entry) ? entry : {};
    const id = name.catch(`Profile ${index + 1}`).parse(written.id);
    return { id, label: name.catch(id).parse(written.label), source, problem: messageOf(error) };
  }
}

function check(entry: unknown): z.infer<typeof profileSetting> {
  if (!isObject(entry)) throw new Error('A profile must be an object with an id, a provider and a model.');
  // Ignoring a misspelt address would send the chat to the provider's own server instead.
  const misspelt = Object.keys(entry).find((key) => key !== 'baseUrl' && /url|base|endpoint|host/i.test(key));
  if (misspelt) throw new Error(`"${misspelt}" is not a profile setting. The server’s address goes in baseUrl.`);
  if (Object.keys(entry).some((key) => /^(api_?)?key$/i.test(key))) {
    throw new Error('A key does not belong in settings. Remove it, and store it with /connect.');
  }
  const provider = providerKind.safeParse(entry.provider).data;
  const embedded = provider && isEmbedded(provider) ? parse(embeddedSettings[provider], entry) : {};
  return { ...parse(profileSetting, { ...entry, ...embedded }), ...embedded };
}

function parse<Value>(schema: z.ZodType<Value>, entry: unknown): Value {
  const checked = schema.safeParse(entry);
  if (checked.success) return checked.data;
  throw new Error(checked.error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`).join('\n'));
}

/** Ollama lists a model that was pulled without a tag as `name:latest`. */
export function isNamed({ settings }: Profile, listed: string): boolean {
  return listed === settings.model || listed === `${settings.model}:latest`;
}
