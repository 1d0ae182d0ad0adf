const BLOCKS = '.user-text, .markdown :is(p, pre, h1, h2, h3, h4, h5, h6)';

export interface Landmark {
  /** How far it has moved down within its row since it was chosen. */
  moved(): number;
  isRowEnd: boolean;
}

/**
 * Chooses the point to hold still in a row that fills the view. Text that is yet to be formatted has no such point, and
 * will change its height: a reader who is scrolling up into it keeps their distance from the row's end instead, until
 * all is formatted. `last` is the row's landmark so far.
 */
export function findLandmark(
  article: HTMLElement,
  view: DOMRect,
  isRising: boolean,
  last?: Landmark,
): Landmark | undefined {
  const unread = article.querySelector('.markdown-unread');
  if (isRising && unread && (last?.isRowEnd || unread.getBoundingClientRect().top < view.bottom)) {
    const height = article.offsetHeight;
    return { moved: () => article.offsetHeight - height, isRowEnd: true };
  }
  const block = firstReaching(article.querySelectorAll(BLOCKS), view.top);
  if (!block) return undefined;
  const before = boxIn(article, block);
  const passed = Math.max(0, view.top - block.getBoundingClientRect().top);
  const moved = () => {
    if (!block.isConnected) return 0;
    const { top, width, height } = boxIn(article, block);
    // At another width the lines wrap anew. Otherwise a block grows only at its end.
    const stretch = width === before.width ? 0 : height / before.height - 1;
    return top - before.top + passed * stretch;
  };
  return { moved, isRowEnd: false };
}

function boxIn(article: Element, block: Element): { top: number; width: number; height: number } {
  const { top, width, height } = block.getBoundingClientRect();
  return { top: top - article.getBoundingClientRect().top, width, height };
}

/** A binary search, because a reply can have thousands of blocks. */
function firstReaching(blocks: NodeListOf<Element>, y: number): Element | undefined {
  let [low, high] = [0, blocks.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (blocks[middle]!.getBoundingClientRect().bottom > y) high = middle;
    else low = middle + 1;
  }
  return blocks[low];
}
