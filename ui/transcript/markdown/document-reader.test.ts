import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { cutsOf, markdown } from '../testing/markdown';
import { createDocumentReader } from './document-reader';
import { parseBlocks } from './syntax-tree';

vi.mock('./syntax-tree', { spy: true });

/** Neither positions nor looseness affect what is drawn. */
const drawn = (document: unknown) =>
  JSON.stringify(document, (key, value) => (key === 'position' || key === 'spread' ? undefined : value), 1);

const AWKWARD = ['[ref]: /a\n    title\n-\n', '- ```\n  code\n\n---', '- ```\r\n\r\n\r\ntext\r'];

function preview(text: string) {
  return createDocumentReader()(text, true).blocks;
}

test('a streamed text parses as it does in one go, however it is cut', () => {
  fc.assert(
    fc.property(markdown, fc.array(fc.integer({ min: 1, max: 25 }), { minLength: 1 }), (text, sizes) => {
      const read = createDocumentReader();
      for (const part of cutsOf(text, sizes)) read(part, true);
      expect(drawn(read(text, false))).toBe(drawn(createDocumentReader()(text, false)));
      vi.mocked(parseBlocks).mockClear();
    }),
    { seed: 7, numRuns: 120, examples: AWKWARD.map((text) => [text, [1]]) },
  );
}, 30_000);

const lines = (line: (index: number) => string) => Array.from({ length: 120 }, (_, index) => line(index)).join('\n');

test.each([
  ['paragraphs', lines((index) => `Paragraph ${index}.\n`)],
  ['a code block', '```ts\n' + lines((index) => `const line${index} = 1;`)],
  ['a code block in a list', '1. Run:\n   ~~~\n' + lines((index) => `   step ${index}`)],
  ['a loose list', lines((index) => `${index + 1}. Item ${index}\n`)],
  ['a table', '| a | b |\n| - | - |\n' + lines((index) => `| ${index} | cell |`)],
])('streaming %s never parses more than the last few lines', (_name, text) => {
  vi.mocked(parseBlocks).mockClear();
  const read = createDocumentReader();
  for (const part of cutsOf(text, [16])) read(part, true);
  const streamed = read(text, false);
  expect(Math.max(...vi.mocked(parseBlocks).mock.calls.map(([source]) => source.length))).toBeLessThan(120);
  expect(drawn(streamed)).toBe(drawn(createDocumentReader()(text, false)));
});

test('a finished block stays the same object', () => {
  const read = createDocumentReader();
  const [first] = read('One\n\nTwo\n', true).blocks;
  expect(read('One\n\nTwo\nand more', false).blocks[0]).toBe(first);
});

test('a text that is replaced is read afresh', () => {
  const read = createDocumentReader();
  read('One\n\nTwo\n', true);
  expect(drawn(read('Other', true).blocks)).toBe(drawn(preview('Other')));
});

test('unfinished emphasis is closed while streaming, but never inside code or at the end', () => {
  expect(preview('Be **bo')).toMatchObject([{ children: [{ value: 'Be ' }, { type: 'strong' }] }]);
  expect(preview('~~~\na ** b `c')).toMatchObject([{ value: 'a ** b `c' }]);
  expect(createDocumentReader()('Be **bo', false).blocks).toMatchObject([{ children: [{ value: 'Be **bo' }] }]);
});

test('half a closing fence does not flash as a line of code', () => {
  expect(preview('```\ncode\n``')).toMatchObject([{ value: 'code' }]);
});
