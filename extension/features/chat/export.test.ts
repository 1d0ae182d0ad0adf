import fc from 'fast-check';
import type { Nodes } from 'mdast';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { expect, test } from 'vitest';
import { chatRig, read } from '../../testing/chat-rig';
import { exportTranscript } from './export';
import { inertMarkdown } from '../../core/inert-markdown';

const parser = unified().use(remarkParse).use(remarkGfm).freeze();
const typesIn = (node: Nodes): string[] => [node.type, ...('children' in node ? node.children.flatMap(typesIn) : [])];

test('the transcript holds every row, and marks those that were replaced', async () => {
  const { server, chat, say } = await chatRig();
  server.reply({ reasoning: 'Look.', text: 'Reading.', calls: [read('<a>')] });
  server.reply({ text: '```ts\nlet a: Array<b>;' });
  await say('Explain');
  server.reply({ status: 400, message: 'No.' });
  await chat.resend(0, 'Explain again');
  await chat.settled();

  expect((await exportTranscript(chat.log)).replace(/127\.0\.0\.1:\d+/, 'SERVER').split('\n\n')).toEqual([
    '# Explain',
    '## You (replaced)',
    'Explain',
    '## Outrigger (replaced)',
    '### Reasoning',
    'Look.',
    '### Answer',
    'Reading.',
    '**Tool (replaced), completed:** files/read \\<a>',
    '## Outrigger (replaced)',
    '```ts\nlet a: Array<b>;\n```',
    '---',
    '_A message was edited._',
    '## You',
    'Explain again',
    '**Notice:** SERVER refused the request (HTTP 400). No.\n',
  ]);
});

test('no message leaves an image, HTML or an open code block in the export', () => {
  const pieces = ['![a](http://e.test)', '![a][r]', '[r]: http://e.test', '<img src=x>', '<div>', '<!--', '```', '~~~'];
  const text = fc
    .array(fc.constantFrom(...pieces, '\n', '\n', '\n\n', '\r', '`', '\\', '!', '[', '](x)', '- ', '> ', '  ', 'a'), {
      maxLength: 14,
    })
    .map((parts) => parts.join(''));
  fc.assert(
    fc.property(text, text, (first, second) => {
      const root = parser.parse(`${inertMarkdown(first)}\n\n## You\n\n${inertMarkdown(second)}\n\n## You`);
      expect(typesIn(root).filter((type) => /image|html/.test(type))).toEqual([]);
      expect(root.children.filter(({ type }) => type === 'heading').length).toBeGreaterThanOrEqual(2);
    }),
    { seed: 11, numRuns: 400, examples: [['[r]: http://e.test', '![a][r]']] },
  );
});

test('code is exported as it was written', () => {
  const text = 'Use `<img>` or `![a](b)`:\n\n```html\n<img src="a">\n```\n\n- Also:\n  ~~~\n  ![a](b)\n  ~~~';
  expect(inertMarkdown(text)).toBe(text);
});

test('a block of HTML is escaped in one go, and a huge one becomes a code block', () => {
  const html = (lines: number) => '<div class="a">`hello`</div>\n'.repeat(lines);
  expect(inertMarkdown(html(20))).toBe(html(20).replaceAll('<', '&lt;'));
  expect(parser.parse(inertMarkdown(`${html(2000)}\`\`\``)).children).toMatchObject([
    { type: 'code', value: `${html(2000)}\`\`\`` },
  ]);
});
