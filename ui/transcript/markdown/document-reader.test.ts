import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { cutsOf, HEAVY_BLOCKS, heavyMarkdown, markdown } from '../testing/markdown';
import { createDocumentReader } from './document-reader';
import { parseBlocks } from './syntax-tree';
import { HEAVIEST, weightOf } from './weight';

vi.mock('./syntax-tree', { spy: true });

/** Neither positions nor looseness affect what is drawn. */
const drawn = (document: unknown) =>
  JSON.stringify(document, (key, value) => (key === 'position' || key === 'spread' ? undefined : value), 1);

const AWKWARD = ['[ref]: /a\n    title\n-\n', '- ```\n  code\n\n---', '- ```\r\n\r\n\r\ntext\r'];

function preview(text: string) {
  return createDocumentReader()(text, true).blocks;
}

function readToEnd(text: string, read = createDocumentReader()) {
  for (;;) {
    const document = read(text, false);
    if (document.unread === undefined) return document;
  }
}

function stream(text: string, sizes: number[], read = createDocumentReader()) {
  for (const part of cutsOf(text, sizes)) read(part, true);
  return readToEnd(text, read);
}

const parsedSources = () => vi.mocked(parseBlocks).mock.calls.map(([source]) => source);

test('a streamed text parses as it does in one go, however it is cut', () => {
  fc.assert(
    fc.property(markdown, fc.array(fc.integer({ min: 1, max: 25 }), { minLength: 1 }), (text, sizes) => {
      // Short slices put an edge at every place in these short texts.
      expect(drawn(stream(text, sizes, createDocumentReader(sizes[0])))).toBe(drawn(readToEnd(text)));
      vi.mocked(parseBlocks).mockClear();
    }),
    { seed: 7, numRuns: 120, examples: AWKWARD.map((text) => [text, [1]]) },
  );
});

const lines = (line: (index: number) => string) => Array.from({ length: 120 }, (_, index) => line(index)).join('\n');

test.each([
  ['paragraphs', lines((index) => `Paragraph ${index}.\n`)],
  ['a code block', '```ts\n' + lines((index) => `const line${index} = 1;`)],
  ['a code block in a list', '1. Run:\n   ~~~\n' + lines((index) => `   step ${index}`)],
  ['a loose list', lines((index) => `${index + 1}. Item ${index}\n`)],
  ['a table', '| a | b |\n| - | - |\n' + lines((index) => `| ${index} | cell |`)],
])('streaming %s never parses more than the last few lines', (_name, text) => {
  vi.mocked(parseBlocks).mockClear();
  const streamed = stream(text, [16], createDocumentReader(16));
  expect(Math.max(...parsedSources().map((source) => source.length))).toBeLessThan(120);
  expect(drawn(streamed.blocks)).toBe(drawn(parseBlocks(text)));
});

test('a text with heavy blocks parses the same however it is cut, and loses no word', () => {
  fc.assert(
    fc.property(heavyMarkdown, fc.array(fc.integer({ min: 40, max: 3000 }), { minLength: 1 }), (text, sizes) => {
      const whole = drawn(readToEnd(text));
      expect(drawn(stream(text, sizes))).toBe(whole);
      expect(whole.match(/§/g)?.length).toBe(text.match(/§/g)?.length);
      vi.mocked(parseBlocks).mockClear();
    }),
    { seed: 11, numRuns: 20 },
  );
});

test.each(Object.entries(HEAVY_BLOCKS))('no reading of %s parses much at once', (_name, text) => {
  const read = createDocumentReader();
  for (let isDone = false; !isDone;) {
    vi.mocked(parseBlocks).mockClear();
    isDone = read(text, true).unread === undefined;
    const weights = parsedSources().map(weightOf);
    expect(Math.max(...weights)).toBeLessThan(1.5 * HEAVIEST);
    expect(weights.reduce((sum, weight) => sum + weight)).toBeLessThan(8 * HEAVIEST);
  }
});

test.each([
  ['nested bullets', '1. Files\n' + lines((index) => `   - **file** ${index}\n\t - note ${index}`) + '\n2. End'],
  ['a quote', lines((index) => `> Some *words*, (${index}).\n>`) + '\n\n> Another'],
  ['steps with code', '- [x] Do\n' + lines((index) => `\n  Run ${index}:\n  ~~~sh\n  a\n\n  b\n  c\n  ~~~`)],
  ['a long line of code', '- ```json\n  {\n  ' + '"a": [1], '.repeat(400) + '\n  }\n  ```\nEnd'],
  ['blank lines in code', '```\na' + '\n'.repeat(1200) + 'b\n```'],
  [
    'references',
    '[one] and [^n]\n\n' + lines((index) => `See [Two], ${index}.\n`) + '\n[one]: /1\n[two]: /2\n[^n]: Note',
  ],
])('seams leave no trace in %s', (_name, text) => {
  expect(weightOf(text)).toBeGreaterThan(HEAVIEST);
  expect(drawn(readToEnd(text).blocks)).toBe(drawn(parseBlocks(text)));
});

test('a heavy line is cut between sentences, and never inside a character', () => {
  const paragraphsOf = (text: string) => readToEnd(text).blocks.map((block) => block.children[0].value.trim());
  expect(paragraphsOf('One more sentence. '.repeat(300))).toEqual(Array(2).fill(expect.stringMatching(/^One.*\.$/)));
  expect(paragraphsOf('a' + '😀'.repeat(3000)).map((text) => text.isWellFormed())).toEqual([true, true]);
});

test('open code behind backticks, which skips the parser, reads as it does behind tildes', () => {
  const code = fc.string({ unit: fc.constantFrom('\n', '\n', ' ', '\t', 'a', '``a', '\0', '&amp;', '\\') });
  fc.assert(
    fc.property(fc.constantFrom('', 'ts'), code, (language, text) => {
      expect(parseBlocks(`\n\`\`\`${language}\n${text}`)).toEqual(parseBlocks(`\n~~~${language}\n${text}`));
    }),
    { seed: 5, numRuns: 200 },
  );
});

test('a finished block stays the same object', () => {
  const read = createDocumentReader(1);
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
