/** The largest share that each can have: what the small ones leave goes to the large ones. */
export function fairShare(needs: number[], budget: number): number {
  let left = budget;
  for (const [served, need] of needs.toSorted((a, b) => a - b).entries()) {
    const share = Math.floor(left / (needs.length - served));
    if (need > share) return share;
    left -= need;
  }
  return budget;
}
