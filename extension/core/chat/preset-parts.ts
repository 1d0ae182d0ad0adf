import type { Selection } from '../../../shared/models';

const PARTS = ['model', 'effort'] as const;
type Part = (typeof PARTS)[number];

/** Not once the user has changed it, even if they then went back to the preset's value. */
export function isFromPreset({ preset, ...chosen }: Selection, part: Part): boolean {
  return preset !== undefined && !preset.byHand?.includes(part) && chosen[part] === preset[part];
}

export function chosenByHand(before: Selection, parts: Pick<Selection, Part>): Selection {
  const after = { ...before, ...parts };
  if (!before.preset) return after;
  const byHand = PARTS.filter((part) => !isFromPreset(before, part) || after[part] !== before[part]);
  return { ...after, preset: { ...before.preset, byHand } };
}
