import * as z from 'zod';
import { sleep } from '../../extension/core/abort';
import { Chats } from '../../extension/core/chat/chats';
import { Features } from '../../extension/core/features';
import type { Storage } from '../../extension/core/log/storage';
import type { Tool } from '../../extension/core/tool';
import type { View, Views } from '../../extension/core/views';
import { NO_CHANGES } from '../../extension/features/changes/summary';
import { chatFeatures } from '../../extension/features/chat';
import { compactionFeature } from '../../extension/features/compaction';
import { modelsFeature } from '../../extension/features/models';
import type { ModelHost } from '../../extension/features/models/host';
import { limitsOf } from '../../extension/features/models/limits';
import { Models } from '../../extension/features/models/models';
import { modesFeature } from '../../extension/features/modes';
import { permissionsFeature } from '../../extension/features/permissions';
import { SavedPermissions } from '../../extension/features/permissions/saved-permissions';
import { reviewFeature } from '../../extension/features/review';
import { readLines } from '../../extension/features/subagents/transcript';
import { latestTodos } from '../../extension/features/todos/latest-todos';
import { readChatUsage, readTurns } from '../../extension/features/usage/read-usage';
import { diskStorage } from '../../extension/node/disk-storage';
import { openAiProvider } from '../../extension/providers/openai/provider';
import type { Environment } from '../../shared/chats';
import type { Notify } from '../../shared/contract';
import { answerRequest } from '../../shared/rpc/server';

export interface HostOptions {
  /** The storage folder. */
  root: string;
  /** The model server's. */
  origin: string;
  environment?: Partial<Environment>;
  post(message: unknown): void;
}

/** What the host asked of the editor, which is not there. */
interface EditorRecord {
  copied: string[];
  documents: { name: string; text: string }[];
  /** The paths that `files_write` was allowed to write. */
  written: string[];
}

export interface Host extends EditorRecord {
  chats: Chats;
  /** Add to these to offer the model more. */
  tools: Tool[];
  notify: Notify;
  /** All that has been handed to the storage so far. */
  bytesWritten(): number;
  receive(message: unknown): Promise<void>;
  /** By its id in the manifest. */
  runCommand(id: string): Promise<unknown>;
}

