import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { encodeText, type Storage } from '../../../core/log/storage';
import { tempStorage } from '../../../testing/temp-storage';
import { bundleRig, MIB, never, skill } from './testing/rig';

const version = (name: string, notes: string) => ({ 'SKILL.md': skill(name), 'notes.md': notes });
const packagesIn = (root: string) => readdirSync(join(root, 'bundles/packages'));

it('installs what was previewed without the network, updates it in place, and leaves nothing behind', async () => {
  const rig = await bundleRig();
  const { planId } = await rig.preview(version('a', 'one'));
  expect(readdirSync(rig.root)).toEqual([]);
  rig.github.requests.length = 0;
  await rig.installer.install(rig.installer.staging.get(planId));
  expect(rig.github.requests).toEqual([]);
  expect(() => rig.installer.staging.get(planId)).toThrow('no longer staged');

  const other = await rig.install(version('b', 'one'));
  const updated = await rig.install(version('a', 'two'));
  const later = rig.openWindow();
  expect(await later.store.installed()).toEqual([updated, other]);
  expect(await later.read('a', 'notes.md')).toBe('two');
  await expect(later.read('a', '../../index.json')).rejects.toThrow('has no file');

  await later.installer.uninstall(updated);
  expect(await rig.names()).toEqual(['b']);
  expect(packagesIn(rig.root)).toEqual([other.digest]);
  expect(rig.onChange).toHaveBeenCalledTimes(4);
});

it('keeps the files that another bundle shares', async () => {
  const rig = await bundleRig();
  const files = { 'x/a/SKILL.md': skill('a'), 'y/a/SKILL.md': skill('a') };
  const [first] = [await rig.install(files, 'x'), await rig.install(files, 'y')];
  await rig.installer.uninstall(first);
  expect(await rig.read('ada-tools-y', 'a/SKILL.md')).toBe(skill('a'));
});

it('refuses a stored file that has changed, until the bundle is installed again', async () => {
  const rig = await bundleRig();
  const { digest, files } = await rig.install(version('a', 'one'));
  writeFileSync(join(rig.root, 'bundles/packages', digest, files[1]!.sha256), 'bad');
  await expect(rig.read('a', 'notes.md')).rejects.toThrow('missing or has changed');
  await rig.install(version('a', 'one'));
  expect(await rig.read('a', 'notes.md')).toBe('one');
});

it('refuses an update that would take another bundle’s name', async () => {
  const rig = await bundleRig();
  await rig.install(version('a', ''));
  await rig.install(version('b', ''));
  const previewing = rig.installer.preview(rig.publish(version('b', 'new')), never, 'a');
  await expect(previewing).rejects.toThrow('b is already installed');
});

it.each([
  ['four plans', 5, 0],
  ['32 MiB', 3, 11 * MIB],
])('stages at most %s, and evicts the oldest', async (_, count, size) => {
  const rig = await bundleRig();
  const ids: string[] = [];
  for (let index = 0; index < count; index++) {
    ids.push((await rig.preview({ 'SKILL.md': skill(`s${index}`), big: Buffer.alloc(size) })).planId);
  }
  expect(() => rig.installer.staging.get(ids[0]!)).toThrow('no longer staged');
  for (const id of ids.slice(1)) expect(rig.installer.staging.get(id).id).toBe(id);
});

