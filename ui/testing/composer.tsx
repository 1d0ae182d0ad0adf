import { act, render, screen, waitFor } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { onTestFinished, vi } from 'vitest';
import type { Draft } from '../../shared/attachments';
import type { ChatStatus, Environment } from '../../shared/chats';
import type { Handlers } from '../../shared/contract';
import { Composer } from '../composer/composer';
import { useChat } from '../shell/chat-store';
import { connectToHost } from '../shell/connect';
import { useDialog } from '../shell/dialogs';
import { useDraft } from '../shell/draft-store';
import { useProblem } from '../shell/problems';
import type { UiFeature } from '../shell/slots';
import { host } from './host';

export const firstChat = '00000000-0000-4000-8000-000000000001';
export const secondChat = '00000000-0000-4000-8000-000000000002';

export const environment: Environment = {
  sendKey: 'enter',
  slashCommands: [
    { name: 'new', description: 'Start a new chat' },
    { name: 'stop', description: 'Stop the agent' },
    { name: 'models-report', description: 'Report on models' },
    { name: 'model', description: 'Choose a model', argumentHint: '[name]' },
  ],
};

export function chatStatus(change: Partial<ChatStatus> = {}): ChatStatus {
  return {
    id: firstChat,
    title: 'First',
    selection: {},
    activity: { kind: 'idle' },
    replaced: [],
    queue: [],
    ...change,
  };
}

export const messageBox = () => screen.getByRole<HTMLTextAreaElement>('textbox', { name: 'Message' });

/** What the live regions within `scope` have been given to say. */
export const announcements = (scope: ParentNode = document) =>
  [...scope.querySelectorAll('[aria-live] > *')].map((line) => line.textContent);

/** Lets the requests made so far be answered. */
export const settle = () => act(async () => {});

interface Options {
  features?: UiFeature[];
  handlers?: Handlers;
  /** The host's saved drafts. Pass those of an earlier page to reload it. */
  drafts?: Record<string, Draft>;
  status?: Partial<ChatStatus>;
}

/** Loads the composer's page against a host that keeps drafts. */
export async function openComposer({ features = [], handlers, drafts = {}, status }: Options = {}) {
  for (const store of [useChat, useDialog, useDraft, useProblem]) store.setState(store.getInitialState(), true);
  const opened = (id: string) => ({ status: chatStatus({ ...status, id }), draft: drafts[id] ?? { text: '' } });
  const heard = { send: vi.fn(), command: vi.fn(), stop: vi.fn() };
  host.handle({
    'view/ready': () => ({ chat: opened(firstChat), environment }),
    'chat/save-draft': ({ chatId, draft }) => void (drafts[chatId] = draft),
    'chat/send': heard.send,
    'chat/command': heard.command,
    'chat/stop': heard.stop,
    ...handlers,
  });
  const { unmount } = render(<Composer features={features} />);
  const disconnect = connectToHost();
  onTestFinished(disconnect);
  await settle();
  const user = userEvent.setup({ delay: null });
  await user.click(messageBox());
  return {
    ...heard,
    user,
    drafts,
    switchTo: (id: string) => host.notify('chat/opened', opened(id)),
    closePage() {
      disconnect();
      unmount();
    },
  };
}

/** The control inside a VS Code element, which Testing Library's queries do not reach. */
export function findControl(label: string): Promise<HTMLInputElement> {
  return waitFor(() => {
    const control = [...document.querySelectorAll('vscode-textfield, vscode-single-select')]
      .flatMap((element) => [...(element.shadowRoot?.querySelectorAll<HTMLInputElement>('[aria-label]') ?? [])])
      .find((candidate) => candidate.getAttribute('aria-label') === label);
    if (!control) throw new Error(`No control is named "${label}".`);
    return control;
  });
}
