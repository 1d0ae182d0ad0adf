import { structuredPatch } from 'diff';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hunksOf, signed } from './patch';

const line = fc.constantFrom('', 'a', 'b', 'c', '+a', '-- a', '@@ -1 +1 @@', '\\ a', 'a\r@@ -1 +1 @@', 'a\u2028@@ b');
const file = fc
  .tuple(fc.array(line, { maxLength: 20, size: 'max' }), fc.constantFrom('\n', '\r\n'))
  .map(([lines, ending]) => lines.join(ending));

test('each line of a patch has the text and the numbers that it has in the two files', async () => {
  const property = fc.asyncProperty(file, file, fc.nat(3), async (before, after, context) => {
    const made = structuredPatch('a', 'a', before, after, '', '', { context }).hunks;
    const patch = made.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
      `@@ -${oldStart},${oldLines} +${newStart}${newLines === 1 ? '' : `,${newLines}`} @@ f()`,
      ...lines,
    ]);
    const hunks = await hunksOf('a', patch.join('\n'));
    expect(hunks.map(({ lines }) => lines.map(signed))).toEqual(
      made.map(({ lines }) => lines.filter((each) => !each.startsWith('\\')).map((each) => each.replace(/\r$/, ''))),
    );
    for (const [side, text] of Object.entries({ oldLine: before, newLine: after })) {
      const shown = hunks.flatMap(({ lines }) => lines).filter((each) => each[side] !== undefined);
      expect(shown.map((each) => each.text)).toEqual(shown.map((each) => text.split(/\r?\n/)[each[side] - 1]));
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
