/** Whether every word of the query occurs in the text, in any order and any case. */
export function matchesQuery(text: string, query: string): boolean {
  const searched = text.toLowerCase();
  return query
    .toLowerCase()
    .split(/\s+/)
    .every((word) => searched.includes(word));
}

/** Whether the query's letters occur in the text, in order. */
export function holdsLetters(text: string, query: string): boolean {
  const lower = text.toLowerCase();
  let next = 0;
  return Array.from(query.toLowerCase().replace(/[\s\\/]/g, '')).every(
    (letter) => (next = lower.indexOf(letter, next) + 1) > 0,
  );
}
