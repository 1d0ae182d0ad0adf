import fc from 'fast-check';

export { HEAVY_BLOCKS } from '../../../e2e/bench/workload/heavy-blocks';

const LINES = [
  ['', '', '', '', ' ', 'Plain text', 'Some **bold', 'and** `code` at a.ts:3', 'Two spaces  ', '\uFEFFmarked'],
  ['# Heading', '===', '---', '***', '-', '1.'],
  ['- item', '* item', '1. first', '2. second', '7) other', '- [x] done', '  - nested', '   1. nested', '  more'],
  ['```', '```ts', '````md', '````', '~~~', '~~~ `x`', '  ```', '   ~~~py', '- ```', '    indented', '\ttabbed'],
  ['> quote', '>', '> ```', '> - quoted', '> | a |', '> | - |'],
  ['| a | b |', '| - | :-: |', '| a | b |\n| - | -: |', 'a | b', '| 1 |', '  | a |\n  | - |'],
  ['<div>', '</div>', '<!--', '-->', '<pre>', '</pre>', '<img src="x">'],
].flat();

const REFERENCES = ['See [it][ref] and [^1]', '[ref]: https://example.com', '"title"', '[^1]: A note'];

/** Awkward Markdown: any line after any other, with any line ending. */
export const markdown = fc
  .tuple(
    fc.oneof(
      { weight: 4, arbitrary: fc.array(fc.constantFrom(...LINES), { maxLength: 20, size: 'max' }) },
      fc.array(fc.constantFrom(...LINES, ...REFERENCES, ...REFERENCES, ...REFERENCES), { maxLength: 20, size: 'max' }),
    ),
    fc.constantFrom('\n', '\n', '\r\n'),
  )
  .map(([lines, ending]) => lines.join('\n').replaceAll('\n', ending));

/** Awkward Markdown in which some lines, or some words, come hundreds of times. Each § must be drawn. */
export const heavyMarkdown = fc
  .array(
    fc.oneof(
      markdown.map((text) => `${text}\n`),
      fc
        .tuple(
          fc.constantFrom('', '- ', '> ', '> 1. ', '```\n', '- ```\n  ', '| a |\n| - |\n', '# ', '<div>\n'),
          fc.constantFrom('§] ', '*§_ ', '§\n', '  - §\n', '> §\n>\n', '    §\n', '\n', '- ', '§😀, '),
          fc.integer({ min: 200, max: 600 }),
        )
        .map(([opening, repeated, count]) => `\n${opening}${repeated.repeat(count)}\n`),
    ),
    { minLength: 2, maxLength: 4 },
  )
  .map((parts) => parts.join(''));

/** The text so far after each piece, whose sizes repeat. */
export function* cutsOf(text: string, sizes: number[]) {
  for (let end = 0, piece = 0; end < text.length; piece++) {
    end += sizes[piece % sizes.length];
    yield text.slice(0, end);
  }
}