/** The product's core with one view and no editor. The model's tools are `files_read` and `files_write`. */
export function createHost({ root, origin, environment, post }: HostOptions): Host {
  const record: EditorRecord = { copied: [], documents: [], written: [] };
  const notify: Notify = (name, data) => post({ type: 'notification', name, data });
  function reload(): boolean {
    post('reload');
    return true;
  }
  const view: View = {
    isVisible: true,
    notify,
    reveal: async (name, data) => notify(name, data),
    reload,
    setTitle() {},
  };
  const views = onlyView(view);
  const { storage, bytesWritten } = countWrites(diskStorage(root));
  const host = modelHost(origin);
  const models = new Models(host);
  const features = new Features();
  const tools = [tool('Read', 'read', () => {}), tool('Write', 'write', (path) => record.written.push(path))];
  const permissions = new SavedPermissions(storage, { defaultMode: () => 'ask', isTrusted: () => true });
  const capabilities = () => ({ tools, contextSources: [], userInstructions: '', maxSteps: 80 });
  const chats = new Chats({
    storage,
    sleep,
    resolveModel: (selection, signal) => models.resolve(selection, signal),
    capabilities,
    permissions,
    changeMadeBy: async () => undefined,
  });
  const show = async (name: string, text: string) => void record.documents.push({ name, text });
  const list = [
    ...chatFeatures({
      chats,
      storage,
      views,
      features,
      documents: { showPlainText: show, showUnsaved: show },
      environment: () => ({
        sendKey: 'enter',
        showTokenCounts: true,
        slashCommands: features.listSlashCommands(),
        ...environment,
      }),
      openSettings: async () => {},
      logError: console.error,
    }).list,
    modelsFeature({ host, models, chats, views }),
    permissionsFeature({
      permissions,
      chats,
      views,
      tools: () => tools,
      // Only the choice of a scope needs one.
      workspace: undefined as never,
      host: { showJson: show, pickFile: async () => undefined, inform() {}, warn: console.error },
    }),
    reviewFeature(chats),
    compactionFeature({ chats, mode: () => 'automatic', limitsOf: () => ({ reserve: 0 }) }),
    modesFeature({ chats, views, showMarkdown: show }),
  ];
  for (const feature of list) features.add(feature);
  features.add({
    handlers: {
      'editor/copy': ({ text }) => void record.copied.push(text),
      'changes/summary': () => NO_CHANGES.shown,
      'editor/active': () => undefined,
      'subagents/lines': async ({ chatId, transcript }) => readLines((await chats.logOf(chatId)).blobs, transcript),
      'usage/chat': async ({ chatId }) =>
        readChatUsage(await chats.logOf(chatId), {
          capabilities,
          limitsOf: (selection) => limitsOf(models.profileFor(selection)),
        }),
      'usage/turns': async ({ chatId, start, count }) => readTurns(await chats.logOf(chatId), start, start + count),
      'agents/list': () => ({ agents: [], skipped: [] }),
      'refine/pending': () => undefined,
      'tool-usage/tip': () => undefined,
      'theme/tokens': () => undefined,
      'todos/latest': async ({ chatId }) => latestTodos(await chats.logOf(chatId)),
    },
  });
  const commands = Object.assign({}, ...list.map((feature) => feature.commands));

  return {
    ...record,
    chats,
    tools,
    notify,
    bytesWritten,
    runCommand: async (id) => commands[id](),
    async receive(message) {
      const answer = await answerRequest(features.handlers, message, view);
      if (answer) post(answer);
    },
  };
}

function countWrites(storage: Storage): { storage: Storage; bytesWritten(): number } {
  let bytes = 0;
  const counted = (write: Storage['write']) => (path: string, content: Uint8Array) => {
    bytes += content.length;
    return write(path, content);
  };
  const { write, append } = storage;
  return {
    storage: { ...storage, write: counted(write), append: append && counted(append) },
    bytesWritten: () => bytes,
  };
}

function onlyView(view: View): Views {
  return {
    sideBar: view,
    all: () => [view],
    active: () => view,
    openTab: () => view,
    setBadge() {},
    noteFocus() {},
    onChange() {},
  };
}

function tool(verb: string, effect: Tool['effect'], act: (path: string) => void): Tool<{ path: string }> {
  return {
    name: `files/${verb.toLowerCase()}`,
    description: `${verb} a file.`,
    effect,
    schema: z.object({ path: z.string() }),
    prepare: async ({ path }) => ({
      title: `${verb} ${path}`,
      async run() {
        act(path);
        return { content: 'Done.' };
      },
    }),
  };
}

function modelHost(baseUrl: string): ModelHost {
  const profiles = ['small', 'large'].map((id) => ({ id, model: id, provider: 'openai-compatible', baseUrl }));
  const settings = { profiles, defaultProfile: 'small', showDefaultProfiles: false, localServers: [] };
  const absent = async () => ({
    listModels: async () => [],
    connect: () => {
      throw new Error('This page has only the OpenAI adapter.');
    },
  });
  return {
    providers: {
      'openai-compatible': async () => openAiProvider,
      anthropic: absent,
      ollama: absent,
      transformers: absent,
      litert: absent,
      'vscode-lm': absent,
    },
    secrets: { get: async () => undefined, store: async () => {}, delete: async () => {}, keys: async () => [] },
    settings: () => settings,
    saveUserSetting: async (name, value) => void Object.assign(settings, { [name]: value }),
    askKey: async () => undefined,
    termsOf: () => ({ read: () => undefined, write() {} }),
    quirksOf: () => ({ read: () => undefined, write() {} }),
  };
}
