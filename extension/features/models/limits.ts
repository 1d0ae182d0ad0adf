import { isEmbedded } from '../../../shared/models';
import type { Source, Sourced } from '../../../shared/sourced';
import type { ModelLimits } from '../../core/model';
import type { Profile } from './profiles';

export const USUAL_RESERVE: number = 16_384;

export function limitsOf(profile: Profile): ModelLimits {
  const { provider } = profile.server;
  const limits = { window: windowOf(profile).value, reserve: reserveOf(profile).value };
  if (isEmbedded(provider)) return { ...limits, runtime: 'embedded' };
  return provider === 'ollama' ? { ...limits, runtime: 'ollama' } : limits;
}

/** Of what the profile itself says. */
export function sourceOf({ source }: Profile): Source {
  return source === 'discovered' ? 'default' : source;
}

export function windowOf(profile: Profile): Sourced<number | undefined> {
  const own = profile.settings.contextWindowTokens;
  return own ? { value: own, source: sourceOf(profile) } : { value: profile.told?.window, source: 'server' };
}

export function reserveOf(profile: Profile): Sourced<number> {
  const { reservedOutputTokens: own, maxOutputTokens } = profile.settings;
  const cap: Sourced<number> = {
    value: maxOutputTokens ?? USUAL_RESERVE,
    source: maxOutputTokens ? sourceOf(profile) : 'default',
  };
  // Anthropic refuses a request that leaves no room for all of its output cap.
  const needsWholeCap = profile.server.provider === 'anthropic';
  if (own && needsWholeCap && own < cap.value)
    return { ...cap, note: 'Raised to the output cap, as Anthropic requires.' };
  if (own) return { value: own, source: sourceOf(profile) };
  const share = Math.floor((windowOf(profile).value ?? Infinity) / 4);
  return needsWholeCap || cap.value <= share
    ? cap
    : { ...cap, value: share, note: 'Lowered to a quarter of the window.' };
}
