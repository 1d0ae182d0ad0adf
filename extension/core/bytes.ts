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

export function toHex(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}
