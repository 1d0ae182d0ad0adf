import fc from 'fast-check';
import { expect, test } from 'vitest';
import { estimateTokens } from '../../../shared/tokens';
import { said } from '../agent/entries';
import { budgetsFor } from './budgets';
import { shorten } from './fit';
import { transcriptRequest } from './summary-request';
import { fitWords } from './words';

const text = fc
  .tuple(fc.string({ unit: 'grapheme', minLength: 1 }), fc.integer({ min: 1, max: 600 }))
  .map(([piece, times]) => piece.repeat(times));
const seeded = { seed: 6, numRuns: 60 };

test('a shortened text fits, and splits no character', () => {
  const fits = (whole, tokens) => {
    const short = shorten(whole, tokens);
    return (
      estimateTokens(short) <= tokens && short.isWellFormed() && (estimateTokens(whole) > tokens || short === whole)
    );
  };
  fc.assert(fc.property(text, fc.integer({ min: 10, max: 2000 }), fits), seeded);
});

test('the request for a summary fits the window, whatever it is to summarize', () => {
  const fits = (texts, usable) => {
    const entries = texts.map((each, row) => said(each, row % 3 ? {} : { row }));
    const { system, messages } = transcriptRequest(
      { conversation: { sent: entries }, model: {} },
      {},
      budgetsFor(usable),
    );
    return estimateTokens(system + messages[0].text) <= usable;
  };
  fc.assert(fc.property(fc.array(text, { size: 'medium' }), fc.integer({ min: 1500, max: 20_000 }), fits), seeded);
});

test('beside pasted logs, the task and short corrections stay whole, and a log keeps its ends', () => {
  const log = `Why this?\n${'at line 1\n'.repeat(3000)}Do not retry.`;
  const texts = ['Port the parser. '.repeat(60), log, 'No new packages.', log, 'Now the tests.'];
  const fitted = fitWords(
    texts.map((each, row) => ({ row, kind: 'request', text: each })),
    1800,
  );
  const cut = expect.stringMatching(/^Why this\?.*\[… cut …\].*Do not retry\.$/s);
  expect(fitted.map((words) => words.text)).toEqual([texts[0], cut, texts[2], cut, texts[4]]);
});

test('of a thousand messages the oldest go, but not the task, a correction or what steered a turn', () => {
  const kinds = { 3: 'correction', 5: 'steering' };
  const words = Array.from({ length: 1000 }, (_, row) => ({
    row,
    kind: kinds[row] ?? 'request',
    text: `Message number ${row}`,
  }));
  const fitted = fitWords(words, 1800);
  expect(fitted).toEqual([words[0], words[3], words[5], ...words.slice(3 - fitted.length)]);
  expect(fitted.length).toBeGreaterThan(50);
  expect(estimateTokens(fitted.map((each) => each.text).join(''))).toBeLessThan(1800);
});
