import type { Reference } from '../../../shared/attachments';
import type { Scope } from '../../../shared/permissions';
import { HIDING_FILE } from '../../core/workspace/hidden-files';
import { locate, type WorkspacePath } from '../../core/workspace/paths';
import { resolveLinks } from '../../core/workspace/resolve-path';
import { MAX_READ_BYTES, readSavedText } from '../../core/workspace/text-file';
import { isHiddenUri, isSecretUri } from '../../core/workspace/uri-guards';
import type { Workspace } from '../../core/workspace/workspace';

export const RESTRICTED: string = 'In Restricted Mode only open files can be attached.';

/** A refusal that the model must learn nothing of, not even the name. */
export class OutOfReach extends Error {}

export function assertWithin(scope: Scope | undefined, uri: string | undefined): void {
  if (scope?.kind === 'file' && scope.uri !== uri) throw new OutOfReach(`This chat is limited to ${scope.path}.`);
}

export async function assertShown(workspace: Workspace, scope: Scope | undefined, uri: string): Promise<void> {
  assertWithin(scope, uri);
  if (await isHiddenUri(workspace, uri)) throw new OutOfReach(`${HIDING_FILE} hides it.`);
}

/** Where a file or folder really is, for what no editor holds. */
export async function placeOnDisk(workspace: Workspace, uri: string): Promise<WorkspacePath> {
  const place = locate(workspace, uri);
  if (!place) throw new Error('It is outside the workspace, and not open in an editor.');
  if (!workspace.isTrusted()) throw new OutOfReach(RESTRICTED);
  return resolveLinks(workspace, place);
}

/** The text as the user sees it. Of a likely secret, only lines that they selected themselves may go. */
export async function readReference(
  workspace: Workspace,
  scope: Scope | undefined,
  { uri, lines, symbol }: Pick<Reference, 'uri' | 'lines' | 'symbol'>,
): Promise<string> {
  await assertShown(workspace, scope, uri);
  const held =
    workspace.buffer(uri) ?? (await readSavedText(workspace, await placeOnDisk(workspace, uri), MAX_READ_BYTES));
  if (!held) throw new Error('It no longer exists.');
  if ((!lines || symbol !== undefined) && (await isSecretUri(workspace, uri, held.text))) {
    throw new OutOfReach('It may hold secrets. Select the lines that you want to send.');
  }
  return held.text;
}
