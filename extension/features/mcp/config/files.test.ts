import { expect, it } from 'vitest';
import { parseEnvFile } from './files';

it.each([
  ['A=`x`y\n', { A: '`x`y' }],
  ['A=`x\nB=1\n# Run `npm start`.\n', { A: '`x', B: '1' }],
  ['A=`x\ny` # Two lines\r\nB=`1`', { A: 'x\ny', B: '1' }],
])('takes backticks for quotes only around a whole value: %j', (text, values) => {
  expect(parseEnvFile(text)).toEqual(values);
});
