const BYTES_PER_TOKEN = 3;

/** A third of the UTF-8 bytes, rounded up. No tokenizer is asked, so it is shown with ≈. */
export function estimateTokens(text: string): number {
  return Math.ceil(utf8Length(text) / BYTES_PER_TOKEN);
}

function utf8Length(text: string): number {
  let bytes = text.length;
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    // Each half of a surrogate pair stands for two of its four bytes.
    if (unit > 0x7f) bytes += unit > 0x7ff && (unit & 0xf800) !== 0xd800 ? 2 : 1;
  }
  return bytes;
}

/** Providers charge about one token for 750 pixels. */
export function estimateImageTokens({ width, height }: { width: number; height: number }): number {
  return Math.ceil((width * height) / 750);
}
