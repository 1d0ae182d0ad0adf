import Turndown from 'turndown';
import { fenceFor } from '../../../shared/literal-text';

const CLUTTER = new Set(
  'script style noscript template iframe object embed svg canvas audio video nav select textarea'.split(' '),
);
const HIDING_STYLE =
  /(^|;)\s*(display\s*:\s*none|visibility\s*:\s*hidden|(opacity|font-size)\s*:\s*0[a-z%]*\s*(;|!|$))/i;

const inline = (text: string) => text.replace(/\s+/g, ' ').trim();

/** It can take very long on a page made for that, so it runs in a worker. */
export function htmlToMarkdown(html: string, pageUrl: string): string {
  const turndown = new Turndown({
    headingStyle: 'atx',
    bulletListMarker: '-',
    // Turndown has no other rule for an element without text, and a row needs its empty cells.
    blankReplacement: (_, node) => (isCell(node) ? ' |' : 'isBlock' in node && node.isBlock ? '\n\n' : ''),
  });
  // A model reads this, and would copy the backslash of `snake\_case` into code.
  turndown.escape = (text) => text;
  let base: string | undefined;

  // A later rule outranks an earlier one.
  return turndown
    .addRule('title', { filter: 'title', replacement: (text) => `\n\nTitle: ${text}\n\n` })
    .addRule('link', {
      filter: 'a',
      replacement: (text, node) => link(text, node.getAttribute('href'), (base ??= baseOf(node, pageUrl))),
    })
    .addRule('image', { filter: 'img', replacement: (_, node) => image(inline(node.getAttribute('alt') ?? '')) })
    .addRule('code', { filter: 'pre', replacement: (_, node) => codeBlock(node) })
    .addRule('cell', { filter: isCell, replacement: tableCell })
    .addRule('row', { filter: (node) => node.localName === 'tr' && holdsData(node), replacement: tableRow })
    .addRule('rows', { filter: ['thead', 'tbody', 'tfoot'], replacement: (rows) => rows })
    .addRule('clutter', { filter: isClutter, replacement: () => '' })
    .turndown(html);
}

function isClutter(element: HTMLElement): boolean {
  return (
    CLUTTER.has(element.localName) ||
    element.hasAttribute('hidden') ||
    element.getAttribute('aria-hidden') === 'true' ||
    HIDING_STYLE.test(element.getAttribute('style') ?? '')
  );
}

function baseOf({ ownerDocument }: HTMLElement, pageUrl: string): string {
  const named = ownerDocument.querySelector('base[href]')?.getAttribute('href') ?? '';
  return URL.canParse(named, pageUrl) ? new URL(named, pageUrl).href : pageUrl;
}

function link(text: string, reference: string | null, pageUrl: string): string {
  if (!text.trim() || !reference || reference.startsWith('#') || !URL.canParse(reference, pageUrl)) return text;
  const { protocol, href } = new URL(reference, pageUrl);
  return /^https?:$/.test(protocol) ? `[${inline(text)}](${href.replaceAll('(', '%28').replaceAll(')', '%29')})` : text;
}

function image(description: string): string {
  return description && `[Image: ${description}]`;
}

function codeBlock(pre: HTMLElement): string {
  const code = shownText(pre).replace(/\n$/, '');
  const language = /\blang(?:uage)?-([\w+#-]+)/.exec(`${pre.className} ${pre.firstElementChild?.className}`)?.[1] ?? '';
  const fence = fenceFor(code);
  return `\n\n${fence}${language}\n${code}\n${fence}\n\n`;
}

function shownText(node: Node): string {
  if (node.nodeType === node.TEXT_NODE) return node.textContent ?? '';
  if (node.nodeType !== node.ELEMENT_NODE || isClutter(node as HTMLElement)) return '';
  return node.nodeName === 'BR' ? '\n' : Array.from(node.childNodes, shownText).join('');
}

/** A row with such blocks only lays out the page, and would lose them on one line. */
function holdsData(row: HTMLElement): boolean {
  return !row.querySelector('table, pre, h1, h2, h3');
}

function isCell({ localName, parentElement }: HTMLElement): boolean {
  return (localName === 'td' || localName === 'th') && parentElement !== null && holdsData(parentElement);
}

function tableCell(text: string): string {
  return ` ${inline(text).replaceAll('|', '\\|')} |`;
}

function tableRow(cells: string, row: HTMLElement): string {
  const isFirst = !row.previousElementSibling && row.closest('table')?.querySelector('tr') === row;
  return `\n|${cells}${isFirst ? `\n|${' --- |'.repeat(row.children.length)}` : ''}`;
}
