import type { Attachment, Picture } from '../../../shared/attachments';
import type { ContextLabel } from '../../../shared/context-label';
import { messageOf } from '../../../shared/errors';
import { estimateImageTokens } from '../../../shared/tokens';
import type { ContextItem, ContextQuery } from '../../core/context-source';
import { fairShare } from '../../core/fair-share';
import type { Blobs } from '../../core/tool';
import { markUntrusted } from '../../core/untrusted';
import type { Workspace } from '../../core/workspace/workspace';
import { budgetFor, fittingLines, tokensOfLines } from './budget';
import { checkImage } from '../../core/image-check';
import { filePassage, folderPassage, snapshotPassage, type Passage } from './passages';
import { OutOfReach } from './reach';

const WITHHELD = 'Something that the user attached was left out, because it is out of your reach.';
const NO_ROOM = 'There is no room for it in the model’s window, or under outrigger.attachments.maxTokens.';

type Query = Pick<ContextQuery, 'attachments' | 'scope' | 'limits' | 'signal'> & { mostTokens: number };

/** What the model gets of a message's attachments. Every guard is asked again, since a chip may be days old. */
export async function attachmentItems(workspace: Workspace, blobs: Blobs, query: Query): Promise<ContextItem[]> {
  let budget = budgetFor(query.limits, query.mostTokens);
  const prepared: [Attachment, Passage | ContextItem][] = [];
  for (const attachment of query.attachments) {
    try {
      if (attachment.kind !== 'image') {
        prepared.push([attachment, await passageOf(workspace, blobs, attachment, query)]);
        continue;
      }
      // An image cannot be cut, so images are served first.
      const item = await imageItem(blobs, attachment, budget);
      budget -= estimateImageTokens(item.images![0]!);
      prepared.push([attachment, item]);
    } catch (error) {
      query.signal.throwIfAborted();
      prepared.push([attachment, refusedItem(attachment, error)]);
    }
  }
  const needs = prepared.flatMap(([, part]) => ('lines' in part ? tokensOfLines(part.lines) : []));
  const share = fairShare(needs, budget);
  return prepared.flatMap(([attachment, part]) => ('lines' in part ? fitted(attachment, part, share) : part));
}

function passageOf(
  workspace: Workspace,
  blobs: Blobs,
  attachment: Exclude<Attachment, Picture>,
  query: Query,
): Promise<Passage> {
  if ('blob' in attachment) return snapshotPassage(blobs, attachment, query.scope);
  if (attachment.kind === 'folder') return folderPassage(workspace, attachment, query);
  return filePassage(workspace, attachment, query.scope);
}

async function imageItem(blobs: Blobs, picture: Picture, budget: number): Promise<ContextItem> {
  const { blob } = picture.image;
  const image = { blob, ...checkImage(await blobs.get(blob)) };
  if (estimateImageTokens(image) > budget) throw new Error(NO_ROOM);
  return { text: `The user has attached the image ${picture.path}.`, images: [image], label: labelOf(picture) };
}

function fitted(attachment: Attachment, passage: Passage, tokens: number): ContextItem[] {
  const { heading, lines, keep, keyed, untrustedSource } = passage;
  const kept = fittingLines(lines, tokens, keep);
  if (kept.length === 0 && lines.length > 0) return [refusedItem(attachment, new Error(NO_ROOM))];
  const leftOut = passage.leftOut(kept.length).filter((cut) => cut !== false);
  const warning = leftOut.join(' ') || undefined;
  const content = kept.join('\n') || '[It is empty.]';
  const fenced = untrustedSource ? markUntrusted(content, untrustedSource) : content;
  const text = [heading, fenced, ...(warning ? [`[${warning}]`] : [])].join('\n');
  const item = { key: keyed?.key, text, warning, label: labelOf(attachment, leftOut) };
  return keyed ? [item, { text: keyed.reminder, label: labelOf(attachment) }] : [item];
}

function refusedItem(attachment: Attachment, error: unknown): ContextItem {
  const warning = `${attachment.path} was not attached. ${messageOf(error)}`;
  return { text: error instanceof OutOfReach ? WITHHELD : warning, warning, label: labelOf(attachment, [warning]) };
}

function labelOf({ path }: Attachment, leftOut: string[] = []): ContextLabel {
  return { kind: 'attachment', name: path, ...(leftOut.length > 0 && { leftOut }) };
}
