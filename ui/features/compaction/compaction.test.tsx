import { render, screen } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { expect, test, vi } from 'vitest';
import { eventually } from '../../../shared/testing/waiting';
import { host } from '../../testing/host';
import { Inspector } from './inspector';
import { ReviewForm } from './review-form';

const chatId = '3f0c7a52-6c1e-4b0e-9a57-0d6a1c2b3e4f';

function reviewOf(index, questions) {
  const decide = vi.fn();
  host.handle({ 'chat/decide': decide });
  const card = { kind: 'compaction', data: { objective: 'Port it', constraints: [], nextSteps: [], questions } };
  render(<ReviewForm chatId={chatId} index={index} row={{ kind: 'tool', state: 'waiting', card }} canAllow />);
  return decide;
}

test('questions are offered only when there are some, and Cancel refuses', async () => {
  const decide = reviewOf(1, []);
  expect(screen.getByRole('group').textContent).toBe('ConfirmAdd correctionCancel');
  await userEvent.click(screen.getByText('Cancel'));
  await eventually(() => expect(decide).toHaveBeenCalledWith({ chatId, row: 1, allowed: false }));
});

test('each answer goes with its question, and a correction as typed', async () => {
  const decide = reviewOf(2, ['Which?', 'When?']);
  await userEvent.click(screen.getByText('Answer questions'));
  await userEvent.type(screen.getByLabelText('When?'), 'Now');
  await userEvent.click(screen.getByText('Add correction'));
  await userEvent.keyboard(' Keep v1');
  await userEvent.click(screen.getByText('Confirm'));
  const answer = { answers: ['', 'Now'], correction: ' Keep v1' };
  await eventually(() => expect(decide).toHaveBeenCalledWith({ chatId, row: 2, allowed: true, answer }));
});

test('the inspector shows a checkpoint as text, and says when the window is not known', async () => {
  const checkpoint = { row: 3, at: 0, isActive: false, text: '# Words\n<img src=x> **as typed**' };
  host.handle({ 'compaction/inspect': () => ({ mode: 'automatic', checkpoint }) });
  render(<Inspector chatId={chatId} row={3} close={() => {}} />);
  expect(await screen.findByText('<img src=x> **as typed**')).toBeVisible();
  expect(screen.getByText(/no longer gets/)).toBeVisible();
  expect(screen.getByText(/set contextWindowTokens/)).toBeVisible();
});
