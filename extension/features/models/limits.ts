import { isEmbedded } from '../../../shared/models';
import type { ModelLimits } from '../../core/model';
import type { Profile } from './profiles';

const USUAL_RESERVE = 16_384;

export function limitsOf({ server, settings, told }: Profile): ModelLimits {
  const { contextWindowTokens: window = told?.window, reservedOutputTokens, maxOutputTokens } = settings;
  // Anthropic refuses a request that leaves no room for all of its output cap.
  if (server.provider === 'anthropic') {
    return { window, reserve: Math.max(reservedOutputTokens ?? 0, maxOutputTokens ?? USUAL_RESERVE) };
  }
  const share = Math.floor((window ?? Infinity) / 4);
  const limits = { window, reserve: reservedOutputTokens ?? Math.min(maxOutputTokens ?? USUAL_RESERVE, share) };
  if (isEmbedded(server.provider)) return { ...limits, runtime: 'embedded' };
  return server.provider === 'ollama' ? { ...limits, runtime: 'ollama' } : limits;
}
