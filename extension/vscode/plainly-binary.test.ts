import iconv from 'iconv-lite';
import { expect, it } from 'vitest';
import { isPlainlyBinary } from './plainly-binary';

it.each(['utf16le', 'utf16be'])('leaves %s text to the editor', (encoding) => {
  // U+4E00 and the emoji have their zero where ASCII has none.
  expect(isPlainlyBinary(iconv.encode('one 一 😀', encoding, { addBOM: true }))).toBe(false);
  expect(isPlainlyBinary(iconv.encode('größe', encoding))).toBe(false);
});

it.each([
  ['\x89PNG\r\n\x1A\n\0\0\0\rIHDR', true],
  ['gr\xF6\xDFe', false],
  ['', false],
  [`${'a'.repeat(512)}\0\0`, false],
])('judges %j by its opening', (bytes, expected) => {
  expect(isPlainlyBinary(Buffer.from(bytes, 'latin1'))).toBe(expected);
});
