const OPENING = /^(`{3,}|~{3,})[ \t]*(?:markdown|md)[ \t]*$/i;
const FENCE = /^\s*(`{3,}|~{3,})(.*)$/;

/** Some models put a whole reply in a Markdown code block. Gives what is inside, or undefined for any other text. */
export function insideEnvelope(text: string): string | undefined {
  if (!/^\s*[`~]{3}/.test(text)) return undefined;
  const [first = '', ...lines] = text.trim().split(/\r?\n/);
  const outer = OPENING.exec(first)?.[1];
  if (!outer) return undefined;
  // Such models do not lengthen the outer fence, so an inner block is told by the language on its first line.
  let isInInnerBlock = false;
  for (const [index, line] of lines.entries()) {
    const [, fence = '', info = ''] = FENCE.exec(line) ?? [];
    if (!fence.startsWith(outer)) continue;
    if (info.trim()) isInInnerBlock = true;
    else if (isInInnerBlock) isInInnerBlock = false;
    else return (index === lines.length - 1 && lines.slice(0, -1).join('\n').trim()) || undefined;
  }
  return undefined;
}
