import { cleanup, fireEvent, render, screen } from '@testing-library/react';
import { expect, test, vi } from 'vitest';
import { eventually } from '../../../shared/testing/waiting';
import type { CommandCardData } from '../../../shared/commands';
import type { ToolRow } from '../../../shared/rows';
import { host } from '../../testing/host';
import { chatId, tool } from '../../transcript/testing/chat';
import { setActivity } from '../../transcript/testing/transcript';
import { CommandApproval } from './command-approval';
import { CommandCard } from './command-card';

function show(index: number, data: Partial<CommandCardData>, more: Partial<ToolRow> = {}) {
  const card = { kind: 'command', data: { command: 'npm test', cwd: '.', sandbox: 'on', ...data } };
  const props = { chatId, index, row: tool({ tool: 'terminal/run', state: 'waiting', card, ...more }) as ToolRow };
  render(
    <>
      <CommandCard {...props} card={card} />
      {props.row.state === 'waiting' && <CommandApproval {...props} canAllow />}
    </>,
  );
}

test('a waiting card hides nothing of the command, and says why it has no sandbox', () => {
  show(1, { command: 'echo a\u202Eb\nrm c', sandbox: 'off', whyUnsandboxed: 'None is installed.' });
  expect(screen.getByRole('group', { name: 'Command' }).textContent).toBe('echo aU+202Eb\nrm c');
  expect(screen.getByText('Not sandboxed. None is installed.')).toBeTruthy();
  expect(screen.queryByText('Always allow in this folder')).toBeNull();
});

test('an edit outlives its row, and nothing runs if the host refuses it', async () => {
  const decide = vi.fn();
  const edit = vi.fn().mockRejectedValueOnce(new Error('No.'));
  host.handle({ 'chat/decide': decide, 'terminal/edit': edit });
  show(2, { rulePrefixes: ['npm test'] });
  fireEvent.click(screen.getByText('Edit command'));
  fireEvent.change(screen.getByRole('textbox', { name: 'Command' }), { target: { value: 'npm ci' } });
  cleanup();
  show(2, { rulePrefixes: ['npm test'] });
  expect(screen.queryByText('Always allow in this folder')).toBeNull();
  const allow = screen.getByText('Allow once');
  fireEvent.click(allow);
  await eventually(() => expect([edit.mock.calls.length, allow.getAttribute('aria-disabled')]).toEqual([1, null]));
  expect(decide).not.toHaveBeenCalled();
  fireEvent.click(allow);
  await eventually(() => expect(decide).toHaveBeenCalledWith({ chatId, row: 2, allowed: true }));
  expect(edit).toHaveBeenLastCalledWith({ chatId, row: 2, command: 'npm ci' });
});

test('while the agent works, leaving the sandbox says that it stops the turn', async () => {
  const runOutside = vi.fn();
  host.handle({ 'terminal/run-outside': runOutside });
  setActivity({ kind: 'streaming' });
  show(3, { blocked: 'The sandbox blocked the network.' }, { state: 'failed' });
  fireEvent.click(screen.getByText('Stop and run outside the sandbox'));
  await eventually(() => expect(runOutside).toHaveBeenCalledWith({ chatId, row: 3, stopsTurn: true }));
});
