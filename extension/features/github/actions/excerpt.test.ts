import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { estimateTokens } from '../../../../shared/tokens';
import { excerptOf, formatLine } from './excerpt';
import { firstError, readableLines, withoutTimestamp } from './log-text';

const numbered = (count: number) => Array.from({ length: count }, (_, index) => `line ${index + 1}`);
const numbersOf = ({ lines }) => lines.map(({ number }) => number);

describe('an excerpt', () => {
  test('is the last 200 lines unless asked otherwise', () => {
    const tail = excerptOf(numbered(500), {});
    expect(tail.lines).toHaveLength(200);
    expect(tail.lines[0]).toEqual({ number: 301, text: 'line 301' });
    expect(tail.nextStartLine).toBeUndefined();
    const middle = excerptOf(numbered(500), { startLine: 7, maxLines: 2 });
    expect([numbersOf(middle), middle.nextStartLine, middle.isFull]).toEqual([[7, 8], 9, false]);
  });

  test('has at most 30,000 characters, and a tail then keeps the end', () => {
    const log = Array(40).fill('x'.repeat(1000));
    expect(excerptOf(log, { startLine: 1 })).toMatchObject({ nextStartLine: 31, isFull: true });
    expect(excerptOf(log, {}).lines[0].number).toBe(11);
  });

  test('searches for literal text in any case', () => {
    const found = excerptOf(['abc', 'İİ A.C(', 'a.c(', 'a.c( again'], { query: 'a.c(', maxLines: 2 });
    expect(found).toMatchObject({ matchCount: 3, nextStartLine: 4 });
    expect(found.lines[0]).toEqual({ number: 2, text: 'İİ A.C(', match: [3, 7] });
  });

  test('counts a window in UTF-16 units', () => {
    const [line] = excerptOf([`${'😀'.repeat(5000)}boom${'.'.repeat(5000)}`], { query: 'boom' }).lines;
    expect(formatLine(line)).toMatch(
      /^1 \[startColumn=8003 endColumn=12002 omittedBefore=8002 omittedAfter=3002\]: 😀/,
    );
    expect(excerptOf(['x'.repeat(4000)], {}).lines[0].window).toBeUndefined();
  });

  const piece = fc
    .tuple(
      fc.constantFrom('a', 'é', '😀', 'İ', ' ', 'x😀', 'N.😀', 'n.😀'),
      fc.constantFrom(1, 2, 29, 1333, 1999, 4001),
    )
    .map(([text, times]) => text.repeat(times));
  const logs = fc.array(
    fc.array(piece, { maxLength: 4 }).map((pieces) => pieces.join('')),
    { maxLength: 25, size: 'max' },
  );
  const requests = fc.record({
    query: fc.constantFrom(undefined, 'n.😀'),
    maxLines: fc.integer({ min: 1, max: 30 }),
    tokens: fc.oneof(fc.constant(Infinity), fc.integer({ min: 100, max: 9000 })),
  });

  test('pages through every line or match once, in exact windows that keep the first match', () => {
    const property = fc.property(logs, requests, (log, request) => {
      const firstMatch = (text: string) => text.search(/[nN]\.😀/);
      const seen = [];
      for (let startLine = 1; startLine;) {
        const { lines, nextStartLine } = excerptOf(log, { ...request, startLine });
        expect(lines.length).toBeLessThanOrEqual(request.maxLines);
        expect(lines.map(({ text }) => text).join('').length).toBeLessThanOrEqual(30_000);
        expect(estimateTokens(lines.map(formatLine).join('\n'))).toBeLessThanOrEqual(request.tokens);
        for (const { number, text, window, match } of lines) {
          const whole = log[number - 1];
          const { startColumn = 1, endColumn = whole.length, omittedBefore = 0, omittedAfter = 0 } = window ?? {};
          expect(text.length).toBeLessThanOrEqual(4000);
          expect(text.isWellFormed()).toBe(true);
          expect(text).toBe(whole.slice(startColumn - 1, endColumn));
          expect([omittedBefore, omittedAfter]).toEqual([startColumn - 1, whole.length - endColumn]);
          const least = request.tokens === Infinity ? 3999 : 59;
          expect(text.length).toBeGreaterThanOrEqual(Math.min(whole.length, least));
          const found = match && [omittedBefore + match[0], text.slice(...match).toLowerCase()];
          expect(found).toEqual(request.query && [firstMatch(whole), request.query]);
          seen.push(number);
        }
        expect(nextStartLine ?? Infinity).toBeGreaterThan(startLine);
        startLine = nextStartLine;
      }
      expect(seen).toEqual(log.flatMap((text, index) => (!request.query || firstMatch(text) >= 0 ? [index + 1] : [])));
    });
    fc.assert(property, { seed: 20_260_211, numRuns: 100 });
  });
});

describe('the text of a log', () => {
  const at = '2026-01-05T10:00:00.1234567Z';
  const read = (log: string) => readableLines(log, new AbortController().signal);

  test('loses its colours and marks, and keeps its line numbers', async () => {
    const lines = await read(`\uFEFF${at} \x1b[31mred\x1b[0m\r\n${at} \r\n\uFEFF${at} 10%\r100%\n\x1b]0;open\nlast`);
    expect(lines).toEqual([`${at} red`, `${at} `, `${at} 100%`, '', 'last']);
    expect(lines.map(withoutTimestamp)).toEqual(['red', '', '100%', '', 'last']);
    expect(await read('')).toEqual([]);
  });

  test('hides credentials and signatures, and leaves a parser’s complaint', async () => {
    const log = [
      `using ghs_${'A1'.repeat(18)}`,
      'GET https://store.test/log?se=1&sig=abcdefghijklmnop%3D failed',
      '-----BEGIN PRIVATE KEY-----',
      'MIIEvQIBADANBgkq+/',
      '-----END PRIVATE KEY-----',
      'done',
      "Unexpected token: 'export'",
    ];
    expect(await read(log.join('\n'))).toEqual([
      'using [hidden]',
      'GET https://store.test/log?se=1&sig=[hidden] failed',
      '[hidden]',
      '[hidden]',
      ...log.slice(4),
    ]);
  });

  test('keeps the lines after a key that fits on one', async () => {
    const key = '-----BEGIN PRIVATE KEY-----MIIE-----END PRIVATE KEY-----';
    expect(await read(`${key}\nKilled`)).toEqual(['[hidden]', 'Killed']);
  });

  test('survives a word as large as the download, and still hides what follows it', async () => {
    const [line] = await read(`base64,${'eyJ2'.repeat(2 ** 21)} ghs_${'A1'.repeat(18)}`);
    expect(line).toHaveLength(2 ** 23 + 'base64, [hidden]'.length);
    expect(line.slice(-13)).toBe('eyJ2 [hidden]');
  });

  test('lets other work run while a large log is cleaned, so that Stop ends it', async () => {
    const stopper = new AbortController();
    setTimeout(() => stopper.abort(new Error('Stopped.')));
    const log = `${at} GET https://store.test/a\n`.repeat(150_000);
    await expect(readableLines(log, stopper.signal)).rejects.toThrow('Stopped.');
  });

  test('has its failure at the first error of the failed step', () => {
    const lines = [`${at} ##[error]tolerated`, `${at} echo ##[error]`, '2026-01-05T10:00:09.5Z ##[error]fatal'];
    expect(firstError(lines, '2026-01-05T10:00:05Z')).toBe(2);
    expect(firstError(lines, null)).toBe(0);
    expect(firstError(['fine'], null)).toBe(-1);
  });
});
