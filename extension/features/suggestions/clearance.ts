import { messageOf } from '../../../shared/errors';
import { HIDING_FILE, isHidden } from '../../core/workspace/hidden-files';
import { isIgnoredFile } from '../../core/workspace/ignored-file';
import { locate, type WorkspacePath } from '../../core/workspace/paths';
import { resolveLinks } from '../../core/workspace/resolve-path';
import { isLikelySecret, SECRET_MARKS } from '../../core/workspace/secrets';
import type { Workspace } from '../../core/workspace/workspace';
import type { Clearance, SuggestedDocument } from './parts';

/** By language id, with `*` for the rest. */
export type LanguageSwitches = Record<string, boolean>;

export function isLanguageOn(switches: LanguageSwitches, languageId: string): boolean {
  return (Object.hasOwn(switches, languageId) ? switches[languageId] : switches['*']) ?? true;
}

/** Whether a document may be sent. The rules are read anew each time, since a watcher may miss their change. */
export async function clearDocument(
  workspace: Workspace,
  switches: LanguageSwitches,
  { uri, languageId, opening }: SuggestedDocument,
): Promise<Clearance> {
  if (!workspace.isTrusted()) return { refusal: 'The workspace is not trusted.' };
  if (!isLanguageOn(switches, languageId)) return { refusal: `Suggestions are off for ${languageId}.` };
  if (isLikelySecret('', opening)) return { refusal: 'The file may hold secrets.' };
  // An untitled document with a path stands for a file, and no rule could be looked up for it.
  if (/^untitled:[\w-]+(\.ipynb)?(\?|$)/.test(uri)) return { path: 'untitled' };
  try {
    const named = locate(workspace, uri);
    if (!named) return { refusal: 'The file is outside the workspace.' };
    const [target, ownRefusal] = await Promise.all([resolveLinks(workspace, named), refusalOf(workspace, named)]);
    const refusal = ownRefusal ?? (target.uri === named.uri ? undefined : await refusalOf(workspace, target));
    return refusal ? { refusal } : { path: named.segments.join('/') };
  } catch (error) {
    return { refusal: messageOf(error) };
  }
}

/** Anywhere in a text, not only at its start. */
export function holdsSecretText(text: string): boolean {
  if (/-----END [A-Z ]{0,20}PRIVATE KEY/.test(text)) return true;
  return SECRET_MARKS.some((mark) => {
    for (let at = text.indexOf(mark); at >= 0; at = text.indexOf(mark, at + 1)) {
      if (isLikelySecret('', text.slice(Math.max(0, at - 50), at + 1000))) return true;
    }
    return false;
  });
}

async function refusalOf(workspace: Workspace, file: WorkspacePath): Promise<string | undefined> {
  if (isLikelySecret(file.path, '')) return `${file.path} may hold secrets.`;
  const [hidden, ignored] = await Promise.all([isHidden(workspace, file), isIgnoredFile(workspace, file)]);
  if (hidden) return `${HIDING_FILE} hides ${file.path}.`;
  return ignored ? `${file.path} is ignored.` : undefined;
}
