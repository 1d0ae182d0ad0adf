import type { Nodes } from 'mdast';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { insideEnvelope } from '../components/markdown-envelope';

/** About a minute of speech. */
const SPOKEN_CHARACTERS = 1200;

const parser = unified().use(remarkParse).use(remarkGfm);

/** Markdown as it should be spoken: no marks, no addresses, and a code block named rather than read. */
export function plainWords(reply: string): string {
  const markdown = insideEnvelope(reply) ?? reply;
  const isLong = markdown.length > SPOKEN_CHARACTERS;
  const start = isLong ? markdown.slice(0, SPOKEN_CHARACTERS).replace(/\s\S{0,80}$/, '') : markdown;
  const words = wordsOf(parser.parse(start)).replace(/\s+/g, ' ').trim();
  return isLong ? `${words} The reply goes on in the chat.` : words;
}

function wordsOf(node: Nodes): string {
  switch (node.type) {
    case 'code':
      return 'Code block. ';
    case 'break':
      return ' ';
    case 'image':
    case 'imageReference':
      return node.alt ?? '';
    case 'tableRow':
      return withPause(node.children.map(wordsOf).join(', '));
    case 'heading':
    case 'paragraph':
      return withPause(node.children.map(wordsOf).join(''));
    default:
      if ('children' in node) return node.children.map(wordsOf).join('');
      return 'value' in node ? node.value : '';
  }
}

/** Without a stop, a voice runs a heading or an item into what follows. */
function withPause(words: string): string {
  return /[.!?:;…。！？：]$/.test(words) ? `${words} ` : `${words}. `;
}
