const NOT_TEXT = 'The URL does not lead to text, so it was not read.';
const TEXT_TYPE = /^text\/|[/+](json|xml|yaml)$|^application\/(x-)?(javascript|ndjson|sh|sql|toml|typescript|yaml)$/;
const HTML_TYPE = /^(text\/html|application\/xhtml\+xml)$/;
const SNIFFED_BYTES = 1024;

const essenceOf = (contentType: string) => contentType.replace(/;.*/s, '').trim().toLowerCase();

/** A missing type is left to the content. */
export function refuseUnlessText(contentType: string): void {
  const type = essenceOf(contentType);
  if (type && !TEXT_TYPE.test(type)) throw new Error(NOT_TEXT);
}

/** The charset comes from a byte order mark, the header, or the document itself, in that order. Else it is UTF-8. */
export function decodeText(bytes: Uint8Array, contentType: string): { text: string; isHtml: boolean } {
  const start = String.fromCharCode(...bytes.subarray(0, SNIFFED_BYTES));
  const type = essenceOf(contentType);
  const isHtml = type ? HTML_TYPE.test(type) : /^\s*<(!doctype html|html)/i.test(start);
  const declaration = isHtml ? /<meta[^>]*charset\s*=\s*["']?([\w:-]+)/i : /^<\?xml[^>]*encoding=["']([\w:-]+)/;
  // What could be read as ASCII is not UTF-16, whatever it says.
  const declared = declaration.exec(start)?.[1]?.replace(/^utf-16.*/i, 'utf-8');
  const labels = [markedEncoding(start), /charset\s*=\s*"?([\w:-]+)/i.exec(contentType)?.[1], declared];
  const decoder = labels.map(decoderFor).find(Boolean) ?? new TextDecoder();
  // As a stream, so that a character which the size limit split is left out.
  const text = decoder.decode(bytes, { stream: true });
  if (text.slice(0, 8 * SNIFFED_BYTES).includes('\0')) throw new Error(NOT_TEXT);
  return { text, isHtml };
}

function markedEncoding(start: string): string | undefined {
  if (start.startsWith('\xEF\xBB\xBF')) return 'utf-8';
  if (start.startsWith('\xFF\xFE')) return 'utf-16le';
  return start.startsWith('\xFE\xFF') ? 'utf-16be' : undefined;
}

function decoderFor(label: string | undefined): TextDecoder | undefined {
  try {
    return label ? new TextDecoder(label) : undefined;
  } catch {
    return undefined;
  }
}
