import { inert } from '../../extension/testing/inert';
import { wholeProduct } from '../../extension/testing/whole-product';
import { Process } from './process';

type Receiver = (message: unknown) => void;

/** A small window makes long chats compact. */
const PROFILES = ['openai-compatible', 'anthropic', 'ollama'].map((provider) => ({
  id: provider,
  provider,
  model: 'test-model',
  contextWindowTokens: 40_000,
  maxOutputTokens: 4000,
}));
export const MODELS: string[] = PROFILES.map(({ id }) => id);

/** The whole product in a window that can close or crash, with a side bar whose page can reload. */
export async function openEditor(files: Record<string, string>, onActivity: () => void) {
  let process = new Process(onActivity);
  let sideBar: { resolveWebviewView(view: object): void };
  const errors: string[] = [];
  const profiles: object[] = [];
  const report = (message: string) => void errors.push(message);
  const product = await wholeProduct({
    files,
    settings: { profiles, defaultProfile: MODELS[0] },
    intercept: (port) => process.guard(port),
    editorWindow: {
      registerWebviewViewProvider: (_: string, provider: typeof sideBar) => ((sideBar = provider), inert()),
      createOutputChannel: () => inert({ error: report }),
      showErrorMessage: report,
      showWarningMessage: async () => {},
    },
  });
  profiles.push(...PROFILES.map((profile) => ({ ...profile, baseUrl: product.server.origin })));
  let window = product.firstWindow;
  let toPage: Receiver | undefined;

  return {
    server: product.server,
    disk: product.disk,
    /** What the product logged or showed as an error. */
    errors,

    /** Loads a page in place of the last. Returns its way to post. */
    loadPage(receive: Receiver): Receiver {
      let toHost: Receiver;
      toPage = receive;
      const webview = inert({
        onDidReceiveMessage: (listener: Receiver) => (toHost = listener),
        postMessage: (message: unknown) => toPage === receive && receive(JSON.parse(JSON.stringify(message))),
      });
      sideBar.resolveWebviewView(inert({ webview, visible: true }));
      return (message) => toHost(JSON.parse(JSON.stringify(message)));
    },

    async restart(how: 'close' | 'crash', chatIds: string[]): Promise<void> {
      toPage = undefined;
      if (how === 'close') await window.deactivate!();
      await process.end();
      // What is left of the window can no longer write, and this ends its requests.
      for (const id of chatIds) (await window.chats.get(id)).stop();
      for (const subscription of window.subscriptions) subscription.dispose();
      process = new Process(onActivity);
      window = product.openWindow();
    },
  };
}

export type Editor = Awaited<ReturnType<typeof openEditor>>;
