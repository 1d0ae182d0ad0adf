import { toBase64 } from '../bytes';
import type { Message, ModelImage } from '../model';
import type { Blobs } from '../tool';

const encoded = new WeakMap<ModelImage, string>();

/** The same messages, with the bytes of their images. */
export async function withImages(messages: Message[], blobs: Blobs): Promise<Message[]> {
  const load = async (image: ModelImage): Promise<ModelImage> => {
    if (!encoded.has(image)) encoded.set(image, toBase64(await blobs.get(image.blob)));
    return { ...image, base64: encoded.get(image) };
  };
  const loaded = [...messages];
  for (const [index, message] of messages.entries()) {
    if (message.role !== 'user' || !message.images) continue;
    loaded[index] = { ...message, images: await Promise.all(message.images.map(load)) };
  }
  return loaded;
}
