import { fireEvent, screen, waitFor, within } from '@testing-library/react';
import { describe, expect, it, vi } from 'vitest';
import { announcements, firstChat, messageBox, openComposer, secondChat, settle } from '../../testing/composer';
import { deferred } from '../../testing/deferred';
import { host } from '../../testing/host';
import { chatFeature } from '.';

const hoursAgo = (hours) => Date.now() - hours * 3_600_000;
const oldChat = crypto.randomUUID();
const threeChats = () => [
  { id: secondChat, title: 'Fix the parser', updatedAt: hoursAgo(0), activity: 'tools' },
  { id: firstChat, title: 'Write docs', updatedAt: hoursAgo(2), activity: 'idle' },
  { id: oldChat, title: '<b>Old</b>', updatedAt: hoursAgo(75), activity: 'idle' },
];
const listed = () => [...document.querySelectorAll('[role=gridcell][id]')].map((cell) => cell.textContent);
const field = () => screen.getByRole('combobox', { name: 'Search chats' });
const highlighted = () => document.getElementById(field().getAttribute('aria-activedescendant')).textContent;

async function openHistory(chats = threeChats()) {
  const heard = {
    list: vi.fn(() => chats),
    search: vi.fn(() => []),
    open: vi.fn(),
    inEditor: vi.fn(),
    rename: vi.fn(),
    remove: vi.fn(),
  };
  const page = await openComposer({
    features: [chatFeature],
    status: { activity: { kind: 'streaming' } },
    handlers: {
      'chats/list': heard.list,
      'chats/search': heard.search,
      'chats/open': heard.open,
      'chats/open-in-editor': heard.inEditor,
      'chats/rename': heard.rename,
      'chats/delete': heard.remove,
    },
  });
  host.notify('view/open-dialog', { name: 'history' });
  await screen.findByRole('grid');
  return { ...page, ...heard, chats };
}

describe('the list', () => {
  it('marks the current and running chats, and opens the one whose title fits', async () => {
    const { user, open } = await openHistory();
    expect(listed()).toEqual(['Fix the parser, running', 'Write docs, current, 2h ago', '<b>Old</b>, 3d ago']);
    await user.keyboard('PARSER fix');
    fireEvent.keyDown(field(), { key: 'Enter', isComposing: true });
    fireEvent.keyDown(field(), { key: 'Escape', keyCode: 229 });
    expect(listed()).toEqual(['Fix the parser, running']);
    await user.keyboard('{Enter}');
    expect(open).toHaveBeenCalledExactlyOnceWith({ chatId: secondChat });
    expect(screen.queryByRole('dialog')).toBeNull();
  });

  it('follows the host, one request at a time, and keeps the highlight on its chat', async () => {
    const { user, list, chats } = await openHistory();
    await user.keyboard('{ArrowUp}');
    const slow = deferred();
    list.mockReturnValueOnce(slow.promise);
    for (let count = 0; count < 5; count++) host.notify('chats/changed', {});
    slow.resolve(threeChats());
    chats.reverse()[2].activity = 'approval';
    await waitFor(() => expect(highlighted()).toBe('Fix the parser, needs approval'));
    expect(list).toHaveBeenCalledTimes(3);
  });

  it('shows why the list is missing, and Escape closes only the dialog', async () => {
    const { user, stop, list } = await openHistory();
    list.mockRejectedValue(new Error('Storage is offline.'));
    host.notify('chats/changed', {});
    expect(await screen.findByText(/Storage is offline/)).toBeVisible();
    await user.keyboard('{Escape}');
    expect(screen.queryByRole('dialog')).toBeNull();
    expect(stop).not.toHaveBeenCalled();
    expect(messageBox()).toHaveFocus();
  });

  it('draws few of 5,000 chats, at their true positions', async () => {
    const chat = (_, index) => ({
      id: crypto.randomUUID(),
      title: `Chat ${index}`,
      updatedAt: hoursAgo(1),
      activity: 'idle',
    });
    const { user } = await openHistory(Array.from({ length: 5000 }, chat));
    await user.keyboard('{ArrowUp}');
    expect(highlighted()).toBe('Chat 4999, 1h ago');
    expect(screen.getByRole('row', { selected: true })).toHaveAttribute('aria-rowindex', '5000');
    expect(screen.getByRole('grid')).toHaveAttribute('aria-rowcount', '5000');
    fireEvent.scroll(screen.getByRole('grid'), { target: { scrollTop: 44 * 2500 } });
    expect(listed()).toContain('Chat 2500, 1h ago');
    expect(listed().length).toBeLessThan(40);
  });

  it.each(['{Control>}{Enter}', '{Tab}{Tab}{Enter}'])('opens a chat in an editor tab on %s', async (keys) => {
    const { user, inEditor, open } = await openHistory();
    await user.keyboard(`{ArrowDown}${keys}`);
    expect(inEditor).toHaveBeenCalledExactlyOnceWith({ chatId: oldChat });
    expect(open).not.toHaveBeenCalled();
  });
});

