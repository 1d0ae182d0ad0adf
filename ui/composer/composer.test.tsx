import { fireEvent, screen } from '@testing-library/react';
import { lazy } from 'react';
import { describe, expect, it, vi } from 'vitest';
import { useChat } from '../shell/chat-store';
import { chatStatus, environment, firstChat, messageBox, openComposer, secondChat, settle } from '../testing/composer';
import { deferred } from '../testing/deferred';
import { host } from '../testing/host';

const running = chatStatus({ activity: { kind: 'streaming' } });
const withPrompts = { handlers: { 'chat/prompts': () => ['newest', 'oldest'] } };

describe('sending', () => {
  it('sends on Enter, breaks the line on Shift+Enter, and shows the message before the host answers', async () => {
    const { user, send, drafts } = await openComposer();
    const answer = deferred();
    let draftWhenSent;
    send.mockImplementation(() => ((draftWhenSent = drafts[firstChat]), answer.promise));

    await user.keyboard('  {Enter}{Backspace}{Backspace}one{Shift>}{Enter}{/Shift}two{Enter}');

    const message = { chatId: firstChat, text: 'one\ntwo', attachments: [] };
    expect(send).toHaveBeenCalledExactlyOnceWith(message);
    expect([draftWhenSent, drafts[firstChat]]).toEqual([{ text: 'one\ntwo' }, { text: '' }]);
    expect(useChat.getState().outgoing).toEqual(message);
    expect(messageBox()).toHaveValue('');
    answer.resolve();
    await settle();
    expect(useChat.getState().outgoing).toBeUndefined();
  });

  it.each(['Control', 'Meta'])('sends only on %s+Enter when the setting says so', async (modifier) => {
    const { user, send } = await openComposer();
    host.notify('view/environment', { ...environment, sendKey: 'ctrl+enter' });
    await user.keyboard(`one{Enter}two{${modifier}>}{Enter}`);
    expect(send).toHaveBeenCalledExactlyOnceWith(expect.objectContaining({ text: 'one\ntwo' }));
  });

  it.each([{ isComposing: true }, { keyCode: 229 }])('leaves keys to an input method (%o)', async (composing) => {
    const { user, send, stop } = await openComposer();
    await user.keyboard('にほん');
    fireEvent.keyDown(messageBox(), { key: 'Enter', ...composing });
    host.notify('chat/status', running);
    fireEvent.keyDown(messageBox(), { key: 'Escape', ...composing });
    expect(send).not.toHaveBeenCalled();
    expect(stop).not.toHaveBeenCalled();
    expect(messageBox()).toHaveValue('にほん');
  });

  it('gives refused text back with the cause, ahead of what was typed since', async () => {
    const { user, send, drafts } = await openComposer();
    const answer = deferred();
    send.mockReturnValue(answer.promise);
    await user.keyboard('first{Enter}second');
    answer.reject(new Error('The disk is full.'));

    expect(await screen.findByRole('alert')).toHaveTextContent('The disk is full.');
    expect(messageBox()).toHaveValue('first\nsecond');
    expect(drafts[firstChat]).toEqual({ text: 'first\nsecond' });
    await user.click(screen.getByRole('button', { name: 'Dismiss' }));
    expect(screen.queryByRole('alert')).toBeNull();
  });

  it('gives refused text back to its own chat after a switch', async () => {
    const { user, send, switchTo } = await openComposer();
    const answer = deferred();
    send.mockReturnValue(answer.promise);
    await user.keyboard('first{Enter}second');
    switchTo(secondChat);
    answer.reject(new Error('No.'));
    await settle();

    expect(messageBox()).toHaveValue('');
    switchTo(firstChat);
    expect(messageBox()).toHaveValue('first\nsecond');
  });

  it('offers Stop during a run, and keeps what is typed meanwhile', async () => {
    const { user, send, stop, command } = await openComposer();
    host.notify('chat/status', running);
    await user.keyboard('/stop{Enter}next{Escape}');
    await user.click(screen.getByRole('button', { name: 'Stop' }));

    expect(command).toHaveBeenCalledExactlyOnceWith({ chatId: firstChat, name: 'stop', text: '' });
    expect(stop).toHaveBeenCalledTimes(2);
    expect(send).not.toHaveBeenCalled();

    host.notify('chat/status', chatStatus());
    await user.click(screen.getByRole('button', { name: 'Send' }));
    expect(send).toHaveBeenCalledExactlyOnceWith(expect.objectContaining({ text: 'next' }));
  });

  it('does not stop the turn that a double click on Send began', async () => {
    const { user, send, stop } = await openComposer();
    send.mockReturnValue(deferred().promise);
    await user.keyboard('go');
    await user.dblClick(screen.getByRole('button', { name: 'Send' }));
    expect(send).toHaveBeenCalledOnce();
    expect(stop).not.toHaveBeenCalled();
  });

  it('ignores the status of a chat that is not on screen', async () => {
    await openComposer();
    host.notify('chat/status', { ...running, id: secondChat });
    expect(screen.getByRole('button', { name: 'Send' })).toBeVisible();
  });
});

