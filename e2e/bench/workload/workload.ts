// The standard workload for speed comparisons. Deterministic, no dependencies.

const WORDS = (
  'the cache keeps each parsed module until its file changes so a second build skips the parser ' +
  'and only walks the edges that moved while errors stay attached to the range that caused them'
).split(' ');

/** The last words of the answer: streaming is over for the reader once they are on screen. */
export const END_MARK = 'END OF ANSWER';

/** The answer arrives in pieces of this many characters, this many times a second. */
export const PACE = { characters: 16, perSecond: 200 };

function prose(seed, words) {
  const text = Array.from({ length: words }, (_, i) => {
    const word = WORDS[(seed * 7 + i * 3) % WORDS.length];
    if (i % 17 === 8) return `\`${word}()\``;
    return i % 23 === 11 ? `**${word}**` : word;
  }).join(' ');
  return `${text[0].toUpperCase()}${text.slice(1)}.`;
}

function code(seed, functions) {
  const body = Array.from({ length: functions }, (_, i) =>
    [
      `export function step${seed}_${i}(items: Item[], limit = ${i + 1}): string[] {`,
      `  const kept = items.filter((item) => item.size > limit); // pass ${i}`,
      '  if (kept.length === 0) return [];',
      '  return kept.map((item) => `${item.name}: ${item.size}`);',
      '}',
    ].join('\n'),
  );
  return ['```ts', ...body, '```'].join('\n');
}

const list = (seed, items) => Array.from({ length: items }, (_, i) => `- ${prose(seed + i, 12)}`).join('\n');

function table(rows) {
  const body = Array.from({ length: rows }, (_, i) => `| step${i} | ${i * 13} ms | ${prose(i, 5)} |`);
  return ['| Stage | Time | Note |', '| --- | --- | --- |', ...body].join('\n');
}

/** About 23 KB of Markdown: prose, lists, a table and three code blocks, one of them 300 lines long. */
export function answer() {
  const section = (n, ...blocks) => [`## Part ${n}`, prose(n, 90), list(n, 6), ...blocks, prose(n + 9, 70)];
  return [
    ...section(1, code(1, 6)),
    ...section(2, table(12)),
    ...section(3, code(3, 60)),
    ...section(4, code(4, 6)),
    END_MARK,
  ].join('\n\n');
}

/** A past conversation, in turns of four messages: a request, a remark, a file read, an answer with code. */
export function* history(messages) {
  for (let i = 0; i < messages; i++) {
    const turn = Math.floor(i / 4);
    yield [
      () => ({ role: 'user', text: `Request ${turn}: ${prose(i, 30)}` }),
      () => ({ role: 'assistant', text: prose(i, 25) }),
      () => ({ role: 'tool', path: `src/module-${turn}.ts`, text: code(i, 8) }),
      () => ({ role: 'assistant', text: [prose(i, 70), list(i, 3), code(i, 2)].join('\n\n') }),
    ][i % 4]();
  }
}
