import fc from 'fast-check';
import { expect, test } from 'vitest';
import { codePageNamed } from './code-page.node';
import { CommandOutput, type CodePage } from './command-output';

function outputOf(writes: (string | number[] | Uint8Array)[], codePage?: CodePage) {
  const output = new CommandOutput(codePage);
  for (const piece of writes) output.write(Buffer.from(piece as string));
  return output;
}

test.each([
  ['1%\r2%\r\x1b[32mdone\x1b[0m', 'done'],
  ['a\r\nb\r\n\r\n', 'a\nb'],
  ['50%\r   \r', '50%'],
  ['one\x1b[2K\x1b[1Gtwo', 'two'],
  ['\x1b]0;title\x07\x1b]8;;https://example.test\x1b\\link\x1b]8;;\x1b\\', 'link'],
  ['\x1b(Bwork|\b/\b-\b.\x07\0', 'work.'],
  ['  kept\tas is\n\nend\x1b[3', '  kept\tas is\n\nend'],
])('%j reads as %j', (written, read) => {
  expect(outputOf([written]).text(1000)).toBe(read);
});

test('a long line keeps its start and its end, and leaves room for the next', () => {
  const text = outputOf([`start${'x'.repeat(200_000)}end\nnext\n`]).text(24_000);
  expect(text).toMatch(/^startx+\[… 198008 characters left out …\]x+end\nnext$/);
});

test('many lines keep their start and their end, and count the rest', () => {
  const lines = outputOf(Array.from({ length: 5000 }, (_, line) => `line ${line}\n`))
    .text(3000)
    .split('\n');
  expect([lines[0], lines.at(-1)]).toEqual(['line 0', 'line 4999']);
  expect(lines).toContain(`[… ${5000 - (lines.length - 1)} lines left out …]`);
  expect(lines.join('\n').length).toBeLessThan(3100);
});

test('a flood keeps its start and its end, and no cut garbles a character', () => {
  const block = Buffer.from('中文中文\n'.repeat(50_001));
  const output = outputOf(['first!\n', ...Array<Buffer>(40).fill(block), 'last\n']);
  expect(output.text(3000)).toMatch(/^first!\n[中文\n]+\[… the middle of 26000532 bytes .*\]\n[中文\n]+last$/);
  expect(output.tail(10)).toBe('中文中文\nlast');
  expect(output.isGarbled).toBe(false);
});

test('it does not matter where a write ends', () => {
  const bytes = Buffer.from('é中😀\r\n\x1b[1mbold\x1b[0m 1%\rdone\n');
  fc.assert(
    fc.property(fc.array(fc.nat(bytes.length)), (cuts) => {
      const ends = [...cuts.toSorted((a, b) => a - b), bytes.length];
      const output = new CommandOutput();
      for (const [position, end] of ends.entries()) {
        output.write(bytes.subarray(ends[position - 1] ?? 0, end));
        expect(output.tail(100)).not.toContain('\uFFFD');
      }
      expect(output.text(100)).toBe('é中😀\ndone');
    }),
    { seed: 1 },
  );
});

test('a line that is not UTF-8 is read in the code page, or else flagged', async () => {
  const writes = ['é\n', [0xd6], [0xd0, 10], 'ü'];
  expect(outputOf(writes, await codePageNamed('cp936')).text(100)).toBe('é\n中\nü');
  expect(outputOf([[0x63, 0x61, 0x66, 0x82]], await codePageNamed('cp850')).text(100)).toBe('café');
  expect(outputOf([[0x63, 0x61, 0x66, 0xe9]], await codePageNamed('ISO-8859-1')).text(100)).toBe('café');
  const unknown = outputOf(writes, await codePageNamed('UTF-8'));
  expect([unknown.text(100), unknown.isGarbled]).toEqual(['é\n\uFFFD\uFFFD\nü', true]);
});
