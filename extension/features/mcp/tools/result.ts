import type { CallToolResult, ContentBlock } from '@modelcontextprotocol/sdk/types.js';
import { MAX_PICTURE_BYTES } from '../../../../shared/attachment-limits';
import { fromBase64 } from '../../../../shared/base64';
import { messageOf } from '../../../../shared/errors';
import type { StoredImage } from '../../../../shared/images';
import { checkImage } from '../../../core/image-check';
import { parseJson } from '../../../core/json';
import { oneLine } from '../../../core/text';
import type { Blobs, ToolOutput } from '../../../core/tool';
import { markUntrusted } from '../../../core/untrusted';

interface Images {
  /** For the model. */
  images: StoredImage[];
  /** Those that no model takes, for the card to draw. */
  pictures: string[];
}

const MOST_IMAGES = 8;
const DRAWABLE = /^image\/(png|jpeg|gif|webp|bmp|avif)$/;

export async function readResult(result: CallToolResult, origin: string, blobs: Blobs): Promise<ToolOutput & Images> {
  const { content = [], structuredContent, isError } = result;
  const found: Images = { images: [], pictures: [] };
  const parts: string[] = [];
  for (const block of content) parts.push(await inWords(block, found, blobs));
  // Most servers repeat it as text.
  const structured = structuredContent && JSON.stringify(structuredContent);
  if (structured && !parts.some((part) => JSON.stringify(parseJson(part)) === structured)) parts.push(structured);
  const text = parts.join('\n\n');
  const output = { ...found, content: text ? markUntrusted(text, origin) : 'The server returned nothing.' };
  return isError ? { ...output, outcome: 'failed', summary: oneLine(text, 200) } : output;
}

async function inWords(block: ContentBlock, found: Images, blobs: Blobs): Promise<string> {
  switch (block.type) {
    case 'text':
      return block.text;
    case 'image':
      return takeImage(block.data, block.mimeType, found, blobs);
    case 'audio':
      return `[Audio (${block.mimeType}), which is left out.]`;
    case 'resource_link':
      return [`Link to the resource ${block.uri}`, block.title ?? block.name, block.description]
        .filter(Boolean)
        .join(': ');
    case 'resource': {
      const { resource } = block;
      const { uri, mimeType = 'binary' } = resource;
      if ('text' in resource) return `Resource ${uri}:\n${resource.text}`;
      if (DRAWABLE.test(mimeType)) return `Resource ${uri}: ${await takeImage(resource.blob, mimeType, found, blobs)}`;
      if (!/^text\/|json|xml/.test(mimeType)) return `Resource ${uri}: [Data (${mimeType}), which is left out.]`;
      return `Resource ${uri}:\n${new TextDecoder().decode(fromBase64(resource.blob))}`;
    }
  }
}

async function takeImage(base64: string, mimeType: string, found: Images, blobs: Blobs): Promise<string> {
  if (!DRAWABLE.test(mimeType)) return `[An image (${mimeType}), which is left out.]`;
  if (found.images.length + found.pictures.length >= MOST_IMAGES)
    return `[An image beyond the first ${MOST_IMAGES}, which is left out.]`;
  if (base64.length * 0.75 > MAX_PICTURE_BYTES) return '[An image that is too large, and is left out.]';
  const bytes = fromBase64(base64);
  const blob = await blobs.put(bytes);
  try {
    return `[Image ${found.images.push({ ...checkImage(bytes), blob })}]`;
  } catch (error) {
    found.pictures.push(blob);
    return `[An image that only the user sees. ${messageOf(error)}]`;
  }
}
