import type { Nodes } from 'mdast';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { fenceFor } from '../../shared/literal-text';

const parser = unified().use(remarkParse).use(remarkGfm).freeze();

const PLAIN_FENCE = /(?<=^|\n)```[^`\n]*\n(?:(?!```)[^])*(?<=\n)```(?=\n|$)/g;
const ENTITIES: Record<string, string> = { '!': '&#33;', '<': '&lt;' };
/** Past these, a message is exported as a code block, which is as inert and costs no parsing. */
const MOST_PASSES = 4;
const LONGEST_PARSED = 40_000;
const NEEDS_PARSING = /!\[|<|```|~~~/;

/** Markdown that loads nothing in a preview, and leaves no code block open to swallow what follows. Code is unchanged. */
export function inertMarkdown(markdown: string): string {
  let text = markdown.replace(/\r\n?/g, '\n');
  if (!NEEDS_PARSING.test(text.replace(PLAIN_FENCE, ''))) return text;
  // Escaped HTML reads as Markdown, which may hold an image in turn.
  for (let pass = 0; pass < MOST_PASSES && text.length <= LONGEST_PARSED; pass++) {
    const root = parser.parse(`${text}\n\nend`);
    const offsets = new Set(offsetsToEscape(root, text));
    // An entity, because a bare address just before the character would take a backslash for its own.
    const escaped = text.replace(/[!<]/g, (mark, at: number) => (offsets.has(at) ? ENTITIES[mark]! : mark));
    if (escaped === text) return text + closingFence(root.children.at(-1), text);
    text = escaped;
  }
  const fence = fenceFor(text);
  return `${fence}markdown\n${markdown}\n${fence}`;
}

/** Text that an autolink was cut out of has no position of its own, so it is looked for in `parent`. */
function offsetsToEscape(node: Nodes, text: string, parent?: Nodes['position']): number[] {
  const position = node.position ?? parent;
  const start = position?.start.offset ?? 0;
  if (node.type === 'image' || node.type === 'imageReference') return [start];
  if (node.type === 'html' || node.type === 'text') {
    // In text, another message may define the reference that makes an image of it.
    const marks = text.slice(start, position?.end.offset).matchAll(node.type === 'html' ? /<|!\[/g : /!\[/g);
    const offsets = Array.from(marks, ({ index }) => start + index);
    return node.type === 'html' ? offsets : offsets.filter((at) => !isEscaped(text, at));
  }
  return 'children' in node ? node.children.flatMap((child) => offsetsToEscape(child, text, position)) : [];
}

function isEscaped(text: string, offset: number): boolean {
  let backslashes = 0;
  while (text[offset - backslashes - 1] === '\\') backslashes++;
  return backslashes % 2 === 1;
}

function closingFence(last: Nodes | undefined, text: string): string {
  const opening = last?.type === 'code' && /`{3,}|~{3,}/.exec(text.slice(last.position?.start.offset));
  return opening ? `\n${opening[0]}` : '';
}
