import { isPictureName, MAX_PICTURE_BYTES, MAX_UPLOAD_BYTES } from '../../../shared/attachment-limits';
import type { Attachment, Reference, Source } from '../../../shared/attachments';
import { fromBase64, toBase64 } from '../../../shared/base64';
import type { Params } from '../../../shared/contract';
import type { Unscaled } from '../../../shared/contract/attachments';
import { messageOf } from '../../../shared/errors';
import type { Scope } from '../../../shared/permissions';
import type { ChatLog } from '../../core/log/chat-log';
import { RESOURCE_URI } from '../../core/machine-facts';
import { oneLine } from '../../core/text';
import { decodeText } from '../../core/workspace/encoding';
import { HIDING_FILE, isHidden } from '../../core/workspace/hidden-files';
import { locate, parsePath, pathIn, splitUri } from '../../core/workspace/paths';
import { isLikelySecret } from '../../core/workspace/secrets';
import { assertSize } from '../../core/workspace/text-file';
import { walk } from '../../core/workspace/walk';
import type { Workspace } from '../../core/workspace/workspace';
import { diagnosticsText } from './diagnostics-text';
import { gitText } from './git-text';
import { checkImage } from '../../core/image-check';
import type { Parts } from './parts';
import { assertShown, assertWithin, placeOnDisk, readReference } from './reach';
import { terminalText } from './terminal-text';

// What the user picks is checked here at once, so that a refusal comes before the message and not after it.

const NAMES: Record<Source, string> = { terminal: 'Terminal', diagnostics: 'Diagnostics', git: 'Git' };
const NAME_CHARACTERS = 120;

export async function take(
  parts: Parts,
  { chatId, target }: Params<'attachments/take'>,
): Promise<Attachment | Unscaled | undefined> {
  const { workspace, editor } = parts;
  const log = await logOf(parts, chatId);
  const { scope } = log.state.selection;
  if ('uri' in target && target.uri.startsWith(RESOURCE_URI)) return takeResource(parts, log, target.uri);
  if ('uri' in target) return takePlace(workspace, scope, { ...target, uri: editor.ownUri(target.uri) });
  if ('path' in target) {
    const uri = await findPath(workspace, target.path);
    if (!uri && target.isOptional) return undefined;
    return takePlace(workspace, scope, { uri: uri ?? parsePath(workspace, target.path).uri });
  }
  const { source } = target;
  if (source === 'file' || source === 'selection') {
    const { uri, lines } = editor.activePlace() ?? {};
    if (!uri) throw new Error('No file is open in the editor.');
    if (source === 'selection' && !lines) throw new Error('Nothing is selected in the editor.');
    return takePlace(workspace, scope, { uri, lines: source === 'selection' ? lines : undefined });
  }
  const blob = await log.blobs.put(await capture(parts, source, chatId, scope));
  const within = scope?.kind === 'file' ? scope.uri : undefined;
  return { kind: source, uri: `attachment:${source}`, path: NAMES[source], blob, within };
}

export function takeImage(
  parts: Parts,
  { chatId, name, base64 }: Params<'attachments/take-image'>,
): Promise<Attachment> {
  const path = oneLine(name, NAME_CHARACTERS);
  return naming(path, async () => {
    const bytes = fromBase64(base64);
    const facts = checkImage(bytes);
    const blob = await (await logOf(parts, chatId)).blobs.put(bytes);
    return { kind: 'image', uri: `attachment:${blob}`, path, image: { blob, ...facts } };
  });
}

