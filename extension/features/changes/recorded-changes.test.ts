import { expect, it, vi } from 'vitest';
import { window } from 'vscode';
import { changesRig } from './testing/rig';

vi.mock('vscode', () => ({
  env: { language: 'en' },
  QuickPickItemKind: { Separator: -1 },
  window: {
    showQuickPick: vi.fn(),
    showWarningMessage: vi.fn(),
    showInformationMessage: vi.fn(),
    showErrorMessage: vi.fn(),
  },
}));

it('undoes and redoes a deleted chat’s change, and removes all backups only once that is confirmed', async () => {
  const { turn, chats, chatId, feature, disk, list } = await changesRig({ a: '0' }, (parts) =>
    import('./recorded-changes.vscode').then(({ pickRecordedChange }) => pickRecordedChange(parts)),
  );
  /** Returns the item that was picked. */
  async function pick(label: string, button?: string) {
    let picked;
    vi.mocked(window.showQuickPick).mockImplementation((items) => (picked = items.find((it) => it.label === label)));
    vi.mocked(window.showWarningMessage).mockImplementation((_, __, ...offered) => offered.find((it) => it === button));
    await feature.commands!['outrigger.undoRecordedChanges']!();
    return picked;
  }

  await turn('Go', { a: '1' });
  expect((await pick('Edit a')).detail).toMatch(/ · Go$/);
  await chats.delete(chatId);
  expect((await pick('Edit a', 'Undo')).detail).toMatch(/ · Deleted chat$/);
  expect(await disk.text('a')).toBe('0');
  expect((await pick('Edit a', 'Redo')).description).toBe('undone');
  await pick('Remove All Backups…');
  expect((await list()).backupCount).toBe(3);
  await pick('Remove All Backups…', 'Remove');
  expect([(await list()).backupCount, await disk.text('a')]).toEqual([0, '1']);
  expect(window.showErrorMessage).not.toHaveBeenCalled();
});
