import { toBase64 } from '../../../shared/base64';
import { Failure } from '../failure';
import type { LogState } from '../log/log-state';
import type { Message, ModelImage, UserMessage } from '../model';
import type { Blobs } from '../tool';

const NOT_SENT = '[The image could not be sent, so you cannot see it.]';
const NAMES_IMAGES = /image|vision|multi-?modal/i;

const encoded = new WeakMap<ModelImage, string>();

/** The same messages, with the bytes of their images. One that storage has lost is left out, and blocks nothing. */
export async function withImages(messages: Message[], blobs: Blobs): Promise<Message[]> {
  const load = async (image: ModelImage): Promise<ModelImage> => {
    const base64 = encoded.get(image) ?? (await blobs.get(image.blob).then(toBase64, () => undefined));
    if (base64) encoded.set(image, base64);
    return { ...image, base64 };
  };
  const loaded = [...messages];
  for (const [index, message] of messages.entries()) {
    if (message.role !== 'user' || !message.images) continue;
    const images = await Promise.all(message.images.map(load));
    loaded[index] = without({ ...message, images }, ({ base64 }) => !base64);
  }
  return loaded;
}

export function withoutImages(messages: Message[], blobs: string[]): Message[] {
  if (blobs.length === 0) return messages;
  return messages.map((message) =>
    message.role === 'user' ? without(message, ({ blob }) => blobs.includes(blob)) : message,
  );
}

export function imagesRefusedBy(model: string, { refusedImages = [] }: LogState): string[] {
  return refusedImages.filter((refused) => refused.model === model).map(({ blob }) => blob);
}

/** The images that may have caused a failure: those that this model has yet to answer, or else all. */
export function suspectImages(messages: Message[], error: unknown): string[] {
  if (!(error instanceof Failure) || error.options.transient) return [];
  // A refusal need not name the image, but one with a remedy of its own has a known cause.
  if (error.options.remedy && !NAMES_IMAGES.test(error.options.detail ?? '')) return [];
  const answered = messages.findLastIndex((message) => message.role === 'assistant' && message.own);
  const unanswered = imagesIn(messages.slice(answered + 1));
  return unanswered.length > 0 ? unanswered : imagesIn(messages);
}

function imagesIn(messages: Message[]): string[] {
  const images = messages.flatMap((message) => (message.role === 'user' && message.images) || []);
  return [...new Set(images.map(({ blob }) => blob))];
}

function without(message: UserMessage, isLeftOut: (image: ModelImage) => boolean): UserMessage {
  if (!message.images?.some(isLeftOut)) return message;
  const kept = message.images.filter((image) => !isLeftOut(image));
  return { role: 'user', text: `${message.text}\n${NOT_SENT}`, ...(kept.length > 0 && { images: kept }) };
}
