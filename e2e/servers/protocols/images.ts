import { demand } from './protocol';

const SIGNATURES = { 'image/png': '89504e470d0a1a0a', 'image/jpeg': 'ffd8ff', 'image/gif': '47494638' };
const BASE64 = /^[A-Za-z0-9+/]+={0,2}$/;

/** Demands plain base64 of a real image, and returns the type that its bytes have. */
export function typeOfImage(base64: string): string {
  demand(BASE64.test(base64) && base64.length % 4 === 0, 'Invalid base64 image data.');
  const head = Buffer.from(base64.slice(0, 16), 'base64').toString('hex');
  const type = Object.entries(SIGNATURES).find(([, signature]) => head.startsWith(signature))?.[0];
  demand(type, 'You uploaded an unsupported image.', { code: 'invalid_image_format' });
  return type;
}

export function checkDataUrl(url: string): void {
  const head = /^data:image\/\w+;base64,/.exec(url)?.[0];
  demand(head, 'Invalid image URL: expected a base64-encoded data URL with an image MIME type.');
  typeOfImage(url.slice(head.length));
}

/** A request's characters, with each image counted as about 1,000 tokens and not by its bytes. */
export function lengthOf(body: object): number {
  const isImage = (value: unknown) => typeof value === 'string' && /^(data:image\/|iVBORw0KGgo|\/9j\/)/.test(value);
  return Buffer.byteLength(JSON.stringify(body, (_, value: unknown) => (isImage(value) ? 'x'.repeat(4000) : value)));
}
