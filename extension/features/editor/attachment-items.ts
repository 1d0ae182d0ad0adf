import type { Attachment } from '../../../shared/attachments';
import { messageOf } from '../../../shared/errors';
import type { Scope } from '../../../shared/permissions';
import { fileKey, type ContextItem } from '../../core/context-source';
import { HIDING_FILE, isHidden } from '../../core/workspace/hidden-files';
import { pageOfLines, splitLines } from '../../core/workspace/lines';
import { locate, splitUri } from '../../core/workspace/paths';
import { resolveLinks } from '../../core/workspace/resolve-path';
import { isLikelySecret } from '../../core/workspace/secrets';
import { MAX_READ_BYTES, readSavedText } from '../../core/workspace/text-file';
import type { Workspace } from '../../core/workspace/workspace';

const MAX_CHARACTERS = 20_000;

const WITHHELD = 'A file that the user attached was left out, because it is out of your reach.';

export async function attachmentItems(
  workspace: Workspace,
  attachments: Attachment[],
  scope?: Scope,
): Promise<ContextItem[]> {
  const items = attachments.map(async (attachment) => {
    const withheld = (reason: string) => [
      { text: WITHHELD, warning: `${attachment.path} was not attached. ${reason}` },
    ];
    try {
      if (scope?.kind === 'file' && scope.uri !== attachment.uri)
        return withheld(`This chat is limited to ${scope.path}.`);
      if (await isHiddenUri(workspace, attachment.uri)) return withheld(`${HIDING_FILE} hides it.`);
      const text = await textOf(workspace, attachment.uri);
      if (!attachment.lines && (await isSecretUri(workspace, attachment.uri, text)))
        return withheld('It may hold secrets. Select the lines that you want to send.');
      return itemsFor(attachment, splitLines(text));
    } catch (error) {
      const warning = `${attachment.path} could not be attached. ${messageOf(error)}`;
      return [{ text: warning, warning }];
    }
  });
  return (await Promise.all(items)).flat();
}

/** By its own name, or by its target's where the host can tell that. Throws when the rules cannot be read. */
export async function isHiddenUri(workspace: Workspace, uri: string): Promise<boolean> {
  const realUri = await workspace.realUri(uri).catch(() => undefined);
  const named = locate(workspace, uri);
  const target = named
    ? await resolveLinks(workspace, named).catch(() => named)
    : realUri && locate(workspace, realUri);
  for (const place of [named, target]) if (place && (await isHidden(workspace, place))) return true;
  return false;
}

/** By its text, its own name or its target's. */
export async function isSecretUri(workspace: Workspace, uri: string, text: string): Promise<boolean> {
  const realUri = await workspace.realUri(uri).catch(() => undefined);
  return [uri, realUri ?? uri].some((name) => isLikelySecret(splitUri(name).segments.join('/'), text));
}

/** A file outside the workspace is read only while the user has it open. */
async function textOf(workspace: Workspace, uri: string): Promise<string> {
  const buffer = workspace.buffer(uri);
  if (buffer) return buffer.text;
  const file = locate(workspace, uri);
  if (!file) throw new Error('It is no longer open.');
  const saved = await readSavedText(workspace, await resolveLinks(workspace, file), MAX_READ_BYTES);
  if (!saved) throw new Error('It no longer exists.');
  return saved.text;
}

function itemsFor({ uri, path, lines: selected }: Attachment, lines: string[]): ContextItem[] {
  const start = selected?.start ?? 1;
  const end = Math.min(selected?.end ?? Infinity, lines.length);
  if (selected && start > end) throw new Error('The selected lines are no longer there.');
  const page = pageOfLines(lines, start, end, MAX_CHARACTERS);
  const cuts = [
    page.end < end && `Only lines ${start}-${page.end} of ${path} were attached, not ${page.end + 1}-${end}.`,
    page.hasCutLines && `Very long lines of ${path} were cut.`,
  ];
  const warning = cuts.filter(Boolean).join(' ') || undefined;
  const body = (page.text || '[The file is empty.]') + (warning ? `\n[${warning}]` : '');
  if (selected) return [{ text: `The user has selected lines ${start}-${end} of ${path}:\n${body}`, warning }];
  // The key keeps an unchanged file from being sent again, so a second item says which file this message is about.
  return [
    { key: fileKey(uri), text: `The content of ${path}, with line numbers:\n${body}`, warning },
    { text: `The user has ${path} open in the editor.` },
  ];
}
