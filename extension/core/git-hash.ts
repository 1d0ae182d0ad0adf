import { concatBytes, toHex } from './bytes';

/** The name that Git gives a file with these bytes. */
export async function gitBlobHash(bytes: Uint8Array): Promise<string> {
  const object = new Uint8Array(concatBytes([new TextEncoder().encode(`blob ${bytes.length}\0`), bytes]));
  return toHex(new Uint8Array(await crypto.subtle.digest('SHA-1', object)));
}
