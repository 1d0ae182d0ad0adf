export function concatBytes(parts: Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}

/** The start of a body. The rest is not downloaded. */
export async function readStart(
  { body }: Response,
  mostBytes: number,
): Promise<{ bytes: Uint8Array; isTruncated: boolean }> {
  const reader = body?.getReader();
  const parts: Uint8Array[] = [];
  let room = mostBytes;
  for (let next = await reader?.read(); next?.value; next = await reader?.read()) {
    parts.push(next.value.subarray(0, room));
    room -= next.value.length;
    if (room < 0) break;
  }
  if (room < 0) await reader?.cancel();
  return { bytes: concatBytes(parts), isTruncated: room < 0 };
}

/** Undefined as soon as there is more. */
export async function readUpTo(response: Response, mostBytes: number): Promise<Uint8Array | undefined> {
  const { bytes, isTruncated } = await readStart(response, mostBytes);
  return isTruncated ? undefined : bytes;
}

export function toBase64(bytes: Uint8Array): string {
  let binary = '';
  // In pieces, since a call takes only so many arguments.
  for (let at = 0; at < bytes.length; at += 0x8000) binary += String.fromCharCode(...bytes.subarray(at, at + 0x8000));
  return btoa(binary);
}

export function fromBase64(base64: string): Uint8Array {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}
