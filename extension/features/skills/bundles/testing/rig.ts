import { onTestFinished, vi } from 'vitest';
import { startGitHub, type GitFile, type GitHubOptions } from '../../../../../e2e/servers/github';
import type { Storage } from '../../../../core/log/storage';
import { tempStorage } from '../../../../testing/temp-storage';
import { connectionOn } from '../../../github/connection/connect';
import { serverAt } from '../../../github/connection/server';
import { Installer } from '../installer';
import { BundleStore } from '../store';

export const skill = (name: string, more = '') =>
  `---\nname: ${name}\ndescription: About ${name}.\n${more}---\nDo ${name}.\n`;
export const never = new AbortController().signal;
export const MIB = 2 ** 20;
export const MIT = 'Permission is hereby granted, free of charge, to any person\nobtaining a copy of this software';

/** An installer on real storage, before a loopback GitHub. */
export async function bundleRig(options?: GitHubOptions) {
  const github = await startGitHub(options);
  onTestFinished(() => github.close());
  const { root, storage } = tempStorage();
  const settings = { apiUrl: github.apiUrl };
  const onChange = vi.fn();
  const user: { token?: string } = {};
  const findSignIn = async (signal: AbortSignal) =>
    user.token ? connectionOn({ server: serverAt(settings.apiUrl), token: user.token, signal }) : undefined;

  function openWindow(on: Storage = storage) {
    const store = new BundleStore(on);
    const installer = new Installer(store, { apiUrl: () => settings.apiUrl, findSignIn, onChange });
    const publish = (files: Record<string, GitFile>, subpath = '.') =>
      installer.locate({ repository: 'ada/tools', commit: github.commit('ada/tools', files), subpath });
    const preview = (...given: Parameters<typeof publish>) => installer.preview(publish(...given), never);
    return {
      store,
      installer,
      publish,
      preview,
      trace: async (...given: Parameters<typeof publish>) => (await installer.trace(publish(...given), never)).bundle,
      /** Installs, or updates the bundle of that name. */
      async install(...given: Parameters<typeof publish>) {
        const { planId, bundle, replaced } = await preview(...given);
        await installer.install(installer.staging.get(planId), replaced);
        return bundle;
      },
      names: async () => (await store.installed()).map(({ name }) => name),
      read: async (name: string, path: string) =>
        Buffer.from(await store.open(await installer.find(name)).read(path)).toString(),
    };
  }

  const blobRequests = () => github.requests.filter(({ path }) => path.includes('/git/blobs/'));
  return { github, root, storage, settings, user, onChange, blobRequests, openWindow, ...openWindow() };
}
