import { isWithin, type RowRange } from '../../../shared/rows';
import type { ContextItem, ContextQuery } from '../../core/context-source';
import type { Summary, TakenBack } from './summary';

/** Tells the model which of its changes no longer stand. Those in `replaced` rows it does not know of. */
export function notesOn(
  { takenBack, commands = [] }: Summary,
  replaced: RowRange[],
  query: ContextQuery,
): ContextItem[] {
  // The model has not read most of what a command wrote, so it is told of the command as a whole.
  const onCommands = commands.flatMap(({ id, row, title, undone }) => {
    const key = `undone:${id}`;
    if (isWithin(replaced, row) || (!undone && !query.knownKeys.includes(key))) return [];
    const changes = `the file changes of your call “${title}”`;
    const lost = `The user took back ${undone} of ${changes}. Do not redo this unless asked.`;
    return { key, text: undone ? lost : `The user put ${changes} back.` };
  });
  return [...notesOnFiles(takenBack, replaced, query), ...onCommands];
}

function notesOnFiles(takenBack: TakenBack[], replaced: RowRange[], query: ContextQuery): ContextItem[] {
  const [files, knownKeys] = [new Set(query.files), new Set(query.knownKeys)];
  return takenBack.flatMap(({ uri, path, changes, partsUndone }) => {
    if (!files.has(uri)) return [];
    const key = `undone:${uri}`;
    const known = changes.filter(({ row }) => !isWithin(replaced, row));
    // With these numbers in it, the text differs after each further undo, and so is sent again.
    const numbers = known.flatMap(({ isUndone }, position) => (isUndone ? `#${position + 1}` : []));
    const lost = [
      numbers.length > 0 && `your change ${numbers.join(', ')}`,
      partsUndone > 0 && `${partsUndone === 1 ? 'a part' : `${partsUndone} parts`} of your changes`,
    ].filter(Boolean);
    if (lost.length > 0) {
      const advice = 'Look at it again before you rely on it, and do not redo this unless asked.';
      return { key, text: `The user took back ${lost.join(' and ')} to ${path}. ${advice}` };
    }
    return knownKeys.has(key) ? { key, text: `The user put your changes to ${path} back, so they all stand.` } : [];
  });
}
