import { isPictureName, MAX_ATTACHMENTS, MAX_PICTURE_BYTES, MAX_UPLOAD_BYTES } from '../../../shared/attachment-limits';
import type { Attachment } from '../../../shared/attachments';
import type { Target } from '../../../shared/contract/attachments';
import { joinAttachments } from '../../../shared/drafts';
import { messageOf } from '../../../shared/errors';
import { changeDraftOf, draftOf } from '../../shell/draft-store';
import { rpc } from '../../shell/rpc';
import { blobOf, toBase64 } from './base64';
import type { NamedSource } from './mentions';
import { nameOf } from './naming';
import { scaleImage } from './scale-image';

/** A file is one that was pasted, dropped or picked from the user's own computer. */
export type Wanted = Target | File | Pick<NamedSource, 'source'>;

/** One that is refused does not hold up the others. */
export async function addAll(chatId: string, wanted: Wanted[]): Promise<{ added: string[]; problems: string[] }> {
  const added: string[] = [];
  const problems: string[] = [];
  const single = await Promise.all(wanted.map((each) => oneByOne(chatId, each)));
  for (const each of single.flat()) {
    try {
      const attachment = await (each instanceof File ? takeFile(chatId, each) : takeTarget(chatId, each));
      if (!attachment) continue;
      const attachments = joinAttachments(draftOf(chatId).attachments, [attachment]);
      if (attachments.length > MAX_ATTACHMENTS) {
        problems.push(`A message takes at most ${MAX_ATTACHMENTS} attachments. Attach a folder, or remove one.`);
        break;
      }
      changeDraftOf(chatId, { attachments });
      added.push(nameOf(attachment));
    } catch (error) {
      problems.push(messageOf(error));
    }
  }
  return { added, problems };
}

/** `@tabs` stands for several files. */
async function oneByOne(chatId: string, wanted: Wanted): Promise<(Target | File)[]> {
  if (!('source' in wanted)) return [wanted];
  if (wanted.source !== 'tabs') return [{ source: wanted.source }];
  const { matches } = await rpc.request('attachments/search', { chatId, query: '', among: 'tabs' });
  if (matches.length === 0) throw new Error('No open tab holds a workspace file that can be attached.');
  return matches.map(({ uri }) => ({ uri }));
}

async function takeTarget(chatId: string, target: Target): Promise<Attachment | undefined> {
  const taken = await rpc.request('attachments/take', { chatId, target });
  return taken?.kind === 'unscaled' ? takeImage(chatId, taken.path, blobOf(taken.base64)) : taken;
}

async function takeFile(chatId: string, file: File): Promise<Attachment> {
  const name = file.name || 'Pasted image';
  // An SVG is of more use to a model as text.
  const isPicture = isPictureName(name) || /^image\/(?!svg)/.test(file.type);
  const most = isPicture ? MAX_PICTURE_BYTES : MAX_UPLOAD_BYTES;
  if (file.size > most) throw new Error(`${name} was not attached. It is over the limit of ${most / 2 ** 20} MiB.`);
  if (isPicture) return takeImage(chatId, name, file);
  const base64 = await toBase64(file).catch(() => {
    throw new Error(`${name} could not be read. Attach a folder from the Explorer, or with @.`);
  });
  return rpc.request('attachments/take-upload', { chatId, name, base64 });
}

async function takeImage(chatId: string, name: string, original: Blob): Promise<Attachment> {
  const scaled = await scaleImage(original).catch(() => {
    throw new Error(`${name} was not attached. It is damaged, or not a PNG, JPEG, GIF, WebP, BMP or AVIF image.`);
  });
  return rpc.request('attachments/take-image', { chatId, name, base64: await toBase64(scaled) });
}
