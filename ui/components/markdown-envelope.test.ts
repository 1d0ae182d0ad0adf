import { expect, test } from 'vitest';
import { insideEnvelope } from './markdown-envelope';

test.each([
  ['```markdown\n# Done\n- one\n```', '# Done\n- one'],
  ['\n~~~ MD\r\nText\r\n~~~\r\n', 'Text'],
  ['```md\nRun:\n```sh\nls\n```\nThen look.\n```', 'Run:\n```sh\nls\n```\nThen look.'],
  ['````md\n```\nls\n```\n````', '```\nls\n```'],
])('opens the envelope %j', (text, inside) => {
  expect(insideEnvelope(text)).toBe(inside);
});

test.each([
  'Here it is:\n```md\n# A\n```',
  '```md\n# A\n```\nThat is the file.',
  '```md\n# A\n```\n```js\nrun()\n```',
  '```md:README.md\n# A\n```',
  '```md title="README.md"\n# A\n```',
  '```python\n# A\n```',
  '```md\n# Cut off',
  '```md\n\n```',
])('leaves %j as it is', (text) => {
  expect(insideEnvelope(text)).toBeUndefined();
});
