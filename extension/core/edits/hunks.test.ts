import fc from 'fast-check';
import { expect, it } from 'vitest';
import { toolContext } from '../workspace/testing/tool-context';
import { changedLines } from './common-ends';
import { diffTexts, withoutHunks } from './hunks';
import { storeProposal } from './proposal';

const lines = fc.array(fc.constantFrom('a', 'b', 'c', ''), { maxLength: 60, size: 'max' });
const textOf = (list: string[]) => list.map((line) => `${line}\n`).join('');

it('gives hunks whose line numbers and lines turn the old text into the new', async () => {
  const property = fc.asyncProperty(lines, lines, lines, lines, async (start, removed, added, end) => {
    const [before, after] = [
      [...start, ...removed, ...end],
      ['x', ...start, ...added, ...end],
    ];
    const { hunks } = diffTexts(textOf(before), textOf(after));
    const patched = [...before];
    for (const hunk of hunks) {
      const side = (other) => hunk.lines.filter((line) => line[0] !== other).map((line) => line.slice(1));
      expect(before.slice(hunk.oldStart - 1).slice(0, side('+').length)).toEqual(side('+'));
      patched.splice(hunk.newStart - 1, side('+').length, ...side('-'));
    }
    expect(patched).toEqual(after);
    const edit = changedLines(textOf(before), textOf(after));
    expect(textOf(before).slice(0, edit.start) + edit.text + textOf(before).slice(edit.end)).toBe(textOf(after));
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

it('takes back any hunks, and leaves the rest of the new text with its line endings', () => {
  const part = fc.record({ ending: fc.constantFrom('\n', '\r\n', '\r'), count: fc.nat(2), isRejected: fc.boolean() });
  const property = fc.property(fc.array(part, { maxLength: 5 }), (parts) => {
    const textWith = (isOld: (part) => boolean) =>
      parts
        .map((each, index) => {
          const changed = isOld(each) ? [`old ${index}`] : Array.from({ length: each.count }, () => `new ${index}`);
          const kept = Array.from({ length: 7 }, (_, line) => `kept ${index} ${line}`);
          return [...changed, ...kept].map((line) => line + each.ending).join('');
        })
        .join('');
    const [before, after] = [textWith(() => true), textWith(() => false)];
    const rejected = diffTexts(before, after).hunks.filter((_, index) => parts[index]!.isRejected);
    expect(withoutHunks(before, after, rejected)).toBe(textWith(({ isRejected }) => isRejected));
  });
  fc.assert(property, { seed: 2, numRuns: 200 });
});

it('shows a lost final line ending as a change', () => {
  expect(diffTexts('a\n', 'a')).toMatchObject({ added: 1, removed: 1 });
});

it('keeps the card small for a rewrite of 8 MiB, and says what it leaves out', async () => {
  const file = (word: string) => textOf(Array.from({ length: 400_000 }, (_, index) => `${word} line ${index}`));
  const whole = diffTexts(`${'x'.repeat(99_999)}\n${file('original')}`, file('replaced'));
  const [diff] = (await storeProposal([{ path: 'a', ...whole }], toolContext().blobs)).data.files;
  expect(diff).toMatchObject({ added: 400_000, removed: 400_001, omittedLines: 799_801 });
  expect(diff.note).toContain('Long lines are cut');
  expect(JSON.stringify(diff).length).toBeLessThan(10_000);
});
