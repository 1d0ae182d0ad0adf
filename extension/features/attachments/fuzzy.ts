/** How well a query's letters occur, in order, in a path or name. Higher is better, and undefined is no match. */
export function fuzzyScore(query: string, text: string): number | undefined {
  const wanted = query
    .toLowerCase()
    .replaceAll('\\', '/')
    .replace(/\s+|\/$/g, '');
  const name = text.slice(text.lastIndexOf('/') + 1);
  const inPath = scoreLetters(wanted, text);
  if (inPath === undefined) return undefined;
  const inName = scoreLetters(wanted, name);
  const isExact = [name, name.replace(/\.[^.]*$/, '')].some((whole) => whole.toLowerCase() === wanted);
  const bonus = isExact ? 2000 : inName === undefined ? 0 : 1000;
  return bonus + (inName ?? inPath) - text.length / 1000;
}

/** Letters count for more in a run, and at the start of a word. */
function scoreLetters(wanted: string, text: string): number | undefined {
  const lower = text.toLowerCase();
  let score = 0;
  let next = Math.max(lower.indexOf(wanted), 0);
  for (const letter of wanted) {
    const at = lower.indexOf(letter, next);
    if (at < 0) return undefined;
    const startsWord = at === 0 || /[\W_].|[a-z][A-Z]/.test(text.slice(at - 1, at + 1));
    score += 1 + (at === next ? 4 : 0) + (startsWord ? 3 : 0);
    next = at + letter.length;
  }
  return score;
}
