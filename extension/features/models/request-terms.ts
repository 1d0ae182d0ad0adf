import { effortLabels } from '../../../shared/effort-labels';
import { isEmbedded, type Effort, type Selection } from '../../../shared/models';
import type { Sourced } from '../../../shared/sourced';
import type { ChosenEffort } from '../../core/model-setup';
import { effortsFor } from '../../providers/efforts';
import type { Quirks } from '../../providers/quirks';
import { sourceOf, USUAL_RESERVE } from './limits';
import type { Profile } from './profiles';

/** The chat's effort, else the profile's, as far as the model takes it. A preset's is never changed for another. */
export function effortOf(profile: Profile, { effort, preset }: Selection, quirks: Quirks): ChosenEffort {
  const asked = effort ?? profile.effort;
  const chooser = effort === preset?.effort ? 'preset' : 'chat';
  const source = effort ? chooser : asked === 'auto' ? 'default' : sourceOf(profile);
  const taken = asTaken(profile, asked, quirks);
  if (source !== 'preset' || preset?.model !== profile.id || !taken.note) return { ...taken, source };
  const problem = `${profile.label} cannot take the preset’s reasoning effort, ${effortLabels[asked]}.`;
  return { value: asked, source, problem };
}

/** Has a note unless the effort is expected to hold. */
function asTaken(profile: Profile, asked: Effort, quirks: Quirks): { value: Effort; note?: string } {
  if (asked === 'auto') return { value: asked };
  const { provider } = profile.server;
  const name = effortLabels[asked];
  const levels = profile.efforts ?? effortsFor(provider, profile.settings.model);
  // Anthropic refuses an effort for a model that has none. Elsewhere a name says too little, so the server decides.
  const isClaude = provider === 'anthropic';
  const takesNone = levels.length === 0 && (isClaude ? profile.source !== 'discovered' : provider === 'vscode-lm');
  if (takesNone) return { value: 'auto', note: `This model takes no effort, so ${name} is not sent.` };

  const value = isClaude && (asked === 'none' || asked === 'minimal') ? 'low' : asked;
  if (quirks[`no-effort:${value}`]) return { value: 'auto', note: `The server refused ${name}, so it is not sent.` };
  if (value !== asked) return { value, note: `Claude has no effort ${name}, so it gets the lowest.` };
  // What Anthropic listed for a model is forgotten at a reload.
  const isUnknown = isClaude && levels.length === 0 && !profile.efforts;
  if (levels.includes(value) || value === profile.effort || isUnknown) return { value };
  return { value, note: `This model is not known to take ${name}, and may use another effort.` };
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
