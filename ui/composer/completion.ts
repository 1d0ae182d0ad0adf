import { useEffect, useState } from 'react';
import { holdsLetters } from '../components/matches';
import { reportProblem } from '../shell/problems';
import type { ComposerTrigger, Suggestion } from '../shell/slots';

export interface Completion {
  /** The span of the text that a suggestion replaces. */
  start: number;
  end: number;
  suggestions: Suggestion[];
}

const PAUSE_MS = 40;

/** A word begins after a space, an opening mark, or a script that is written without spaces. */
const BEFORE_WORD = /^$|[\s(["'“‘，、。：（「\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u;
const CLOSING_MARKS = /[.,;:?!)\]"'”’，、。：？！）」]+$/;

/** The word of a trigger that ends at the caret. */
function wordAt(triggers: ComposerTrigger[], text: string, caret: number) {
  if (/\S/.test(text.charAt(caret))) return undefined;
  for (let start = caret - 1; /\S/.test(text.charAt(start)); start--) {
    const trigger = triggers.find(
      ({ character, atStartOnly }) => text.startsWith(character, start) && (start === 0 || !atStartOnly),
    );
    if (trigger && BEFORE_WORD.test(text.charAt(start - 1))) {
      return { trigger, start, query: text.slice(start + trigger.character.length, caret) };
    }
  }
  return undefined;
}

/** Tells the trigger of the word that ends at the caret, without the punctuation after it. */
export function endWord(triggers: ComposerTrigger[], text: string, caret: number): void {
  const { trigger, query } = wordAt(triggers, text, caret) ?? {};
  const word = query?.replace(CLOSING_MARKS, '');
  if (word) trigger?.onWord?.(word);
}

/** What a trigger offers for the word that ends at the caret. Nothing without a caret. */
export function useCompletion(triggers: ComposerTrigger[], text: string, caret = 0): Completion | undefined {
  const { trigger, start = 0, query = '' } = wordAt(triggers, text, caret) ?? {};
  const found = useSearches(trigger, query);
  const suggestions = trigger ? [...suggestSafely(trigger, query), ...found] : [];
  return suggestions.length > 0 ? { start, end: caret, suggestions } : undefined;
}

/** Of the last answers, those that still fit stay until the next come, so that the list does not flicker. */
function useSearches(trigger: ComposerTrigger | undefined, query: string): Suggestion[] {
  const [found, setFound] = useState<{ trigger?: ComposerTrigger; lists: Record<number, Suggestion[]> }>({ lists: {} });
  if (found.trigger !== trigger) setFound({ trigger, lists: {} });
  useEffect(() => {
    if (!trigger?.searches) return undefined;
    let isCurrent = true;
    async function run(search: (query: string) => AsyncIterable<Suggestion[]>, position: number): Promise<void> {
      for await (const list of search(query)) {
        if (!isCurrent) return;
        setFound(({ lists }) => ({ trigger, lists: { ...lists, [position]: list } }));
      }
    }
    const timer = setTimeout(() => Promise.all(trigger.searches!.map(run)).catch(reportProblem), PAUSE_MS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [trigger, query]);
  return Object.values(found.lists).flatMap((list) => list.filter(({ insert }) => holdsLetters(insert, query)));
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
