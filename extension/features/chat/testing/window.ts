import type { Notifications, Notify } from '../../../../shared/contract';
import type { OpenedChat } from '../../../../shared/contract/chat';
import { createRpcClient } from '../../../../shared/rpc/client';
import { answerRequest } from '../../../../shared/rpc/server';
import { Features } from '../../../core/features';
import type { Views } from '../../../core/views';
import type { chatRig } from '../../../testing/chat-rig';
import { modelsFeature } from '../../models';
import { chatFeatures } from '..';

/** Opens a window on the rig's storage, and returns its side bar as the webview there sees the host. */
export async function openView(rig: Awaited<ReturnType<typeof chatRig>>) {
  const { storage, host, models } = rig;
  const { chats } = await rig.openWindow();
  const features = new Features();

  function createPage(firstChatId?: string) {
    const rpc = createRpcClient(async (message) =>
      rpc.receive((await answerRequest(features.handlers, message, page))!),
    );
    const notify: Notify = (name, data) => rpc.receive({ type: 'notification', name, data });
    const page = {
      isVisible: true,
      firstChatId,
      notify,
      reveal: async (name, data) => notify(name, data),
      setTitle() {},
      load,
    };

    async function load() {
      const { chat, environment } = await rpc.request('view/ready', {});
      const shown: OpenedChat = chat;
      const unread: Record<string, unknown[]> = {};
      for (const name of [
        'chat/rows',
        'chat/attention',
        'chats/changed',
        'view/open-dialog',
        'view/focus-composer',
      ] as const) {
        rpc.on(name, (data) => (unread[name] ??= []).push(data));
      }
      rpc.on('chat/opened', (opened) => Object.assign(shown, opened));
      rpc.on('chat/status', (status) => Object.assign(shown, { status }));
      const send = (text: string) => rpc.request('chat/send', { chatId: shown.status.id, text, attachments: [] });
      return {
        rpc,
        shown,
        environment,
        send,
        /** The notifications of this name since the last call. */
        heard: (name: keyof Notifications) => unread[name]?.splice(0) ?? [],
        say: (text: string) => send(text).then(async () => (await chats.get(shown.status.id)).settled()),
        type: (text: string) => rpc.request('chat/save-draft', { chatId: shown.status.id, draft: { text } }),
        command: (name: string, text = '') => rpc.request('chat/command', { chatId: shown.status.id, name, text }),
      };
    }
    return page;
  }

  const sideBar = createPage();
  const tabs: (typeof sideBar)[] = [];
  const badges: number[] = [];
  const listeners: (() => void)[] = [];
  const views: Views = {
    sideBar,
    all: () => [sideBar, ...tabs],
    active: () => sideBar,
    noteFocus() {},
    openTab: (chatId) => tabs[tabs.push(createPage(chatId)) - 1]!,
    setBadge: (count) => badges.push(count),
    onChange: (listener) => listeners.push(listener),
  };
  const documents: [name: string, text: string][] = [];
  const show = async (name: string, text: string) => void documents.push([name, text]);
  const chat = chatFeatures({
    chats,
    storage,
    views,
    features,
    documents: { showPlainText: show, showUnsaved: show },
    environment: () => ({ sendKey: 'enter', slashCommands: features.listSlashCommands() }),
    openSettings: async () => {},
    logError() {},
  });
  const list = [...chat.list, modelsFeature({ host, models, chats, views })];
  for (const feature of list) features.add(feature);

  return {
    ...(await sideBar.load()),
    chats,
    onScreen: chat.onScreen,
    features,
    tabs,
    badges,
    documents,
    runCommand: (id: string) => list.find(({ commands }) => commands?.[id])!.commands![id]!(),
    setVisible(isVisible: boolean) {
      sideBar.isVisible = isVisible;
      for (const listener of listeners) listener();
    },
  };
}
