import { expect, it } from 'vitest';
import { withoutLinks } from './notifications';

it('keeps a file’s name from becoming a link', () => {
  expect(withoutLinks('“Edit [a](command:b), [c](https://d)” (2)')).toBe('“Edit [a] (command:b), [c] (https://d)” (2)');
});
