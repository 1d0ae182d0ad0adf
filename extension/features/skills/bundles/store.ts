import * as z from 'zod';
import { pinOf, type Bundle } from '../../../../shared/bundles';
import type { BundleListing } from '../../../../shared/contract/bundles';
import { messageOf } from '../../../../shared/errors';
import { sleep } from '../../../core/abort';
import type { InstalledBundle } from '../../../core/bundles';
import { sha256 } from '../../../core/hash';
import { objectIn } from '../../../core/json';
import { FORMAT_VERSION } from '../../../core/log/json-file';
import { decodeText, encodeText, type Storage } from '../../../core/log/storage';
import { Serial } from '../../../core/serial';
import type { Plan } from './staging';

const INDEX = 'bundles/index.json';
const PACKAGES = 'bundles/packages';
const LOCK_WAIT_MS = 20_000;
const LOCK_RETRY_MS = 50;

const text = z.string();
const hash = text.regex(/^[0-9a-f]{64}$/);
const index: z.ZodType<{ bundles: Bundle[] }> = z.object({
  version: z.literal(FORMAT_VERSION),
  bundles: z.array(
    z.object({
      name: text,
      version: text.optional(),
      description: text.optional(),
      format: z.enum(['skill', 'collection', 'claude-plugin', 'openai-plugin']),
      source: z.object({ repository: text, commit: text, subpath: text }),
      server: text,
      digest: hash,
      license: text.optional(),
      size: z.int(),
      files: z.array(z.object({ path: text, size: z.int(), sha256: hash })),
      skills: z.array(z.object({ name: text, path: text })),
      prompts: z.array(z.object({ name: text, description: text, path: text })),
      hooks: z.array(text),
      disabled: z.array(z.object({ kind: text, path: text, reason: text })),
      requirements: z.array(text),
      diagnostics: z.array(text),
    }),
  ),
});

/** A bundle is installed exactly when the index names it. The index is one write, made after those of the files. */
export class BundleStore {
  private readonly changes = new Serial();
  private last?: { content: string; listing: BundleListing };

  constructor(private readonly storage: Storage) {}

  /** Never rejects. It reads every time, since another window may have written, and parses only what has changed. */
  async list(): Promise<BundleListing> {
    try {
      const bytes = await this.storage.read(INDEX);
      if (!bytes) return { bundles: [] };
      const content = decodeText(bytes);
      if (this.last?.content !== content) this.last = { content, listing: parseIndex(content) };
      return this.last.listing;
    } catch (error) {
      return unusable('unreadable', `The list of installed bundles could not be read. ${messageOf(error)}`);
    }
  }

  /** Throws where `list` has a problem. */
  async installed(): Promise<Bundle[]> {
    const { bundles, problem } = await this.list();
    if (problem) throw new Error(problem.message);
    return bundles;
  }

  open({ name, source, digest, files, skills, prompts, hooks, disabled }: Bundle): InstalledBundle {
    const read = async (path: string) => {
      const file = files.find((each) => each.path === path);
      if (!file) throw new Error(`The bundle ${name} has no file ${path}.`);
      const bytes = await this.storage.read(`${PACKAGES}/${digest}/${file.sha256}`);
      if (bytes && (await sha256(bytes)) === file.sha256) return bytes;
      throw new Error(`The stored copy of ${path} is missing or has changed. Install the bundle ${name} again.`);
    };
    const paths = skills.map(({ path }) => path);
    return { name, pin: pinOf(source), digest, files, skills: paths, prompts, hooks, disabled, read };
  }

  /** `change` gets the list as it is under the lock, and may throw. `plan` brings the files that the new list needs. */
  update(change: (before: Bundle[]) => Bundle[], plan?: Plan, signal?: AbortSignal): Promise<void> {
    return this.locked(async () => {
      const bundles = change(await this.installed());
      for (const { path, sha256: name } of plan?.bundle.files ?? []) {
        signal?.throwIfAborted();
        await this.storage.write(`${PACKAGES}/${plan!.bundle.digest}/${name}`, plan!.files.get(path)!);
      }
      signal?.throwIfAborted();
      await this.write(bundles);
    });
  }

  /** Keeps a damaged index's bytes beside it. */
  replaceDamaged(): Promise<void> {
    return this.locked(async () => {
      const bytes = (await this.list()).problem?.kind === 'damaged' && (await this.storage.read(INDEX));
      if (!bytes) return;
      await this.storage.write(`bundles/index.damaged-${Date.now()}.json`, bytes);
      await this.write([]);
    });
  }

  private write(bundles: Bundle[]): Promise<void> {
    return this.storage.write(INDEX, encodeText(JSON.stringify({ version: FORMAT_VERSION, bundles })));
  }

  /** Removes what was replaced, and what a failure or a crash left. */
  private async sweep(): Promise<void> {
    const used = new Set((await this.installed()).map(({ digest }) => digest));
    for (const name of await this.storage.list(PACKAGES)) {
      if (!used.has(name)) await this.storage.remove(`${PACKAGES}/${name}`);
    }
  }

  private locked(work: () => Promise<void>): Promise<void> {
    return this.changes.run(async () => {
      const release = await this.lock();
      try {
        await work();
      } finally {
        // Neither changes the outcome, and the next change sweeps again.
        await this.sweep().catch(() => {});
        await release().catch(() => {});
      }
    });
  }

  private async lock(): Promise<() => Promise<void>> {
    const patience = AbortSignal.timeout(LOCK_WAIT_MS);
    while (!patience.aborted) {
      const release = await this.storage.lock('bundles/lock');
      if (release) return release;
      await sleep(LOCK_RETRY_MS, patience).catch(() => {});
    }
    throw new Error('Another window is changing the installed bundles. Try again.');
  }
}

function parseIndex(content: string): BundleListing {
  const stored = objectIn(content);
  if (typeof stored.version === 'number' && stored.version > FORMAT_VERSION) {
    return unusable('newer', 'A newer Outrigger saved the installed bundles. Update to use or change them.');
  }
  const bundles = index.safeParse(stored).data?.bundles;
  return bundles
    ? { bundles }
    : unusable('damaged', 'The list of installed bundles is damaged. /bundles can reset it.');
}

function unusable(kind: NonNullable<BundleListing['problem']>['kind'], message: string): BundleListing {
  return { bundles: [], problem: { kind, message } };
}
