import { effortLabels } from '../../../shared/effort-labels';
import { isEmbedded, type Effort, type Selection } from '../../../shared/models';
import type { Sourced } from '../../../shared/sourced';
import { isFromPreset } from '../../core/chat/preset-parts';
import type { ChosenEffort } from '../../core/model-setup';
import { effortsFor } from '../../providers/efforts';
import type { Quirks } from '../../providers/quirks';
import { sourceOf, USUAL_RESERVE } from './limits';
import type { Profile } from './profiles';

/** The chat's effort, else the profile's, as far as the model takes it. A preset's is never changed for another. */
export function effortOf(profile: Profile, selection: Selection, quirks: Quirks): ChosenEffort {
  const { effort, preset } = selection;
  const asked = effort ?? profile.effort;
  const chooser = isFromPreset(selection, 'effort') ? 'preset' : 'chat';
  const source = effort ? chooser : asked === 'auto' ? 'default' : sourceOf(profile);
  const { isRuledOut, ...taken } = asTaken(profile, asked, quirks);
  if (source !== 'preset' || preset?.model !== profile.id || !isRuledOut) return { ...taken, source };
  const problem = `${profile.label} cannot take the preset’s reasoning effort, ${effortLabels[asked]}.`;
  return { value: asked, source, problem };
}

interface Taken {
  value: Effort;
  /** Absent when the effort is expected to hold. */
  note?: string;
  /** It is certain not to hold. */
  isRuledOut?: boolean;
}

function asTaken(profile: Profile, asked: Effort, quirks: Quirks): Taken {
  if (asked === 'auto') return { value: asked };
  const { provider } = profile.server;
  const name = effortLabels[asked];
  const ruledOut = (value: Effort, note: string) => ({ value, note, isRuledOut: true });
  const levels = profile.efforts ?? effortsFor(provider, profile.settings.model);
  const isClaude = provider === 'anthropic';
  // Ollama may not have been asked yet, and what Anthropic listed for a model is forgotten at a reload.
  const awaitsList = !profile.efforts && (provider === 'ollama' || (isClaude && profile.source === 'discovered'));
  const hasNone = levels.length === 0 && !awaitsList;
  // With these only the model's name says so, and the server or the chat template decides.
  const isByName = provider === 'openai-compatible' || provider === 'transformers';
  if (hasNone && !isByName) return ruledOut('auto', `This model takes no effort, so ${name} is not sent.`);

  const value = isClaude && (asked === 'none' || asked === 'minimal') ? 'low' : asked;
  if (quirks[`no-effort:${value}`]) return ruledOut('auto', `The server refused ${name}, so it is not sent.`);
  if (value !== asked) return ruledOut(value, `Claude has no effort ${name}, so it gets the lowest.`);
  if (levels.includes(value)) return { value };
  const note = `This model is not known to take ${name}, and may use another effort.`;
  if (hasNone || profile.efforts) return ruledOut(value, note);
  return value === profile.effort || (isClaude && awaitsList) ? { value } : { value, note };
}

/** The most tokens that a reply may have. Undefined leaves that to the server. */
export function outputCapOf(profile: Profile, quirks: Quirks): Sourced<number | undefined> {
  const { provider } = profile.server;
  const { maxOutputTokens: own, reservedOutputTokens: reserve } = profile.settings;
  const source = sourceOf(profile);
  if (isEmbedded(provider) || (provider === 'ollama' && !own && reserve)) {
    return { value: reserve, source, note: 'It is the reserve for the reply.' };
  }
  if (!own) return { value: provider === 'anthropic' ? USUAL_RESERVE : undefined, source: 'default' };
  if (provider !== 'vscode-lm' && !quirks['no-output-limit']) return { value: own, source };
  return { value: undefined, source, note: 'This model takes no output cap, so maxOutputTokens is not sent.' };
}
