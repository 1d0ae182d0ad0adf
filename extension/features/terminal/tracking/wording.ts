import { messageOf } from '../../../../shared/errors';
import type { Change, Lack } from './snapshot';

const NAMES_FOR_MODEL = 20;

const LACKS: Record<Lack, string> = {
  secret: 'may hold secrets, so no copy is kept',
  hidden: 'is hidden from the agent, so no copy is kept',
  link: 'is a link',
  large: 'is too large to copy',
  unreadable: 'could not be read',
  'over-limit': 'is beyond the limit on copies',
  moved: 'was moved here from a file that has no copy',
};

export const UNKNOWN_FOLDER: string = 'was changed by a command, and is too large or could not be read';
export const LOST_IGNORED: string = 'was deleted by a command, and is ignored, so no copy is kept';
export const WORKSPACE_TOO_LARGE: string =
  'The workspace is too large or too slow to watch in full, so changes in its deeper folders may be missing.';

export function reasonOf(change: Change, lack: Lack): string {
  return `was ${verbOf(change)} by a command, and ${LACKS[lack]}`;
}

export function failureOf(error: unknown): string {
  return `What it changed could not be recorded. ${messageOf(error)}`;
}

/** For the model. Hidden files are neither named nor counted. */
export function noteOn(changes: Change[], gap?: string): string | undefined {
  const shown = changes.filter(({ before, after }) => !before?.isHidden && !after?.isHidden);
  const names = shown
    .slice(0, NAMES_FOR_MODEL)
    .map((change) => `${verbOf(change)} ${JSON.stringify(change.file.path)}${change.write ? '' : ' (no undo)'}`);
  if (shown.length > names.length) names.push(`and ${shown.length - names.length} more`);
  const list = names.length > 0 && `Files, apart from ignored ones: ${names.join(', ')}.`;
  return [list, gap].filter(Boolean).join(' ') || undefined;
}

function verbOf({ before, after }: Change): string {
  return !before ? 'created' : after ? 'changed' : 'deleted';
}
