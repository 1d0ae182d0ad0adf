import { render, screen, waitFor } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { expect, test, vi } from 'vitest';
import type { ChatStatus } from '../../../shared/chats';
import { useChat } from '../../shell/chat-store';
import { useDialog } from '../../shell/dialogs';
import { host } from '../../testing/host';
import { Markdown } from './markdown';

vi.mock('../../components/highlight/use-code-lines', () => ({ useCodeLines: (code: string) => code.split('\n') }));

const chatId = '3f0c7a52-6c1e-4b0e-9a57-0d6a1c2b3e4f';

test.each([
  ['ts', undefined],
  ['ts:src/a.ts', 'src/a.ts'],
  ['ts:src/a.ts:3-9', 'src/a.ts'],
  ['ts:1:src/a.ts', '1:src/a.ts'],
  ['docker:Dockerfile', 'Dockerfile'],
  ['ts title="my src/a.ts" {2}', 'my src/a.ts'],
  ['ts title=a.ts', 'a.ts'],
  ['ts title="An example"', undefined],
  ['ts src/a.ts', 'src/a.ts'],
  ['src/a.ts', 'src/a.ts'],
  ['ts showLineNumbers', undefined],
])('Apply on a fence of %s proposes for %s, and opens the review', async (info, path) => {
  const apply = vi.fn(() => 7);
  host.handle({ 'review/apply-code': apply });
  useChat.setState({ chat: { id: chatId } as ChatStatus });
  useDialog.setState({ name: undefined });
  render(<Markdown text={`\`\`\`${info}\nlet a;\n\`\`\``} isStreaming={false} offersApply />);
  await userEvent.click(screen.getByRole('button', { name: 'Apply' }));
  await waitFor(() => expect(useDialog.getState()).toEqual({ name: 'review', row: 7 }));
  expect(apply).toHaveBeenCalledWith({ chatId, code: 'let a;', path });
});
