import { onTestFinished } from 'vitest';
import { modelHost } from '../../../testing/model-host';
import { Models } from '../../models/models';
import { serverOf } from '../../models/provider-form';
import { Accounts } from '../accounts';
import { listenOnLoopback } from '../loopback-callback.node';
import type { Browser } from '../../../core/sign-in-browser';

export const chatId = 'chat';

/** Where the server sends a browser once the user has agreed. */
export async function agree(url: string): Promise<URL> {
  const response = await fetch(url, { redirect: 'manual' });
  if (response.status !== 302) throw new Error(`The sign-in page refused: ${await response.text()}`);
  return new URL(response.headers.get('location') ?? '');
}

/** One chat on this gateway, and a browser whose user agrees at once. */
export function accountRig(gateway: { baseUrl: string; close(): Promise<void> }, provider = 'openai-compatible') {
  onTestFinished(() => gateway.close());
  const editor = modelHost({ profiles: [{ id: 'test', provider, model: 'test-model', baseUrl: gateway.baseUrl }] });
  const models = new Models(editor.host);
  const { server } = models.profileFor({});
  const browser: Browser = { open: async (url) => (await fetch(await agree(url))).ok, callbacks: [listenOnLoopback] };
  const accounts = new Accounts({
    keys: models.keys,
    serverOfChat: async () => server,
    serverOfForm: serverOf,
    loadBrowser: async () => browser,
  });
  return {
    ...editor,
    models,
    server,
    browser,
    accounts,
    read: () => accounts.read(chatId),
    signIn: () => accounts.signIn({ chatId }),
    setKey: (key: string) => models.keys.store(server, { key }),
    storedKey: () => models.keys.get(server),
  };
}
