import { screen, waitFor } from '@testing-library/react';
import { describe, expect, it, vi } from 'vitest';
import { chatFeature } from '../features/chat';
import {
  announcements,
  chatStatus,
  environment,
  firstChat,
  messageBox,
  openComposer,
  secondChat,
} from '../testing/composer';
import { host } from '../testing/host';
import { plainWords } from './plain-words';

const call = (kind, text = 'Done', chatId = firstChat) =>
  host.notify('chat/attention', { chatId, chatTitle: 'Docs', kind, text });
const expectHeard = (words, scope?) => waitFor(() => expect(announcements(scope)).toEqual(words));

describe('announcements', () => {
  it('makes one for each reply, even in the same words, and none while it streams', async () => {
    await openComposer();
    host.notify('chat/status', chatStatus({ activity: { kind: 'streaming' } }));
    call('reply', '**Done**');
    await expectHeard(['Reply: Done.']);
    call('reply', '**Done**');
    await expectHeard(['Reply: Done.', 'Reply: Done.']);
    expect(messageBox()).toHaveFocus();
  });

  it.each([
    ['approval', 'Edit a_b_c.ts', 'Approval needed: Edit a_b_c.ts. To reach it, press Shift+Tab in the message box.'],
    ['pause', 'Too many steps.', 'Paused: Too many steps. To continue, press Shift+Tab in the message box.'],
    ['dialog', 'Waiting for you to allow the download', 'Waiting for you to allow the download.'],
    ['error', 'The key was refused.', 'Error: The key was refused.'],
    ['reply', '', 'The reply is complete.'],
  ])('words an event of kind %s', async (kind, text, words) => {
    await openComposer();
    call(kind, text);
    await expectHeard([words]);
    expect(screen.queryByRole('alert')).toBeNull();
  });

  it('says that a run was stopped', async () => {
    await openComposer();
    call('stop', '');
    await expectHeard(['Stopped.']);
  });

  it('names a chat that is not on screen, and does not read its reply', async () => {
    await openComposer();
    call('reply', 'A long answer', secondChat);
    call('approval', 'Edit a.ts', secondChat);
    await expectHeard([
      'The chat “Docs” has a new reply. Open it from Chat History.',
      'The chat “Docs” needs approval: Edit a.ts. Open it from Chat History.',
    ]);
  });

  it('speaks from inside a modal dialog, and from the page again after it', async () => {
    const { user } = await openComposer({ features: [chatFeature] });
    host.notify('view/open-dialog', { name: 'help' });
    const dialog = await screen.findByRole('dialog');
    call('error', 'One');
    await expectHeard(['Error: One'], dialog);
    await user.keyboard('{Escape}');
    call('error', 'Two');
    await expectHeard(['Error: Two']);
  });

  it.each([
    ['# Plan\n\n- *read* `a_b * c`\n- see [the docs](https://example.com)', 'Plan. read a_b * c. see the docs.'],
    [
      'Run:\n\n```sh\nrm x\n```\n\n> ~~Then~~ ![a chart](x.png)\n\n~~~\nunclosed',
      'Run: Code block. Then a chart. Code block.',
    ],
    ['| a | b |\n| - | - |\n| 1 | 2 |\n\n---', 'a, b. 1, 2.'],
  ])('speaks %j in plain words', (markdown, words) => {
    expect(plainWords(markdown)).toBe(words);
  });

  it('ends a long reply at a word, and says that there is more', () => {
    expect(plainWords('seventy '.repeat(250))).toMatch(
      /^(seventy ){100,150}seventy\. The reply goes on in the chat\.$/,
    );
  });
});

describe('chimes', () => {
  async function openWithAudio() {
    const [contexts, pitches] = [[], []];
    const ignore = () => {};
    class Node {
      gain = { setValueAtTime: ignore, linearRampToValueAtTime: ignore, exponentialRampToValueAtTime: ignore };
      constructor(
        _context,
        readonly options,
      ) {}
      connect = (next) => next;
      start = () => pitches.push(this.options.frequency);
      stop = ignore;
    }
    class Context {
      state = 'suspended';
      constructor() {
        contexts.push(this);
      }
      resume = async () => void (this.state = 'running');
      close = async () => void (this.state = 'closed');
    }
    Object.entries({ AudioContext: Context, OscillatorNode: Node, GainNode: Node }).forEach(([name, fake]) =>
      vi.stubGlobal(name, fake),
    );
    const { user } = await openComposer();
    async function setChimes(audioNotifications) {
      host.notify('view/environment', { ...environment, audioNotifications });
      await vi.dynamicImportSettled();
    }
    const tuneOf = (kind) => (call(kind), pitches.splice(0).join());
    return { user, contexts, pitches, setChimes, tuneOf };
  }

  it('has no audio context while the setting is off', async () => {
    const { user, contexts, setChimes, tuneOf } = await openWithAudio();
    await user.keyboard('a');
    expect(contexts).toEqual([]);
    await setChimes(true);
    await user.keyboard('b');
    await setChimes(false);
    await user.keyboard('c');
    expect(tuneOf('error')).toBe('');
    expect(contexts.map(({ state }) => state)).toEqual(['closed']);
  });

  it('plays different tunes for a reply, an error and what needs the user', async () => {
    const { user, setChimes, tuneOf } = await openWithAudio();
    await setChimes(true);
    await user.click(messageBox());
    const [reply, error, approval, ...others] = ['reply', 'error', 'approval', 'pause', 'dialog'].map(tuneOf);
    expect(new Set(['', reply, error, approval]).size).toBe(4);
    expect(others).toEqual([approval, approval]);
  });

  it('drops a sound that cannot play, before the first key or while suspended', async () => {
    const { user, contexts, pitches, setChimes } = await openWithAudio();
    await setChimes(true);
    call('error');
    await user.keyboard('a');
    contexts[0].state = 'suspended';
    call('error');
    await user.keyboard('b');
    expect(contexts.map(({ state }) => state)).toEqual(['running']);
    expect(pitches).toEqual([]);
  });
});
