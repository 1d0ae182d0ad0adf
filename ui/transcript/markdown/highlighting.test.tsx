import { render, screen, waitFor } from '@testing-library/react';
import { beforeEach, expect, test, vi } from 'vitest';
import { host } from '../../testing/host';
import { CodeBlock } from './code-block';
import { Markdown } from './markdown';
import type { WorkerRequest } from '../../components/highlight/protocol';
import { createTokenizer } from '../../components/highlight/tokenizer';

const sent: WorkerRequest[] = [];
let isBroken = false;
let isStuck = false;

// jsdom has no workers, so the real tokenizer answers from this thread.
vi.stubGlobal('fetch', async () => ({ ok: true, text: async () => '' }));
URL.createObjectURL = () => 'blob:worker';
vi.stubGlobal(
  'Worker',
  class extends EventTarget {
    answer = createTokenizer();
    postMessage(request: WorkerRequest) {
      sent.push(request);
      const data = this.answer(structuredClone(request));
      const event = isBroken ? new ErrorEvent('error', { message: 'Crashed' }) : new MessageEvent('message', { data });
      if (data && !isStuck) queueMicrotask(() => this.dispatchEvent(event));
    }
  },
);

function setTheme(comment?: string) {
  host.handle({
    'theme/tokens': () => (comment ? [{ scope: 'comment', settings: { foreground: comment } }] : undefined),
  });
  host.notify('theme/changed', {});
}

const expectColour = (text: string, color: string) =>
  waitFor(() => expect(screen.getByText(text)).toHaveStyle({ color }));

beforeEach(() => setTheme('#112233'));

test('growing code sends only its last line again, and keeps the state of the lines before', async () => {
  const { rerender, container } = render(<CodeBlock language="CSS" code={'a {}\n/* one\ntw'} />);
  await expectColour('tw', '#112233');
  rerender(<CodeBlock language="CSS" code={'a {}\n/* one\ntwo\n\nthree */\nb {}'} />);
  await expectColour('three */', '#112233');
  expect(container.querySelector('code').textContent).toBe('a {}\n/* one\ntwo\n\nthree */\nb {}\n');
  expect(sent.at(-1)).toMatchObject({ text: 'two\n\nthree */\nb {}' });
  expect(screen.getByText('b {}')).not.toHaveAttribute('style');
});

test('new code is shown plain when its colours are late', async () => {
  const { rerender, container } = render(<CodeBlock language="css" code="/* a */" />);
  await expectColour('/* a */', '#112233');
  isStuck = true;
  for (const code of ['/* a */ b', '/* a */ b c']) {
    rerender(<CodeBlock language="css" code={code} />);
    await waitFor(() => expect(container.querySelector('code').textContent).toBe(`${code}\n`));
  }
  isStuck = false;
});

test('a finished text holds back no line for its colours', async () => {
  const { rerender, container } = render(<Markdown text={'```css\n/* a */\n'} isStreaming={false} />);
  await expectColour('/* a */', '#112233');
  rerender(<Markdown text={'```css\n/* a */\nb {}\n```'} isStreaming={false} />);
  expect(container.querySelector('code').textContent).toBe('/* a */\nb {}\n');
});

test('code that is replaced starts from a clean state', async () => {
  const { rerender } = render(<CodeBlock language="css" code={'/* one\ntwo'} />);
  await expectColour('two', '#112233');
  rerender(<CodeBlock language="css" code={'b {}\n/* end */'} />);
  await expectColour('/* end */', '#112233');
  expect(screen.getByText('b {}')).not.toHaveAttribute('style');
});

test('colours follow the theme, and fall back on VS Code’s own', async () => {
  render(<CodeBlock language="css" code="/* note */" />);
  await expectColour('/* note */', '#112233');
  setTheme('#445566');
  await expectColour('/* note */', '#445566');
  setTheme(undefined);
  await expectColour('/* note */', '#6a9955');
  document.body.className = 'vscode-light';
  await expectColour('/* note */', '#008000');
  document.body.className = 'vscode-high-contrast vscode-high-contrast-light';
  await expectColour('/* note */', '#515151');
});

test('code is plain text once the worker has failed', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  const { rerender, container } = render(<CodeBlock language="css" code="/* a */" />);
  await expectColour('/* a */', '#112233');
  isBroken = true;
  rerender(<CodeBlock language="css" code="/* a */ b" />);
  await waitFor(() => expect(container.querySelector('.code-line [style]')).toBeNull());
  expect(container.querySelector('code')).toHaveTextContent('/* a */ b');
  expect(warn).toHaveBeenCalledWith(expect.any(String), 'Crashed');
});
