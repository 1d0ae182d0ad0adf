import { render, screen, waitFor } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import fc from 'fast-check';
import ReactMarkdown from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { expect, test, vi } from 'vitest';
import { host } from '../../testing/host';
import { cutsOf, markdown } from '../testing/markdown';
import { Markdown } from './markdown';

const show = (text: string) => render(<Markdown text={text} isStreaming={false} />).container;

test('the streamed page equals a one-shot render, however the text is cut', () => {
  fc.assert(
    fc.property(markdown, fc.array(fc.integer({ min: 1, max: 60 }), { minLength: 1 }), (text, sizes) => {
      const streamed = render(<Markdown text="" isStreaming />);
      for (const part of cutsOf(text, sizes)) streamed.rerender(<Markdown text={part} isStreaming />);
      streamed.rerender(<Markdown text={text} isStreaming={false} />);
      expect(streamed.container.innerHTML).toBe(show(text).innerHTML);
    }),
    { seed: 3, numRuns: 25 },
  );
});

test('a long text is all there at once, and is formatted in steps', async () => {
  const page = show(Array.from({ length: 300 }, (_, index) => `Paragraph **${index}**.`).join('\n\n'));
  expect(page).toHaveTextContent(/^Paragraph 0\..*Paragraph \*\*299\*\*\.$/);
  await waitFor(() => expect(page.querySelector('[aria-busy]')).toBeNull());
  expect(page.querySelectorAll('p > strong')).toHaveLength(300);
});

test('simple text is drawn as react-markdown draws it', () => {
  const text = 'One *two **three** `a\nb`* ~~four~~ &amp; \\*\nfive';
  const { container } = render(<ReactMarkdown remarkPlugins={[remarkGfm]}>{text}</ReactMarkdown>);
  expect(show(text).firstElementChild.innerHTML).toBe(container.innerHTML);
});

test('endless nesting is drawn to a depth, and as text below it', () => {
  const page = show('>'.repeat(300) + ' deep');
  expect(page.querySelectorAll('blockquote')).toHaveLength(20);
  expect(page).toHaveTextContent(/^>{280} deep$/);
});

test('lists, tasks, tables, references and footnotes are drawn', () => {
  const page = show(
    '3. a\n\n4. [x] b\n\n| h | i |\n| - | -: |\n| c |\n\n[d][r][^n]\n\n[r]: https://e.test/\n[^n]: note',
  );
  expect(screen.getByRole('list')).toHaveAttribute('start', '3');
  expect(screen.getByRole('img', { name: 'Done' })).toBeInTheDocument();
  expect(screen.getAllByRole('cell').map((cell) => cell.textContent)).toEqual(['c', '']);
  expect(screen.getByRole('link', { name: 'd' })).toHaveAttribute('href', 'https://e.test/');
  expect(page).toHaveTextContent(/dn\s*nnote$/);
});

test.each([
  '![chart](https://e.test/p?d=canary)',
  '![chart][r]\n\n[r]: https://e.test/p?d=canary',
  '[![chart](https://e.test/other)](https://e.test/p?d=canary)',
  '| a |\n| - |\n| ![chart](https://e.test/p?d=canary) |',
])('an image is a link with its alt text, and never loads: %j', (text) => {
  expect(show(text).querySelector('img, [src]')).toBeNull();
  expect(screen.getByRole('link', { name: 'chart' })).toHaveAttribute('href', 'https://e.test/p?d=canary');
});

test.each([
  '<img src="https://e.test/p" onerror="run()">',
  'Inline <img src="https://e.test/p"> and <b>bold</b>',
  '<script>run()</script>',
  '<style>p { background: url(https://e.test/p) }</style>',
])('HTML stays visible text: %s', (text) => {
  const page = show(text);
  expect(page.textContent).toBe(text);
  expect(page.querySelector('img, b, script, style')).toBeNull();
});

test.each([
  'javascript:run()',
  'JaVaScRiPt:run.it:1',
  'command:workbench.action.closeWindow',
  'vscode://outrigger/x',
  'data:text/html,x',
  'file:///a.txt',
  'tel:123',
  '//e.test/a',
  '#part',
])('%s is no link', (address) => {
  const page = show(`[text](${address})`);
  expect(page.querySelector('a')).toBeNull();
  expect(page).toHaveTextContent('text');
});

test.each([
  ['See src/app.ts:12.', { path: 'src/app.ts', line: 12 }],
  ['(`app.ts:3:14`)', { path: 'app.ts', line: 3 }],
  ['In docs/größe.md:7-9, too', { path: 'docs/größe.md', line: 7 }],
  ['`C:\\code\\app.ts:5`', { path: 'C:\\code\\app.ts', line: 5 }],
  ['Makefile:2', { path: 'Makefile', line: 2 }],
  ['[here](src/my%20app.ts#L4-L6)', { path: 'src/my app.ts', line: 4 }],
  ['[here](app.ts:8)', { path: 'app.ts', line: 8 }],
  ['[here](README.md#usage)', { path: 'README.md' }],
])('%s opens the file', async (text, file) => {
  const open = vi.fn();
  host.handle({ 'editor/open': open });
  show(text);
  await userEvent.click(screen.getByRole('link'));
  expect(open).toHaveBeenCalledExactlyOnceWith(file);
});

test('times, ratios and servers are not files', () => {
  show('At 10:30, 1.5:1, localhost:3000, 127.0.0.1:80, example.com:8080 and `http://host.test:81/a`');
  expect(screen.queryByRole('link')).toBeNull();
});

test('Copy and Insert pass on the exact code', async () => {
  const [copy, insert] = [vi.fn(), vi.fn()];
  host.handle({ 'editor/copy': copy, 'editor/insert': insert });
  show('- In a list:\n  ```\n  if (a < b)\n\n  \treturn;\n  ```');
  await userEvent.click(screen.getByRole('button', { name: 'Copy' }));
  await userEvent.click(screen.getByRole('button', { name: 'Insert' }));
  expect(copy).toHaveBeenCalledWith({ text: 'if (a < b)\n\n\treturn;' });
  expect(insert).toHaveBeenCalledWith({ text: 'if (a < b)\n\n\treturn;' });
});

test.each(['app/[id]/page.tsx', 'app/(auth)/page.tsx', 'routes/$id.tsx', 'my docs/a.md', '1:src/a.ts', '.env.local'])(
  'a reference to %s opens that whole path',
  async (path) => {
    const open = vi.fn();
    host.handle({ 'editor/open': open });
    show(`See (\`${path}:12\`).`);
    await userEvent.click(screen.getByRole('link'));
    expect(open.mock.calls[0]![0]).toEqual({ path, line: 12 });
  },
);

test('a web link cannot pass for a file reference', () => {
  show('[src/app.ts:12](https://e.test/) and src/app.ts:12');
  const marks = screen.getAllByRole('link').map((link) => link.querySelector('.codicon-link-external') !== null);
  expect(marks).toEqual([true, false]);
});

test('code shows the characters that would hide or reorder it', () => {
  expect(show('```\na\u202Eb\u200B\n```').querySelector('pre')).toHaveTextContent('aU+202EbU+200B');
});

test('a table row with too many cells loses no text', () => {
  show('| a | b |\n| - | - |\n| x | string | null |');
  expect(screen.getAllByRole('cell').map((cell) => cell.textContent)).toEqual(['x', 'string | null']);
});
