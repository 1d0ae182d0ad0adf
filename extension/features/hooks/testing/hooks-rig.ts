import type { HookInventory } from '../../../../shared/contract/hooks';
import type { InstalledBundle } from '../../../core/bundles';
import type { Extension } from '../../../core/extensions';
import { diskWorkspace } from '../../../core/workspace/testing/disk-workspace';
import { tempStorage } from '../../../testing/temp-storage';
import { hooksFeature, type Parts } from '..';

export const FILE = '.outrigger/hooks.json';

export const fileOf = (...hooks: object[]) =>
  JSON.stringify({ version: 1, hooks: hooks.map((hook) => ({ name: 'Mine', on: 'messageSent', ...hook })) });

/** The feature on a real folder and real storage. */
export async function hooksRig(...given: Parameters<typeof diskWorkspace>) {
  const disk = await diskWorkspace(...given);
  const { storage } = tempStorage();
  const bundles: InstalledBundle[] = [];
  const extensions: Extension[] = [];
  const informed: string[] = [];
  const warned: string[] = [];
  const parts = {
    workspace: disk.workspace,
    storage,
    listBundles: async () => ({ bundles }),
    extensions: () => extensions,
    inform: (message) => void informed.push(message),
    warn: (message) => void warned.push(message),
  } as Parts;
  const feature = hooksFeature(parts);
  const ask = (method: string, params = {}) => feature.handlers![`hooks/${method}`](params);
  const list = (): Promise<HookInventory> => ask('list');

  async function enableAll(): Promise<void> {
    for (const { id, digest } of (await list()).components) if (digest) await ask('enable', { id, digest });
  }
  return { disk, storage, parts, feature, bundles, extensions, informed, warned, ask, list, enableAll };
}
