export interface SuggestionState {
  completes: boolean;
  proposesEdits: boolean;
  isTrusted: boolean;
  /** The active editor's language, if it is switched off. */
  languageOff?: string;
  problem?: string;
}

/** What the status bar item shows. */
export function statusOf(state: SuggestionState): { text: string; tooltip: string } {
  const { completes, proposesEdits, isTrusted, languageOff, problem } = state;
  const off = (where: string) => ({ text: '$(sparkle) Off', tooltip: `Outrigger’s suggestions are off${where}.` });
  if (!completes && !proposesEdits) return off('');
  if (!isTrusted) return off(' in a workspace that is not trusted');
  if (languageOff) return off(` for ${languageOff}`);
  if (problem)
    return { text: '$(warning) Suggestions paused', tooltip: `Outrigger’s suggestions are paused. ${problem}` };
  const kinds = [completes && 'completions', proposesEdits && 'next edits'].filter(Boolean).join(' and ');
  return { text: '$(sparkle) On', tooltip: `Outrigger suggests ${kinds}.` };
}
