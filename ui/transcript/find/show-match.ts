import { findPattern } from '../../../shared/literal-text';
import { rowOf } from '../keys/focus';
import { textOf } from '../rows/message-text';
import { rowAt } from '../store/held-rows';
import type { View } from '../view';
import { findRanges } from './ranges';
import type { Match } from './search';

const EXCERPT_MARGIN = 60;

/** Where a match turned out to be. Markdown's marks and addresses are searched, but not drawn. */
export type Sighting = { kind: 'drawn'; excerpt: string } | { kind: 'omitted' | 'undrawn'; row: number };

/** Scrolls to a match. Undefined if the reader went elsewhere while its row loaded. */
export async function showMatch(view: View, query: string, match: Match): Promise<Sighting | undefined> {
  const { viewport } = view;
  const { row } = match;
  viewport.goTo(row);
  const article = await viewport.articleFor(row);
  if (!article) return undefined;
  const range = findRanges(article, query)[match.nth];
  if (!range && isOmitted(view, query, match)) {
    viewport.reveal(row, article.querySelector(':scope > .omission') ?? article, 0.5);
    return { kind: 'omitted', row };
  }
  if (!range) return { kind: 'undrawn', row };
  scrollSideways(range);
  viewport.reveal(row, range, 0.4);
  return { kind: 'drawn', excerpt: excerptOf(range) };
}

/** Highlights the matches in the mounted rows, as those come and change. Returns a function that ends it. */
export function highlightMatches(query: string, current: Match): () => void {
  const feed = document.querySelector('.feed');
  // Without the API, a match is still scrolled to.
  if (!feed || !globalThis.CSS?.highlights) return () => {};
  const [others, chosen] = [new Highlight(), new Highlight()];
  CSS.highlights.set('find-match', others).set('find-current', chosen);

  const paint = () => {
    others.clear();
    chosen.clear();
    for (const article of feed.children) {
      const nth = rowOf(article) === current.row ? current.nth : undefined;
      findRanges(article, query).forEach((range, position) => (position === nth ? chosen : others).add(range));
    }
  };
  const changes = new MutationObserver(paint);
  changes.observe(feed, { subtree: true, childList: true, characterData: true });
  paint();
  return () => {
    changes.disconnect();
    others.clear();
    chosen.clear();
  };
}

function isOmitted({ rows }: View, query: string, match: Match): boolean {
  const row = rowAt(rows.store.getState(), match.row);
  if ((row?.kind !== 'user' && row?.kind !== 'reply') || !row.omitted) return false;
  return match.nth >= (textOf(row).match(findPattern(query))?.length ?? 0);
}

function scrollSideways(range: Range): void {
  const scroller = range.startContainer.parentElement?.closest('pre, .markdown-table');
  if (!scroller) return;
  const { left, right } = range.getBoundingClientRect();
  const frame = scroller.getBoundingClientRect();
  if (left < frame.left || right > frame.right) scroller.scrollLeft += left - frame.left - frame.width / 4;
}

/** The words around a match, for a reader who cannot see the highlight. */
function excerptOf(range: Range): string {
  const line = range.startContainer.parentElement?.closest('.code-line, p, pre, [data-findable]');
  if (!line) return range.toString();
  const before = new Range();
  before.setStart(line, 0);
  before.setEnd(range.startContainer, range.startOffset);
  const start = before.toString().length;
  return line.textContent.slice(Math.max(0, start - EXCERPT_MARGIN), start + range.toString().length + EXCERPT_MARGIN);
}
