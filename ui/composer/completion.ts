import type { ComposerTrigger, Suggestion } from '../shell/slots';

export interface Completion {
  /** The span of the text that a suggestion replaces. */
  start: number;
  end: number;
  suggestions: Suggestion[];
}

/** What the triggers offer for the word that ends at the caret. */
export function findCompletion(triggers: ComposerTrigger[], text: string, caret: number): Completion | undefined {
  if (caret > text.length || /\S/.test(text.charAt(caret))) return undefined;
  let start = caret;
  while (/\S/.test(text.charAt(start - 1))) start--;
  const word = text.slice(start, caret);
  const suggestions = triggers
    .filter(({ character, atStartOnly }) => word.startsWith(character) && (start === 0 || !atStartOnly))
    .flatMap((trigger) => suggestSafely(trigger, word.slice(trigger.character.length)));
  return suggestions.length > 0 ? { start, end: caret, suggestions } : undefined;
}

/** A trigger runs while the box is drawn, where an error would take the box down with it. */
function suggestSafely(trigger: ComposerTrigger, query: string): Suggestion[] {
  try {
    return trigger.suggest(query);
  } catch (error) {
    reportError(error);
    return [];
  }
}
