import { expect, test, vi } from 'vitest';
import { chatStatus } from '../testing/composer';
import { host } from '../testing/host';
import { useChat } from './chat-store';
import { openDialog } from './dialogs';
import { reloadForLostFile } from './lost-files';

test('a page with an open dialog is not reloaded', async () => {
  const reload = vi.fn(() => true);
  host.handle({ 'view/reload': reload });
  const reloading = reloadForLostFile();
  openDialog('history');
  useChat.setState({ chat: chatStatus() });
  expect(await reloading).toBe(false);
  expect(reload).not.toHaveBeenCalled();
});