/** A page is not told where a dropped file came from, so the guards go by its name and its text. */
export function takeUpload(
  parts: Parts,
  { chatId, name, base64 }: Params<'attachments/take-upload'>,
): Promise<Attachment> {
  const { workspace } = parts;
  const path = oneLine(name, NAME_CHARACTERS);
  return naming(path, async () => {
    const log = await logOf(parts, chatId);
    assertWithin(log.state.selection.scope, undefined);
    const bytes = fromBase64(base64);
    assertSize('It', bytes.length, MAX_UPLOAD_BYTES);
    const text = await decodeText(workspace, 'untitled:upload', bytes);
    if (text === undefined) throw new Error('It is neither text nor an image.');
    if (isLikelySecret(name, text)) throw new Error('It may hold secrets. Paste the lines that you want to send.');
    for (const folder of workspace.folders()) {
      if (await isHidden(workspace, pathIn(workspace, folder, [name])))
        throw new Error(`${HIDING_FILE} hides its name.`);
    }
    const blob = await log.blobs.put(text);
    return { kind: 'upload', uri: `attachment:${blob}`, path, blob };
  });
}

async function takeResource(
  { facts: { resources } }: Parts,
  log: ChatLog,
  uri: string,
): Promise<Attachment | Unscaled> {
  const path = resources?.list().find((each) => each.uri === uri)?.path;
  if (!resources || !path) throw new Error('Its server no longer lists that resource. Send /mcp to see why.');
  return naming(path, async () => {
    assertWithin(log.state.selection.scope, undefined);
    const content = await resources.read(uri);
    if ('imageBase64' in content) {
      assertSize('It', content.imageBase64.length * 0.75, MAX_PICTURE_BYTES);
      return { kind: 'unscaled', path, base64: content.imageBase64 };
    }
    const bytes = new TextEncoder().encode(content.text);
    assertSize('It', bytes.length, MAX_UPLOAD_BYTES);
    return { kind: 'resource', uri, path, blob: await log.blobs.put(bytes) };
  });
}

/** As it is written, or else without the quotes or the @ that users put on a path. */
async function findPath(workspace: Workspace, written: string): Promise<string | undefined> {
  for (const path of new Set([written, written.replace(/^@/, '').replace(/^(["'])(.+)\1$/, '$2')])) {
    try {
      const { uri } = parsePath(workspace, path);
      if (await workspace.stat(uri)) return uri;
    } catch {
      // It names nothing in the workspace.
    }
  }
  return undefined;
}

function capture(parts: Parts, source: Source, chatId: string, scope?: Scope): Promise<string> {
  if (source === 'diagnostics') return diagnosticsText(parts, scope);
  assertWithin(scope, undefined);
  return source === 'git' ? gitText(parts) : terminalText(parts, chatId);
}

function takePlace(
  workspace: Workspace,
  scope: Scope | undefined,
  place: Pick<Reference, 'uri' | 'lines' | 'symbol'>,
): Promise<Reference | Unscaled> {
  const { uri } = place;
  const path = locate(workspace, uri)?.path ?? splitUri(uri).segments.at(-1) ?? uri;
  return naming(path, async () => {
    if (!workspace.buffer(uri)) {
      await assertShown(workspace, scope, uri);
      const real = await placeOnDisk(workspace, uri);
      const stat = await workspace.stat(real.uri);
      if (!stat) throw new Error('It does not exist.');
      if (stat.kind === 'folder') {
        // Throws for one that is ignored, and so could not be listed on sending.
        await walk(workspace, [real], { signal: new AbortController().signal, maxDepth: 1 }).next();
        return { kind: 'folder', uri, path, isChosen: true };
      }
      if (stat.kind === 'file' && isPictureName(real.path)) {
        assertSize('It', stat.size, MAX_PICTURE_BYTES);
        return { kind: 'unscaled', path, base64: toBase64(await workspace.read(real.uri)) };
      }
    }
    await readReference(workspace, scope, place);
    return { kind: 'file', ...place, path, isChosen: true };
  });
}

async function naming<Taken>(path: string, work: () => Promise<Taken>): Promise<Taken> {
  try {
    return await work();
  } catch (error) {
    throw new Error(`${path} was not attached. ${messageOf(error)}`, { cause: error });
  }
}

async function logOf({ chats }: Parts, chatId: string): Promise<ChatLog> {
  const { log } = await chats.get(chatId);
  if (log.isNewerFormat) throw new Error('This chat is read-only.');
  return log;
}