describe('all or nothing', () => {
  it('survives a crash after any write of an update, and the next change clears up', async () => {
    const rig = await bundleRig();
    await rig.install(version('a', 'one'));
    const crashes: ReturnType<typeof tempStorage>[] = [];
    const snapshotting: Storage = {
      ...rig.storage,
      async write(path, content) {
        await rig.storage.write(path, content);
        crashes.push(tempStorage());
        cpSync(rig.root, crashes.at(-1)!.root, { recursive: true });
        rmSync(join(crashes.at(-1)!.root, 'bundles/lock'));
      },
    };
    await rig.openWindow(snapshotting).install(version('a', 'two'));

    const seen: string[] = [];
    for (const { root, storage } of crashes) {
      const window = rig.openWindow(storage);
      seen.push(await window.read('a', 'notes.md'));
      await window.installer.uninstall(await window.installer.find('a'));
      expect(packagesIn(root)).toEqual([]);
    }
    expect(seen).toEqual(['one', 'one', 'two']);
  });

  it.each([1, 2, 3])('keeps the old version when write %i fails, and can try again', async (failing) => {
    const rig = await bundleRig();
    const before = await rig.install(version('a', 'one'));
    let writes = 0;
    const write: Storage['write'] = (...given) =>
      ++writes === failing ? Promise.reject(new Error('The disk is full.')) : rig.storage.write(...given);
    const { preview, installer } = rig.openWindow({ ...rig.storage, write });
    const { planId } = await preview(version('a', 'two'));

    await expect(installer.install(installer.staging.get(planId), before)).rejects.toThrow('disk is full');
    expect([await rig.read('a', 'notes.md'), packagesIn(rig.root)]).toEqual(['one', [before.digest]]);
    await installer.install(installer.staging.get(planId), before);
    expect(await rig.read('a', 'notes.md')).toBe('two');
  });

  it('installs nothing after Stop', async () => {
    const rig = await bundleRig();
    const stop = new AbortController();
    const write: Storage['write'] = (...given) =>
      rig.storage.write(...given).then(() => stop.abort(new Error('Stopped')));
    const { preview, installer } = rig.openWindow({ ...rig.storage, write });
    const plan = installer.staging.get((await preview(version('a', ''))).planId);
    await expect(installer.install(plan, undefined, stop.signal)).rejects.toThrow('Stopped');
    expect([await rig.names(), packagesIn(rig.root)]).toEqual([[], []]);
  });

  it('loses nothing to two windows that install at once', async () => {
    const rig = await bundleRig();
    await Promise.all(['a', 'b', 'c'].map((name) => rig.openWindow().install(version(name, name))));
    for (const name of ['a', 'b', 'c']) expect(await rig.read(name, 'notes.md')).toBe(name);
  });

  it('leaves alone what another window changed during approval', async () => {
    const rig = await bundleRig();
    const plan = rig.installer.staging.get((await rig.preview(version('a', 'mine'))).planId);
    const first = await rig.openWindow().install(version('a', 'one'));
    await expect(rig.installer.install(plan)).rejects.toThrow('already installed');
    await rig.openWindow().install(version('a', 'two'));
    await expect(rig.installer.install(plan, first)).rejects.toThrow('meanwhile');
    await expect(rig.installer.uninstall(first)).rejects.toThrow('meanwhile');
    expect(await rig.read('a', 'notes.md')).toBe('two');
  });
});

it.each([
  ['newer', '{"version":2,"bundles":{}}', 'newer'],
  ['damaged', '{"version":1,"bund', undefined],
])('never writes over a %s index, and resets only a damaged one', async (kind, content, afterReset) => {
  const rig = await bundleRig();
  const { digest } = await rig.install(version('a', ''));
  const plan = rig.installer.staging.get((await rig.preview(version('b', ''))).planId);
  await rig.storage.write('bundles/index.json', encodeText(content));
  expect(await rig.store.list()).toMatchObject({ bundles: [], problem: { kind } });
  await expect(rig.installer.install(plan)).rejects.toThrow(kind);
  expect(packagesIn(rig.root)).toEqual([digest]);

  await rig.store.replaceDamaged();
  expect((await rig.store.list()).problem?.kind).toBe(afterReset);
  const kept = readdirSync(join(rig.root, 'bundles')).filter((name) => name.startsWith('index'));
  expect(kept.map((name) => readFileSync(join(rig.root, 'bundles', name), 'utf8'))).toContain(content);
});
