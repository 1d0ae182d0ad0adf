import { expect, test } from 'vitest';
import { placesIn, wordComments } from './artifact-notes';

test('the places of a document are its headings and outer items, each named once, and never code', () => {
  const lines = ['## **Goal**', '1. Edit `a.ts`', '   - inner', '````sh', '# comment', '```', '- flag', '````'];
  expect(placesIn([...lines, '- [ ] Test', '- Test', '- ', `- ${'😀'.repeat(90)}`].join('\r\n'))).toEqual([
    '“Goal”',
    '“1. Edit a.ts”',
    '“Test”',
    '“Test” (item 4)',
    `“${'😀'.repeat(80)}…”`,
  ]);
});

test('blank comments make no message', () => {
  expect(wordComments('Plan', { '': ' \n' })).toBeUndefined();
});
