import { act, screen, waitFor, within } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { expect, onTestFinished, test, vi } from 'vitest';
import { reply, tool, user } from '../testing/chat';
import { showChat } from '../testing/transcript';

vi.mock('../../features', () => ({ features: [] }));
vi.mock('../../components/highlight/use-code-lines', () => ({ useCodeLines: (code: string) => code.split('\n') }));

const messages = (count: number) => Array.from({ length: count }, (_, index) => user(`Message ${index}`));
const positions = () => screen.getAllByRole('article').map((each) => Number(each.getAttribute('aria-posinset')));

const expectFocusAt = (position: number) =>
  waitFor(() => expect(document.activeElement).toHaveAttribute('aria-posinset', String(position)));

/** Enters the feed as a reader does, backwards from the message box. */
async function enterFeed() {
  const box = document.body.appendChild(document.createElement('textarea'));
  onTestFinished(() => box.remove());
  act(() => box.focus());
  await userEvent.tab({ shift: true });
}

test('the keys reach every message of a long chat, and none of them reaches the window', async () => {
  await showChat(messages(100_000));
  await enterFeed();
  await expectFocusAt(100_000);
  const heard: string[] = [];
  const listen = ({ key }: KeyboardEvent) => heard.push(key);
  window.addEventListener('keydown', listen);
  onTestFinished(() => window.removeEventListener('keydown', listen));

  await userEvent.keyboard('{PageUp}{PageUp}');
  await expectFocusAt(99_998);
  await userEvent.keyboard('{Control>}{Home}{/Control}');
  await expectFocusAt(1);
  await userEvent.keyboard('{PageUp}{PageDown}');
  await expectFocusAt(2);
  await userEvent.keyboard('{Meta>}{End}{/Meta}{ArrowDown}');
  await expectFocusAt(100_000);
  expect(heard).toEqual(['Control', 'Meta', 'ArrowDown']);
});

test('the code block keys go through a reply’s blocks, and on to ones that are not loaded', async () => {
  const code = (name: string) => `\`\`\`${name}\nx\n\`\`\`\n`;
  const noBlock = reply('Fences are written as ` ``` `.');
  await showChat([reply(code('far')), ...messages(500), noBlock, ...messages(500), reply(code('a') + code('b'))]);
  await enterFeed();
  await expectFocusAt(1003);
  for (const [key, name] of [
    ['PageDown', 'a'],
    ['PageDown', 'b'],
    ['PageDown', 'b'],
    ['PageUp', 'a'],
    ['PageUp', 'far'],
    ['PageDown', 'a'],
  ]) {
    await userEvent.keyboard(`{Alt>}{${key}}{/Alt}`);
    await waitFor(() => expect(document.activeElement).toHaveAccessibleName(`${name} code`));
  }
});

test('an approval is one Tab from the way in, even with calls queued after it', async () => {
  await showChat([user('Edit'), tool({ state: 'waiting' }), tool({ state: 'queued' })]);
  await enterFeed();
  await expectFocusAt(2);
  await userEvent.tab();
  expect(screen.getByRole('button', { name: 'Allow once' })).toHaveFocus();
  await userEvent.tab({ shift: true });
  expect(document.activeElement).toHaveAccessibleName('Details');
  await userEvent.tab({ shift: true });
  await expectFocusAt(2);
});

test('a reader that neither scrolls nor moves the focus can read on past the mounted rows', async () => {
  await showChat(messages(300));
  expect(screen.queryByRole('button', { name: 'Later messages' })).toBeNull();
  await waitFor(() => expect(positions()).toContain(292));
  for (const [name, next] of [
    ['Earlier messages', () => positions()[0] - 1],
    ['Later messages', () => positions().at(-1) + 1],
  ] as const) {
    const button = await screen.findByRole('button', { name });
    const expected = next();
    act(() => button.click());
    await expectFocusAt(expected);
  }
});

test('a message has a heading that outranks those in its text, and its text describes it', async () => {
  await showChat([user('Hi'), reply('### One\n\n##### Two\n\n# Three')]);
  const article = await screen.findByRole('article', { name: 'Outrigger' });
  const namesAt = (level: number) =>
    within(article)
      .getAllByRole('heading', { level })
      .map((heading) => heading.textContent);
  await waitFor(() => expect([1, 2, 3].map(namesAt)).toEqual([['Outrigger'], ['One', 'Three'], ['Two']]));
  expect(screen.getByRole('article', { name: 'You' })).toHaveAccessibleDescription('Hi');
});
