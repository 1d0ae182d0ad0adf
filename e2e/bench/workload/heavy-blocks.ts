const lines = (count: number, line: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => line(index)).join('\n');

/** What a small model writes when it loops: one block that never ends. */
export const HEAVY_BLOCKS: Record<string, string> = {
  'nested bullets': '- Files\n' + lines(300, (index) => `  - The file **number ${index}** is in \`src/a${index}\``),
  'lines with no blank one': lines(300, (index) => `Line ${index} goes on, much as the one before it did.`),
  'unfenced JSON': JSON.stringify(
    Array.from({ length: 120 }, (_, id) => ({ id, tags: ['a_b', 'c'], at: { x: id } })),
    undefined,
    2,
  ),
  'closing brackets': 'a]'.repeat(6000),
  'unmatched emphasis': '*a_ '.repeat(3000),
  'nested quotes': '>'.repeat(3000),
  'nested lists': '- '.repeat(2000) + 'a',
  'blank lines': 'a' + '\n'.repeat(4000),
  'one word': 'a'.repeat(12_000),
};
