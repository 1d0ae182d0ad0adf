import { estimateTokens } from '../../../shared/tokens';

const GAP = '\n[… cut …]\n';
/** Below this a text says too little, and older ones go instead. */
const SHORTEST = 120;
/** For the heading or bullet that each text gets. */
const OVERHEAD = 12;

/** The start and the end of a text, within `tokens`. */
export function shorten(text: string, tokens: number): string {
  let shortened = text;
  for (let kept = text.length; kept > 0 && estimateTokens(shortened) > tokens;) {
    kept = Math.max(Math.floor((kept * tokens) / estimateTokens(shortened)) - GAP.length, 0);
    const end = Math.floor(kept / 3);
    shortened = (text.slice(0, kept - end) + GAP + text.slice(text.length - end)).toWellFormed();
  }
  return shortened;
}

/**
 * Makes texts, oldest first, fit a budget. The longest are cut first, so a short one stays whole. If that is not enough
 * the oldest go. One of a greater weight may be that many times as long, and goes only after all lighter ones.
 */
export function fitTexts<Item extends { text: string }>(
  items: Item[],
  budget: number,
  weightOf: (item: Item) => number = () => 1,
): Item[] {
  const sized = items.map((item) => ({ item, tokens: estimateTokens(item.text), weight: weightOf(item) }));
  const kept = new Set(sized);
  const sizeAt = (cap: number, { tokens, weight }: (typeof sized)[number]) => Math.min(tokens, cap * weight) + OVERHEAD;
  const totalAt = (cap: number) => [...kept].reduce((sum, each) => sum + sizeAt(cap, each), 0);

  const heaviest = sized.reduce((most, { weight }) => Math.max(most, weight), 1);
  let least = totalAt(SHORTEST);
  for (const each of sized.toSorted((a, b) => a.weight - b.weight)) {
    // In a small window, those of the greatest weight give up length before the last few of the others go.
    const isSpared = kept.size <= 8 || (heaviest > 1 && each.weight === heaviest);
    if (least <= budget || isSpared) break;
    least -= sizeAt(SHORTEST, each);
    kept.delete(each);
  }
  let cap = budget;
  while (cap > 1 && totalAt(cap) > budget) cap = Math.floor(cap * 0.95);
  return [...kept].map(({ item, weight }) => ({ ...item, text: shorten(item.text, cap * weight) }));
}
