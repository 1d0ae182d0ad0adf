import { concatBytes } from './bytes';

/** The name that Git gives a file with these bytes. */
export async function gitBlobHash(bytes: Uint8Array): Promise<string> {
  const object = new Uint8Array(concatBytes([new TextEncoder().encode(`blob ${bytes.length}\0`), bytes]));
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-1', object));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
}
