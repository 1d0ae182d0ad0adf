/** The extension's own folder. Paths are relative to it, with forward slashes. */
export interface Storage {
  /** Undefined when there is no such file. */
  read(path: string): Promise<Uint8Array | undefined>;
  /** Replaces the file in one step, creating its folders. */
  write(path: string, content: Uint8Array): Promise<void>;
  /** Absent on hosts that cannot append. */
  append?(path: string, content: Uint8Array): Promise<void>;
  /** The names in a folder; none when it does not exist. */
  list(path: string): Promise<string[]>;
  /** Removes a folder and all that is in it. */
  remove(path: string): Promise<void>;
  /** Takes a lock that ends with its holder, and returns its release. Undefined while another holds it. */
  lock(path: string): Promise<(() => Promise<void>) | undefined>;
}

export function encodeText(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

export function decodeText(bytes: Uint8Array | undefined): string {
  // A leading U+FEFF belongs to the stored text, so it must not be taken for a byte order mark.
  return new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
}