describe('slash commands', () => {
  it('runs a known command with its argument', async () => {
    const { user, command } = await openComposer();
    await user.keyboard('/model  big one {Enter}');
    expect(command).toHaveBeenCalledExactlyOnceWith({ chatId: firstChat, name: 'model', text: 'big one' });
    expect(messageBox()).toHaveValue('');
  });

  it('keeps an unknown command, and says so', async () => {
    const { user, send, command } = await openComposer();
    await user.keyboard('/nope now{Enter}');
    expect(screen.getByRole('alert')).toHaveTextContent('There is no /nope command.');
    expect(messageBox()).toHaveValue('/nope now');
    expect([...send.mock.calls, ...command.mock.calls]).toEqual([]);
  });

  it.each(['/usr/bin/x is broken', '/new/file.ts', '/main.ts fails', ' /etc is full'])('sends "%s"', async (text) => {
    const { user, send } = await openComposer();
    await user.keyboard(`${text}{Enter}`);
    expect(send).toHaveBeenCalledExactlyOnceWith(expect.objectContaining({ text }));
  });
});

describe('drafts', () => {
  it('keeps one for each chat, across a switch and a reload', async () => {
    const { user, switchTo, drafts, closePage } = await openComposer();
    await user.keyboard('abc');
    switchTo(secondChat);
    await user.keyboard('def');
    switchTo(firstChat);
    expect(messageBox()).toHaveValue('abc');

    closePage();
    const reloaded = await openComposer({ drafts });
    expect(messageBox()).toHaveValue('abc');
    reloaded.switchTo(secondChat);
    expect(messageBox()).toHaveValue('def');
  });

  it('sends a message that was entered before the host answered, once', async () => {
    const ready = deferred();
    const { user, send } = await openComposer({ handlers: { 'view/ready': () => ready.promise } });
    await user.keyboard('early{Enter}{Enter}');
    ready.resolve({ chat: { status: chatStatus(), draft: { text: '' } }, environment });
    await settle();
    expect(send).toHaveBeenCalledExactlyOnceWith({ chatId: firstChat, text: 'early', attachments: [] });
  });

  it('keeps both the saved draft and text typed before the host answered', async () => {
    const ready = deferred();
    const { user, drafts } = await openComposer({ handlers: { 'view/ready': () => ready.promise } });
    await user.keyboard('early{Enter}');
    ready.resolve({ chat: { status: chatStatus(), draft: { text: 'saved' } }, environment });
    await settle();
    expect(messageBox()).toHaveValue('saved\nearly');
    expect(drafts[firstChat]).toEqual({ text: 'saved\nearly' });
  });

  it('walks through earlier prompts and back to the draft', async () => {
    const { user, drafts } = await openComposer(withPrompts);
    await user.keyboard('abc');
    const seen = [];
    for (const key of ['Up', 'Up', 'Up', 'Down', 'Down', 'Down']) {
      await user.keyboard(`{Arrow${key}}`);
      await settle();
      seen.push(messageBox().value);
      expect(drafts[firstChat]).toEqual({ text: 'abc' });
    }
    expect(seen).toEqual(['newest', 'oldest', 'oldest', 'newest', 'abc', 'abc']);
  });

  it('saves an edited prompt along with the draft, and brings the draft back after sending it', async () => {
    const { user, send, drafts } = await openComposer(withPrompts);
    await user.keyboard('abc{ArrowUp}');
    await settle();
    await user.keyboard('!');
    expect(drafts[firstChat]).toEqual({ text: 'newest!\nabc' });
    await user.keyboard('{Enter}');
    expect(send).toHaveBeenCalledExactlyOnceWith(expect.objectContaining({ text: 'newest!' }));
    expect(messageBox()).toHaveValue('abc');
  });

  it('keeps the edit of a prompt that is no longer shown, in the saved draft and past a send', async () => {
    const { user, drafts } = await openComposer(withPrompts);
    await user.keyboard('abc{ArrowUp}');
    await settle();
    await user.keyboard('!{ArrowDown}d');
    expect(messageBox()).toHaveValue('abcd');
    expect(drafts[firstChat]).toEqual({ text: 'newest!\nabcd' });
    await user.keyboard('{Enter}');
    expect(messageBox()).toHaveValue('newest!');
  });

  it('stops the run on Escape wherever the focus is', async () => {
    const { user, stop } = await openComposer({ status: { activity: { kind: 'streaming' } } });
    messageBox().blur();
    await user.keyboard('{Escape}');
    expect(stop).toHaveBeenCalledOnce();
  });

  it('recalls nothing below the first line, or over text typed while the prompts loaded', async () => {
    const prompts = deferred<string[]>();
    const ask = vi.fn(() => prompts.promise);
    const { user } = await openComposer({ handlers: { 'chat/prompts': ask } });
    await user.keyboard('a{ArrowUp}b{Shift>}{Enter}{/Shift}c{ArrowUp}');
    prompts.resolve(['late']);
    await settle();
    expect(ask).toHaveBeenCalledOnce();
    expect(messageBox()).toHaveValue('ab\nc');
  });
});

