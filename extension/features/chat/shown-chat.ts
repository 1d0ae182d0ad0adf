import * as z from 'zod';
import type { Notify } from '../../../shared/contract';
import { chatId, type OpenedChat } from '../../../shared/contract/chat';
import type { Chat } from '../../core/chat/chat';
import type { Chats } from '../../core/chat/chats';
import { JsonFile } from '../../core/log/json-file';
import type { Storage } from '../../core/log/storage';
import { Serial } from '../../core/serial';
import type { Drafts } from './drafts';

/** `blank` is the latest new chat. New Chat returns to it until it holds a message, so that its draft is not lost. */
const viewState = z.object({ shown: chatId, blank: chatId.optional() });
type ViewState = z.infer<typeof viewState>;

const ELSEWHERE_CHECK_MS = 2000;

interface Parts {
  chats: Chats;
  drafts: Drafts;
  storage: Storage;
  notify: Notify;
  logError(error: unknown): void;
}

/** Which chat the view shows. Only that one's rows and status are posted. */
export class ShownChat {
  private readonly file: JsonFile<ViewState>;
  private state?: ViewState;
  /** Switches go in turn, so that the last one asked for wins. */
  private readonly switches = new Serial();
  private recheck?: ReturnType<typeof setTimeout>;

  constructor(private readonly parts: Parts) {
    const { chats, storage, notify, logError } = parts;
    this.file = new JsonFile(storage, 'view.json', viewState);
    chats.listen({
      status: (status) => this.isShown(status.id) && notify('chat/status', status),
      rows: (batch) => this.isShown(batch.chatId) && notify('chat/rows', batch),
      replaced: (id) => this.isShown(id) && this.show(id).catch(logError),
    });
  }

  get id(): string | undefined {
    return this.state?.shown;
  }

  /** The chat that was last shown in this workspace, or a new one when there is none to be had. */
  restore(): Promise<OpenedChat> {
    return this.inTurn((state) =>
      this.switchTo(state).catch((error: unknown) => {
        this.parts.logError(error);
        return this.switchTo(newChat());
      }),
    );
  }

  async show(id: string): Promise<void> {
    await this.inTurn(async (state) => this.parts.notify('chat/opened', await this.switchTo({ ...state, shown: id })));
  }

  showBlank(): Promise<Chat> {
    const { chats, notify } = this.parts;
    return this.inTurn(async ({ blank }) => {
      const isStillBlank = blank !== undefined && (await chats.get(blank)).log.state.rowCount === 0;
      const next = isStillBlank ? { shown: blank, blank } : newChat();
      notify('chat/opened', await this.switchTo(next));
      return chats.get(next.shown);
    });
  }

  dispose(): void {
    clearTimeout(this.recheck);
  }

  private isShown(id: string): boolean {
    return id === this.id;
  }

  private async switchTo(state: ViewState): Promise<OpenedChat> {
    const { chats, drafts, logError } = this.parts;
    const chat = await chats.get(state.shown);
    await chat.recover().catch(logError);
    const saving = state === this.state ? undefined : this.file.write(state).catch(logError);
    const [draft] = await Promise.all([drafts.read(chat.id), saving]);
    this.state = state;
    chats.closeIdle(chat.id);
    this.watchOtherWindow(chat);
    return { status: chat.status, draft };
  }

  /** Locks give no sign when they end, so a chat that runs in another window is tried again until it is free. */
  private watchOtherWindow(chat: Chat): void {
    clearTimeout(this.recheck);
    if (chat.status.activity.kind !== 'elsewhere') return;
    this.recheck = setTimeout(async () => {
      await chat.recover().catch(this.parts.logError);
      if (this.isShown(chat.id)) this.watchOtherWindow(chat);
    }, ELSEWHERE_CHECK_MS);
  }

  private inTurn<Value>(step: (state: ViewState) => Promise<Value>): Promise<Value> {
    return this.switches.run(async () => step(this.state ?? (await this.readState())));
  }

  private async readState(): Promise<ViewState> {
    this.state = (await this.file.read().catch(this.parts.logError)) ?? undefined;
    return this.state ?? newChat();
  }
}

function newChat(): ViewState {
  const id = crypto.randomUUID();
  return { shown: id, blank: id };
}
