import { findPattern } from '../../../shared/literal-text';

/** The host searches what is marked `data-findable`. This is drawn inside it, but is no part of the text. */
const NOT_SEARCHED = '.code-header';

/** Each occurrence in a row as it is drawn, where formatting and colours may have cut it into several nodes. */
export function findRanges(article: Element, query: string): Range[] {
  const nodes = textNodesOf(article);
  let passedNodes = 0;
  let passedLength = 0;

  /** Offsets must come in order. */
  function nodeHolding(offset: number): Text {
    while (offset >= passedLength + nodes[passedNodes]!.length) passedLength += nodes[passedNodes++]!.length;
    return nodes[passedNodes]!;
  }

  const text = nodes.map(({ data }) => data).join('');
  return [...text.matchAll(findPattern(query))].map(({ index, 0: { length } }) => {
    const range = new Range();
    range.setStart(nodeHolding(index), index - passedLength);
    range.setEnd(nodeHolding(index + length - 1), index + length - passedLength);
    return range;
  });
}

function textNodesOf(article: Element): Text[] {
  const root = article.querySelector('[data-findable]');
  if (!root) return [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_ALL, (node) => {
    if (node instanceof Text) return NodeFilter.FILTER_ACCEPT;
    return node instanceof Element && node.matches(NOT_SEARCHED) ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_SKIP;
  });
  const nodes: Text[] = [];
  while (walker.nextNode()) nodes.push(walker.currentNode as Text);
  return nodes;
}
