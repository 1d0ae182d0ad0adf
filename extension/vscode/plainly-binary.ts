/** The editor says the same of zeros that no UTF-16 explains, but only after a round trip to the window. */
export function isPlainlyBinary(bytes: Uint8Array): boolean {
  const isMarkedUtf16 = (bytes[0] === 0xff && bytes[1] === 0xfe) || (bytes[0] === 0xfe && bytes[1] === 0xff);
  const opening = bytes.subarray(0, isMarkedUtf16 ? 0 : 512);
  return [0, 1].every((parity) => opening.some((byte, index) => byte === 0 && index % 2 === parity));
}
