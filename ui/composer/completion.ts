import { useEffect, useState } from 'react';
import { reportProblem } from '../shell/problems';
import type { ComposerTrigger, Suggestion } from '../shell/slots';

export interface Completion {
  /** The span of the text that a suggestion replaces. */
  start: number;
  end: number;
  suggestions: Suggestion[];
}

const PAUSE_MS = 40;

/** What a trigger offers for the word that ends at the caret. Nothing without a caret. */
export function useCompletion(triggers: ComposerTrigger[], text: string, caret = -1): Completion | undefined {
  let start = caret;
  while (/\S/.test(text.charAt(start - 1))) start--;
  const word = caret < 0 || /\S/.test(text.charAt(caret)) ? '' : text.slice(start, caret);
  const trigger = triggers.find(
    ({ character, atStartOnly }) => word.startsWith(character) && (start === 0 || !atStartOnly),
  );
  const query = word.slice(trigger?.character.length);
  const found = useSearches(trigger, query);
  const suggestions = trigger ? [...suggestSafely(trigger, query), ...found] : [];
  return suggestions.length > 0 ? { start, end: caret, suggestions } : undefined;
}

/** The last answers stay until the next come, so that the list does not flicker. */
function useSearches(trigger: ComposerTrigger | undefined, query: string): Suggestion[] {
  const [found, setFound] = useState<{ trigger?: ComposerTrigger; lists: Record<number, Suggestion[]> }>({ lists: {} });
  if (found.trigger !== trigger) setFound({ trigger, lists: {} });
  useEffect(() => {
    if (!trigger?.searches) return undefined;
    let isCurrent = true;
    async function run(search: (query: string) => Promise<Suggestion[]>, position: number): Promise<void> {
      const list = await search(query);
      if (isCurrent) setFound(({ lists }) => ({ trigger, lists: { ...lists, [position]: list } }));
    }
    const timer = setTimeout(() => Promise.all(trigger.searches!.map(run)).catch(reportProblem), PAUSE_MS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [trigger, query]);
  return Object.values(found.lists).flat();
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