describe('searching', () => {
  it('asks once for a typed word, lists excerpts after the titles, and opens at the match', async () => {
    const { user, search, open } = await openHistory();
    search.mockReturnValue([{ chatId: oldChat, row: 7, excerpt: '…the <i>Parser</i> fails' }]);
    for (const value of ['par', 'pars', 'parser ']) fireEvent.change(field(), { target: { value } });
    await screen.findByText('2 chats found.');
    expect(search).toHaveBeenCalledExactlyOnceWith({ query: 'parser' });
    expect(listed()).toEqual(['Fix the parser, running', '<b>Old</b>, 3d ago, …the <i>Parser</i> fails']);
    await user.click(screen.getByText('Parser', { selector: 'mark' }));
    expect(open).toHaveBeenCalledExactlyOnceWith({ chatId: oldChat, found: { row: 7, query: 'parser' } });
  });

  it('reports a search that fails, but not one that was superseded', async () => {
    const { user, search } = await openHistory();
    const older = deferred();
    search.mockReturnValueOnce(older.promise);
    await user.keyboard('q');
    await waitFor(() => expect(search).toHaveBeenCalled());
    await user.keyboard('q');
    await screen.findByText('Nothing matches.');
    older.reject(new Error('A newer search took its place.'));
    await settle();
    expect(screen.getByRole('status')).toHaveTextContent('Nothing matches.');

    search.mockRejectedValue(new Error('Storage is offline.'));
    await user.keyboard('q');
    expect(await screen.findByText(/could not be searched. Storage is offline/)).toBeVisible();
  });
});

describe('changing a chat', () => {
  it('renames on F2, and keeps the name when it is refused', async () => {
    const { user, rename } = await openHistory();
    rename.mockRejectedValueOnce(new Error('The disk is full.'));
    await user.keyboard('{F2}');
    await user.keyboard('Manual{Enter}');
    expect(await screen.findByRole('alert')).toHaveTextContent('The disk is full.');
    await user.keyboard('{Enter}');
    await waitFor(() => expect(field()).toHaveFocus());
    expect(rename).toHaveBeenLastCalledWith({ chatId: firstChat, title: 'Manual' });
    expect(announcements()).toEqual(['Renamed.']);
  });

  it('keeps the start of a new name when the window loses the focus and gets it back', async () => {
    const { user, rename } = await openHistory();
    await user.keyboard('{F2}');
    await user.keyboard('Man');
    fireEvent.focus(screen.getByRole('textbox', { name: 'Name' }));
    await user.keyboard('ual{Enter}');
    expect(rename).toHaveBeenLastCalledWith({ chatId: firstChat, title: 'Manual' });
  });

  it.each(['{Enter}', '{Escape}'])('names the chat before deleting it, and %s cancels', async (key) => {
    const { user, remove } = await openHistory();
    await user.keyboard('{Tab}{Tab}{Tab}{Enter}');
    expect(screen.getByRole('alertdialog')).toHaveAccessibleDescription('Write docs will be deleted for good.');
    await waitFor(() => expect(screen.getByRole('button', { name: 'Cancel' })).toHaveFocus());
    await user.keyboard(key);
    expect(screen.queryByRole('alertdialog')).toBeNull();
    expect(screen.getByRole('button', { name: 'Delete: Write docs' })).toHaveFocus();
    expect(remove).not.toHaveBeenCalled();
  });

  it('stays open, on the next chat, when the chat on screen is deleted', async () => {
    const { user, remove, chats, switchTo } = await openHistory();
    const answer = deferred();
    remove.mockReturnValue(answer.promise);
    await user.keyboard('{Tab}{Tab}{Tab}{Enter}');
    await user.click(await within(screen.getByRole('alertdialog')).findByRole('button', { name: 'Delete' }));
    chats.splice(1, 1);
    switchTo(crypto.randomUUID());
    host.notify('chats/changed', {});
    answer.resolve();
    await waitFor(() => expect(announcements()).toEqual(['Deleted “Write docs”.']));
    expect(remove).toHaveBeenCalledExactlyOnceWith({ chatId: firstChat });
    await waitFor(() => expect(highlighted()).toBe('<b>Old</b>, 3d ago'));
    expect(listed()).toHaveLength(2);
    expect(field()).toHaveFocus();

    switchTo(secondChat);
    expect(screen.queryByRole('dialog')).toBeNull();
  });
});
