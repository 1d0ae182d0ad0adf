/** In characters. */
export const PRESET_NAME_LENGTH: number = 80;
/** In characters, for the guidance and for the output preferences. */
export const PRESET_TEXT_LENGTH: number = 4000;

export function tidyPresetName(name: string): string {
  return name.normalize().trim().replace(/\s+/g, ' ');
}

export function isSamePresetName(a: string, b: string): boolean {
  return tidyPresetName(a).toLowerCase() === tidyPresetName(b).toLowerCase();
}