describe('the page around it', () => {
  it('moves focus only when asked to', async () => {
    const { user, switchTo } = await openComposer();
    await user.keyboard('1');
    host.notify('chat/status', chatStatus({ activity: { kind: 'approval' }, storageProblem: 'Not saved.' }));
    await user.keyboard(' ');
    expect(messageBox()).toHaveFocus();
    expect(messageBox()).toHaveValue('1 ');

    messageBox().blur();
    host.notify('chat/status', chatStatus());
    host.notify('view/environment', environment);
    switchTo(secondChat);
    expect(document.body).toHaveFocus();
    vi.spyOn(document, 'hasFocus').mockReturnValueOnce(true);
    host.notify('view/focus-composer', {});
    expect(messageBox()).toHaveFocus();
  });

  it('leaves the focus in the editor until the user comes back', async () => {
    await openComposer();
    messageBox().blur();
    vi.spyOn(document, 'hasFocus').mockReturnValueOnce(false);
    host.notify('view/focus-composer', {});
    expect(document.body).toHaveFocus();
    fireEvent.focus(window);
    expect(messageBox()).toHaveFocus();
  });

  it('says when the chat cannot be saved, and why there are no tools', async () => {
    await openComposer({ status: { storageProblem: 'The disk is full.' } });
    host.notify('view/environment', { ...environment, toolsUnavailable: 'untrusted' });
    expect(await screen.findByRole('alert')).toHaveTextContent('The disk is full.');
    expect(screen.getByText(/Trust this workspace/)).toBeVisible();
  });

  it('works while its slots hang or throw', async () => {
    vi.spyOn(console, 'error').mockImplementation(() => {});
    vi.stubGlobal('reportError', () => {});
    const fail = () => {
      throw new Error('Broken');
    };
    const feature = {
      composerChips: [lazy(() => deferred<never>().promise)],
      composerToolbar: [fail, () => <button type="button">Sound</button>],
      composerTriggers: [{ character: '@', atStartOnly: false, suggest: fail }],
    };
    const { user, send } = await openComposer({ features: [feature] });
    await user.keyboard('hi @you{Enter}');
    expect(send).toHaveBeenCalledOnce();
    expect(screen.getByText('A control could not be shown.')).toBeVisible();
    expect(screen.getByRole('button', { name: 'Sound' })).toBeVisible();
  });
});
