import type { PresetSetup } from '../../../shared/models';
import type { ContextItem } from '../../core/context-source';

const KEY = 'preset';

/** It goes at the end of the request, so that applying or clearing a preset leaves all before it as it was. */
export function guidanceOf(preset: PresetSetup | undefined, knownKeys: string[]): ContextItem[] {
  const { name, guidance, output } = preset ?? {};
  const parts = [guidance && `Guidance:\n${guidance}`, output && `Output preferences:\n${output}`].filter(Boolean);
  if (parts.length > 0) {
    const text = ["The user's preset for this chat, in place of any earlier one.", ...parts].join('\n\n');
    return [{ key: KEY, text, label: { kind: 'rules', name: `Preset: ${name}` } }];
  }
  const text = "The guidance and output preferences of the user's preset were removed and no longer apply.";
  return knownKeys.includes(KEY) ? [{ key: KEY, text, label: { kind: 'rules', name: 'Preset, removed' } }] : [];
}
