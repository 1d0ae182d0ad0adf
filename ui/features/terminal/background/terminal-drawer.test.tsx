import { render, screen, waitFor } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { expect, test, vi } from 'vitest';
import { host } from '../../../testing/host';
import { TerminalButton } from './terminal-button';
import { TerminalDrawer } from './terminal-drawer';

const chatId = crypto.randomUUID();
const common = { cwd: '.', sandbox: 'on', milliseconds: 61_000, isReady: false, addresses: [] };
const server = { ...common, serial: 1, command: 'npm start', isBackground: true, state: 'running' };
const build = { ...common, serial: 2, command: 'make', isBackground: false, state: 'ended', exitCode: 2 };
const delta = (text: string, end: number, unfinished = '', isCut = false) => ({ text, end, unfinished, isCut });
const list = (...commands: object[]) => host.notify('processes/changed', { chatId, commands });

function open(readOutput = () => delta('', 0)) {
  const output = vi.fn(readOutput);
  host.handle({ 'processes/list': () => [server, build], 'processes/output': output });
  return { output, ...render(<TerminalDrawer chatId={chatId} close={() => {}} />) };
}

test('the button shows only for its own chat’s commands', async () => {
  host.handle({ 'processes/list': () => [] });
  const { rerender } = render(<TerminalButton chatId={chatId} />);
  host.notify('processes/changed', { chatId: crypto.randomUUID(), commands: [server] });
  expect(screen.queryByRole('button')).toBeNull();
  list(server, build);
  expect(screen.getByRole('button')).toHaveAccessibleName('Terminal: 2 commands, 1 running');
  rerender(<TerminalButton chatId={crypto.randomUUID()} />);
  expect(screen.queryByRole('button')).toBeNull();
});

test('output comes in deltas, silently, and only while its entry is shown', async () => {
  const deltas = [delta('one', 3, '\n1%'), delta('', 3, '\n2%'), delta('\ndone', 14)];
  const { output, unmount } = open(() => deltas.shift() ?? delta('', 14));
  const box = await screen.findByRole('group', { name: 'Output of npm start' });
  await waitFor(() => expect(box.textContent).toBe('one\ndone'));
  expect(output.mock.calls.slice(0, 3)).toEqual([0, 3, 3].map((from) => [{ chatId, serial: 1, from }]));
  expect(document.querySelector('[aria-live]')).toBeEmptyDOMElement();
  expect(box.closest('[aria-live], [role=log], [role=status]')).toBeNull();

  unmount();
  output.mockClear();
  await new Promise((resolve) => setTimeout(resolve, 700));
  expect(output).not.toHaveBeenCalled();
});

test('the page holds only the end of endless output, and says so', async () => {
  open(() => delta('\na line'.repeat(2000), 0));
  const box = await screen.findByRole('group', { name: 'Output of npm start' });
  await waitFor(() => expect(box).toHaveTextContent('for earlier lines'));
  expect(box.textContent.length).toBeLessThan(32_100);
});

test('a stopped process keeps its place and the focus, and its end is announced', async () => {
  const stop = vi.fn();
  host.handle({ 'processes/stop': stop });
  open();
  const toggle = await screen.findByRole('button', { name: 'npm start' });
  expect(toggle).toHaveAccessibleDescription('Started, readiness not confirmed');
  await userEvent.click(screen.getByRole('button', { name: 'Stop npm start' }));
  expect(stop).toHaveBeenCalledWith({ chatId, serial: 1 });
  list({ ...server, state: 'stopping' }, build);
  expect(toggle).toHaveAccessibleDescription('Stopping');

  list(build, { ...server, state: 'ended', endedBy: 'stop' });
  expect(toggle).toHaveFocus();
  expect(screen.getAllByRole('listitem')[0]).toContainElement(toggle);
  expect(document.querySelector('[aria-live]')).toHaveTextContent(/^npm start: Stopped\.$/);
});
