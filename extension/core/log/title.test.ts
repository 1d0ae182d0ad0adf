import { expect, test } from 'vitest';
import { titleFor } from './title';

test.each([
  ['Why does the cache miss so often? Fix it.', 'Why does the cache miss so often?'],
  ['Hi. Please rename `getUser` in src/a.ts. Thanks', 'Hi. Please rename getUser in src/a.ts'],
  ['```js\nlet a;\n```\n## Explain **this** code to me:\nit is odd', 'Explain this code to me'],
  ['```\nonly code\n```', '``` only code ```'],
  ['x'.repeat(100), `${'x'.repeat(79)}…`],
])('%j is titled %j', (message, title) => {
  expect(titleFor(message)).toBe(title);
});
