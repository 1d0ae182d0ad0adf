import type { Bundle } from '../../../../shared/bundles';
import type { ListBundles } from '../../../core/bundles';
import type { Chats } from '../../../core/chat/chats';
import type { Feature } from '../../../core/feature';
import type { FindSignIn } from '../../../core/github';
import { decodeText, type Storage } from '../../../core/log/storage';
import type { View, Views } from '../../../core/views';
import type { Installer } from './installer';
import type { BundleStore } from './store';

export interface Parts {
  /** Shared by all workspaces. */
  storage: Storage;
  chats: Chats;
  views: Views;
  apiUrl(): string;
  findSignIn: FindSignIn;
  /** After an install, an update or a removal. */
  onChange(): void;
}

export function bundlesFeature(parts: Parts): Feature & { list: ListBundles } {
  let loadedStore: Promise<BundleStore> | undefined;
  let loadedInstaller: Promise<Installer> | undefined;
  const store = () => (loadedStore ??= import('./store').then(({ BundleStore }) => new BundleStore(parts.storage)));
  const installer = () =>
    (loadedInstaller ??= import('./installer').then(async ({ Installer }) => new Installer(await store(), parts)));
  const downloads = new WeakMap<View, AbortController>();
  const dialog = { name: 'bundles' };

  return {
    async list() {
      const opened = await store();
      const { bundles, problem } = await opened.list();
      return { bundles: bundles.map((bundle) => opened.open(bundle)), problem: problem?.message };
    },
    tools: async () => (await import('./tools')).bundleTools(installer),
    handlers: {
      'bundles/list': async () => (await store()).list(),
      async 'bundles/preview'({ updates, ...input }, view) {
        const download = new AbortController();
        downloads.get(view)?.abort();
        downloads.set(view, download);
        const loaded = await installer();
        return loaded.preview(loaded.locate(input), download.signal, updates);
      },
      'bundles/cancel': (_, view) => downloads.get(view)?.abort(),
      async 'bundles/install'({ planId, replaces }) {
        const loaded = await installer();
        await loaded.install(loaded.staging.get(planId), replaces);
      },
      'bundles/uninstall': async (seen) => (await installer()).uninstall(seen),
      'bundles/reset': async () => (await store()).replaceDamaged().then(parts.onChange),
      'bundles/whole': async ({ chatId, blob }) =>
        JSON.parse(decodeText(await (await parts.chats.logOf(chatId)).blobs.get(blob))) as Bundle,
    },
    slashCommands: [
      {
        name: 'bundles',
        description: 'Install, update and uninstall skill bundles',
        run: ({ view }) => view.notify('view/open-dialog', dialog),
      },
    ],
    commands: { 'outrigger.manageBundles': () => parts.views.active().reveal('view/open-dialog', dialog) },
  };
}
