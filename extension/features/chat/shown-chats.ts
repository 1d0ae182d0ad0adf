import * as z from 'zod';
import type { ChatStatus } from '../../../shared/chats';
import { chatId, type OpenedChat } from '../../../shared/contract/chat';
import type { Chat } from '../../core/chat/chat';
import type { Chats } from '../../core/chat/chats';
import type { ChatsOnScreen } from '../../core/chat/on-screen';
import { JsonFile } from '../../core/log/json-file';
import type { Storage } from '../../core/log/storage';
import { Serial } from '../../core/serial';
import type { View, Views } from '../../core/views';
import type { Drafts } from './drafts';

/**
 * `shown` is the side bar's chat; VS Code remembers those of tabs. `blank` is the latest new chat, to which New Chat
 * returns until it holds a message, so that its draft is not lost.
 */
const viewState = z.object({ shown: chatId.optional(), blank: chatId.optional() });
type ViewState = z.infer<typeof viewState>;

const ELSEWHERE_CHECK_MS = 2000;

interface Parts {
  chats: Chats;
  drafts: Drafts;
  storage: Storage;
  views: Views;
  logError(error: unknown): void;
}

/** Which view shows which chat. A chat is in one view at most, and only that one gets its rows and status. */
export class ShownChats implements ChatsOnScreen {
  private readonly listeners: (() => void)[] = [];
  private readonly inViews = new WeakMap<View, Chat>();
  private readonly file: JsonFile<ViewState>;
  private state?: ViewState;
  /** The chats that are due to be tried again. */
  private readonly watched = new Set<string>();
  /** Switches go in turn, so that the last one asked for wins. */
  private readonly switches = new Serial();

  constructor(private readonly parts: Parts) {
    this.file = new JsonFile(parts.storage, 'view.json', viewState);
    parts.views.onChange(() => this.changed());
    parts.chats.listen({
      rows: (batch) => this.viewOf(batch.chatId)?.notify('chat/rows', batch),
      status: (status) => {
        const view = this.viewOf(status.id);
        view?.notify('chat/status', status);
        view?.setTitle(status.title);
        this.watchOtherWindow(status);
      },
      replaced: (id) => {
        const view = this.viewOf(id);
        if (view) this.show(view, id).catch(parts.logError);
      },
    });
  }

  current(): Chat | undefined {
    return this.inViews.get(this.parts.views.active());
  }

  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  noteFocus(view: View): void {
    this.parts.views.noteFocus(view);
    this.changed();
  }

  idIn(view: View): string | undefined {
    return this.inViews.get(view)?.id ?? view.firstChatId;
  }

  viewOf(id: string): View | undefined {
    return this.parts.views.all().find((view) => this.idIn(view) === id);
  }

  /** The chat that the view last showed, or a new one when there is none to be had. */
  restore(view: View): Promise<OpenedChat> {
    return this.inTurn(async (state) => {
      const id = this.idIn(view) ?? state.shown;
      try {
        if (id && (this.viewOf(id) ?? view) === view) return await this.switchTo(view, id, state);
      } catch (error) {
        this.parts.logError(error);
      }
      return this.switchToBlank(view, state);
    });
  }

  /** Where another view already shows the chat, that one comes forward instead. */
  show(view: View, id: string, found?: OpenedChat['found']): Promise<void> {
    return this.inTurn(async (state) => {
      const target = this.viewOf(id) ?? view;
      target.notify('chat/opened', { ...(await this.switchTo(target, id, state)), found });
      if (target !== view) await target.reveal('view/focus-composer', {});
    });
  }

  async reveal(id: string): Promise<void> {
    const { sideBar } = this.parts.views;
    // Showing it anew would close its review, and lose the reader's place.
    if (!this.viewOf(id)) await this.show(sideBar, id);
    await (this.viewOf(id) ?? sideBar).reveal('view/focus-composer', {});
  }

  /** `leaving` is a chat that must not serve as the blank one, though it is empty. */
  showBlank(view: View, leaving?: string): Promise<Chat> {
    return this.inTurn(async (state) => {
      const opened = await this.switchToBlank(view, state, leaving);
      view.notify('chat/opened', opened);
      return this.parts.chats.get(opened.status.id);
    });
  }

  /** The side bar gives the chat up, and shows a new one. */
  async showInTab(id: string): Promise<void> {
    const { views } = this.parts;
    const tab = await this.inTurn(async (state) => {
      const holder = this.viewOf(id);
      if (holder && holder !== views.sideBar) return holder;
      holder?.notify('chat/opened', await this.switchToBlank(holder, state, id));
      return views.openTab(id);
    });
    await tab.reveal('view/focus-composer', {});
  }

  private async switchToBlank(view: View, state: ViewState, leaving?: string): Promise<OpenedChat> {
    const { blank } = state;
    const isFree = blank !== undefined && blank !== leaving && (this.viewOf(blank) ?? view) === view;
    const known = isFree ? await this.parts.chats.get(blank).catch(this.parts.logError) : undefined;
    const id = known?.log.state.rowCount === 0 && !known.log.isNewerFormat ? known.id : crypto.randomUUID();
    return this.switchTo(view, id, { ...state, blank: id });
  }

  private async switchTo(view: View, id: string, state: ViewState): Promise<OpenedChat> {
    const { chats, drafts, views, logError } = this.parts;
    const [chat, draft] = await Promise.all([chats.get(id), drafts.read(id)]);
    await chat.recover();
    await this.remember(view === views.sideBar ? { ...state, shown: id } : state).catch(logError);
    this.inViews.set(view, chat);
    view.setTitle(chat.status.title);
    chats.closeIdle(views.all().flatMap((open) => this.idIn(open) ?? []));
    this.watchOtherWindow(chat.status);
    this.changed();
    return { status: chat.status, draft };
  }

  private changed(): void {
    for (const listener of this.listeners) listener();
  }

  private async remember(state: ViewState): Promise<void> {
    const isChanged = state.shown !== this.state?.shown || state.blank !== this.state?.blank;
    this.state = state;
    if (isChanged) await this.file.write(state);
  }

  /** Locks give no sign when they end, so a chat that runs in another window is tried again until it is free. */
  private watchOtherWindow({ id, activity }: ChatStatus): void {
    if (activity.kind !== 'elsewhere' || this.watched.has(id)) return;
    const { chats, logError } = this.parts;
    this.watched.add(id);
    setTimeout(() => {
      this.watched.delete(id);
      // Each try posts a status, which leads back here.
      if (this.viewOf(id))
        chats
          .get(id)
          .then((chat) => chat.recover())
          .catch(logError);
    }, ELSEWHERE_CHECK_MS);
  }

  private inTurn<Value>(step: (state: ViewState) => Promise<Value>): Promise<Value> {
    return this.switches.run(async () => {
      this.state ??= (await this.file.read().catch(this.parts.logError)) ?? {};
      return step(this.state);
    });
  }
}
