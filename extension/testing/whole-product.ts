import { expect, onTestFinished, vi } from 'vitest';
import { eventually } from '../../shared/testing/waiting';
import type { Chats } from '../core/chat/chats';
import type { Features } from '../core/features';
import { diskWorkspace } from '../core/workspace/testing/disk-workspace';
import { diskStorage } from '../node/disk-storage';
import { rowsOf } from './chat-rig';
import { inert } from './inert';
import { modelServer } from './model-host';
import { tempStorage } from './temp-storage';

interface Options {
  host?: 'node' | 'web';
  /** By default the window is a browser's. */
  isDesktop?: boolean;
  files?: Record<string, string>;
  folders?: string[];
  settings?: Record<string, unknown>;
  /** Of the profiles `embedded`, `ollama` and `small`. */
  window?: number;
  /** Fills the storage folder before the product starts. */
  restore?(storageRoot: string, folderUri: string): void;
  /** More members of the extension's context. */
  context?: object;
}

/**
 * A host's own entry point with every feature, on a real folder and a loopback server. The profile `embedded` counts as
 * one of Transformers.js and calls its tools in text as those do, but its requests go to that server.
 */
export async function wholeProduct({ host = 'node', files, folders, window = 8192, ...options }: Options = {}) {
  const server = await modelServer();
  const disk = await diskWorkspace(files, { folders, resolvesLinks: host === 'node' });
  const { root } = tempStorage();
  options.restore?.(root, disk.workspace.folders()[0]!.uri);
  const profile = (id: string, rest: object) => ({
    id,
    model: id,
    provider: 'openai-compatible',
    baseUrl: server.origin,
    ...rest,
  });
  const small = { contextWindowTokens: window, reservedOutputTokens: Math.min(1024, window / 4) };
  const settings: Record<string, unknown> = {
    showDefaultProfiles: false,
    localServers: [],
    defaultProfile: 'embedded',
    profiles: [
      profile('embedded', { ...small, toolCalling: 'text' }),
      profile('ollama', { provider: 'ollama', contextWindowTokens: 131_072 }),
      profile('small', small),
      profile('large', { contextWindowTokens: 200_000 }),
    ],
    'verification.enabled': false,
    ...options.settings,
  };
  const configuration = {
    get: (name: string) => settings[name],
    inspect: (name: string) => ({ globalValue: settings[name] }),
  };
  const editor = { isTrusted: true, workspaceFolders: disk.workspace.folders(), getConfiguration: () => configuration };
  const shown: string[] = [];

  vi.resetModules();
  const api = inert({
    window: inert({ activeTextEditor: undefined }),
    env: inert({ appRoot: root, uiKind: options.isDesktop ? 1 : 2 }),
    UIKind: { Desktop: 1, Web: 2 },
    workspace: inert(editor),
  });
  // A module must be an object, and not a function.
  vi.doMock('vscode', () => new Proxy({}, { has: () => true, get: (_, name) => api[name] }));
  vi.doMock('../vscode/workspace', () => ({
    createWorkspace: () => ({ ...disk.workspace, isTrusted: () => editor.isTrusted }),
  }));
  vi.doMock('../vscode/web-storage', () => ({ webStorage: () => diskStorage(root) }));
  vi.doMock('../features/chat/documents.vscode', () => ({
    createDocuments: () => ({
      showPlainText: async (_: string, text: string) => void shown.push(text),
      showDiff: async () => {},
    }),
  }));
  vi.doMock('../features/models/limits', async (original) => {
    const real = await original<typeof import('../features/models/limits')>();
    const limitsOf: typeof real.limitsOf = (given) =>
      real.limitsOf(
        given.settings.model === 'embedded'
          ? { ...given, server: { ...given.server, provider: 'transformers' } }
          : given,
      );
    return { ...real, limitsOf };
  });
  const added = vi.spyOn((await import('../core/features')).Features.prototype, 'add');
  const listened = vi.spyOn((await import('../core/chat/chats')).Chats.prototype, 'listen');
  const memento = () => ({ get: (_: string, fallback?: unknown) => fallback, update: async () => {}, keys: () => [] });
  const context = inert({
    subscriptions: [],
    storageUri: { fsPath: root },
    globalStorageUri: { fsPath: root },
    globalState: inert(memento()),
    workspaceState: inert(memento()),
    secrets: inert({ get: async () => undefined, keys: async () => [] }),
    ...options.context,
  });
  (host === 'node' ? await import('../main.node') : await import('../main.web')).activate(context as never);
  const features = added.mock.contexts[0] as Features;
  const chats = listened.mock.contexts[0] as Chats;

  async function openChat(selection: object = {}) {
    const chat = await chats.get(crypto.randomUUID());
    onTestFinished(() => {
      chat.stop();
      return chat.settled();
    });
    await chat.choose(selection);
    const ask = (method: string, params = {}) => features.handlers[method]({ chatId: chat.id, ...params }, inert());

    /** The model makes each of the calls in a step of its own, and then answers. */
    function willCall(...calls: [name: string, input: object][]): void {
      const isText = (chat.log.state.selection.model ?? settings.defaultProfile) === 'embedded';
      for (const [name, input] of calls) {
        const call = { name, arguments: input };
        server.reply(isText ? { text: `<tool_call>\n${JSON.stringify(call)}\n</tool_call>` } : { calls: [call] });
      }
      server.reply({ text: 'Done.' });
    }

    return {
      chat,
      ask,
      willCall,
      async say(text: string, ...calls: Parameters<typeof willCall>) {
        willCall(...calls);
        await chat.send(text, []);
        await chat.settled();
      },
      async waitingRow() {
        await eventually(() => expect(chat.status.activity.kind).toBe('approval'));
        return (await rowsOf(chat)).findIndex((row) => row.kind === 'tool' && row.state === 'waiting');
      },
      async command(name: string, text = '') {
        await features.runSlashCommand(name, { chatId: chat.id, text, view: inert() as never });
        return shown.at(-1)!;
      },
    };
  }

  /** A request as it went over the wire, with the names of its tools however they were sent. */
  function sent(index = -1) {
    const { body } = server.requests.filter((request) => request.body?.messages).at(index)!;
    const texts = (body.messages as { content?: string }[]).map(({ content }) => content ?? '');
    const inText = /<tools>\n([^]*)\n<\/tools>/.exec(texts[0]!)?.[1]!.split('\n') ?? [];
    const specs =
      (body.tools as { function: object }[] | undefined)?.map((tool) => tool.function) ??
      inText.map((line) => JSON.parse(line));
    return { texts, specs, tools: specs.map(({ name }) => name as string), last: texts.at(-1)! };
  }

  return { server, disk, editor, features, chats, root, openChat, sent };
}
