import { HIDING_FILE } from '../../core/workspace/hidden-files';
import { Pace } from '../../core/workspace/pace';
import { pathAfter, pathIn, segmentsBelow, type WorkspacePath } from '../../core/workspace/paths';
import { resolveLinks } from '../../core/workspace/resolve-path';
import { isLikelySecret } from '../../core/workspace/secrets';
import { NotTextError, readSavedText, versionOf } from '../../core/workspace/text-file';
import { prefixOf, walkFolders } from '../../core/workspace/walk';
import type { Workspace } from '../../core/workspace/workspace';
import { excludesOf } from './excludes';
import type { IndexHost, IndexLimits } from './host';
import { TermCounter, type TermCounts } from './term-counts';

/** Short, since nobody waits for this work. */
const SLICE_MS = 5;
const READERS = 24;
const IGNORE_FILE = /(^|[/:])\.(git)?ignore$/;
const OVER_LIMIT = 'over the limit';

interface IndexedFile {
  /** The hash of the text that `terms` came from. */
  version: string;
  bytes: number;
  terms: TermCounts;
}

interface KnownFile {
  folder: WorkspacePath;
  name: string;
  indexed?: IndexedFile;
  /** Why it is not indexed. Absent until it has been read. */
  reason?: string;
}

/** The index of the workspace under one set of folders, rules and limits. It holds no text. */
export class Snapshot {
  /** By path. */
  readonly files: Map<string, KnownFile> = new Map();
  readonly totals: { files: number; bytes: number } = { files: 0, bytes: 0 };
  readonly skipped: Map<string, number> = new Map();
  /** Folders, by path. */
  readonly unreadable: Set<string> = new Set();
  readonly limits: IndexLimits;
  hasTooManyFiles: boolean = false;
  private readonly folders = new Map<string, WorkspacePath>();
  private readonly ignored = new Set<string>();
  private readonly counter: TermCounter;
  private readonly workspace: Workspace;

  /** While it is built, it takes from `previous` the files whose hash is the same, so that they are held only once. */
  constructor(
    private readonly host: IndexHost,
    private previous?: Snapshot,
  ) {
    this.counter = previous?.counter ?? new TermCounter();
    this.workspace = host.workspace;
    this.limits = host.limits();
  }

  get isTooLarge(): boolean {
    return (this.skipped.get(OVER_LIMIT) ?? 0) > 0;
  }

  placeOf({ folder, name }: KnownFile): WorkspacePath {
    return pathIn(this.workspace, folder.folder, [...folder.segments, name]);
  }

  /** Where one workspace folder lies inside another, its files belong to the inner one. */
  locate(uri: string): WorkspacePath | undefined {
    return this.spellingsOf(uri).toSorted((a, b) => a.segments.length - b.segments.length)[0];
  }

  /** The paths of the indexed files at or below a place, also those of a workspace folder that lies there. */
  indexedWithin(uri: string): Set<string> {
    const places = [this.locate(uri) ?? [], this.rootsWithin(uri)].flat();
    const [own, prefixes] = [places[0]?.path, places.map(prefixOf)];
    const paths = new Set<string>();
    for (const [path, { indexed }] of this.files) {
      if (indexed && (path === own || prefixes.some((prefix) => path.startsWith(prefix)))) paths.add(path);
    }
    return paths;
  }

  /** Whether a change there can matter. It is quick, as it asks nothing of the disk. */
  isAffectedBy(uri: string): boolean {
    const place = this.locate(uri);
    return place !== undefined && this.folderToWalkFor(place) !== undefined;
  }

  async build(signal: AbortSignal, onProgress: (done: number, total: number) => void): Promise<void> {
    const roots = this.workspace.folders().map((folder) => pathIn(this.workspace, folder, []));
    try {
      await this.readAll(await this.discover(roots, signal), signal, onProgress);
    } finally {
      this.previous = undefined;
    }
  }

  /** Catches up with files and folders that were created, changed or deleted. */
  async update(uris: string[], signal: AbortSignal): Promise<void> {
    const pace = new Pace(signal, SLICE_MS);
    const stale = new Set<KnownFile>();
    const starts = new Map<string, WorkspacePath>();
    const changedFolders: string[] = [];
    for (const uri of uris) {
      if (pace.isDue()) await pace.rest();
      const place = this.locate(uri);
      if (!place) continue;
      const known = this.files.get(place.path);
      if (known) stale.add(known);
      if (this.folders.has(place.path)) changedFolders.push(prefixOf(place));
      const isRule = holdsRules(place);
      const start = (!known || isRule || (await this.hasChangedKind(uri))) && this.folderToWalkFor(place);
      if (!start) continue;
      for (const one of [start, ...(isRule ? this.rootsWithin(start.uri) : [])]) starts.set(prefixOf(one), one);
    }
    for (const [prefix, start] of starts) {
      if (pace.isDue()) await pace.rest();
      if ([...starts.keys()].some((other) => other !== prefix && prefix.startsWith(other))) continue;
      for (const file of await this.rediscover(start, signal)) stale.add(file);
    }
    for (const prefix of changedFolders) {
      if (pace.isDue()) await pace.rest();
      for (const [path, file] of this.files) if (path.startsWith(prefix)) stale.add(file);
    }
    await this.readAll([...stale], signal);
  }

  /** Reads a file, and indexes it again unless its hash is the same. Returns its text if that may be searched. */
  async read(file: KnownFile, pace: Pace): Promise<string | undefined> {
    const place = this.placeOf(file);
    const { path } = place;
    const { maxFileBytes, maxTotalBytes } = this.limits;
    const isKnown = () => this.files.get(path) === file;
    const skip = (reason: string) => void (isKnown() && this.set(file, { reason }));
    if (!isKnown()) return undefined;
    if (isLikelySecret(path, '')) return skip('likely secret');
    if (/\.ipynb$/i.test(path)) return skip('notebook');
    if (!file.indexed && this.totals.bytes >= maxTotalBytes) return skip(OVER_LIMIT);
    const saved = await readSavedText(this.workspace, place, maxFileBytes).catch((error: unknown) =>
      error instanceof NotTextError ? error.reason : 'unreadable',
    );
    if (!saved) return void (isKnown() && this.forget(path));
    if (typeof saved === 'string') return skip(saved);
    const { text } = saved;
    if (isLikelySecret(path, text)) return skip('likely secret');
    const version = await versionOf(text);
    if (version === file.indexed?.version) return text;
    const bytes = saved.bytes.length;
    const before = this.previous?.files.get(path)?.indexed;
    const isSame = before?.version === version && before.bytes === bytes;
    const indexed = isSame ? before : { version, bytes, terms: await this.counter.count(path, text, pace) };
    if (this.totals.bytes - (file.indexed?.bytes ?? 0) + bytes > maxTotalBytes) return skip(OVER_LIMIT);
    if (isKnown()) this.set(file, { indexed });
    return text;
  }

  private async hasChangedKind(uri: string): Promise<boolean> {
    const stat = await this.workspace.stat(uri).catch(() => undefined);
    return stat !== undefined && (stat.kind !== 'file' || stat.isLink);
  }

  private rootsWithin(uri: string): WorkspacePath[] {
    const folders = this.workspace.folders().filter((folder) => segmentsBelow(uri, folder.uri));
    return folders.map((folder) => pathIn(this.workspace, folder, []));
  }

  private spellingsOf(uri: string): WorkspacePath[] {
    return this.workspace.folders().flatMap((folder) => {
      const segments = segmentsBelow(folder.uri, uri);
      return segments ? pathIn(this.workspace, folder, segments) : [];
    });
  }

  /** The nearest known folder above a change, unless the change is ignored. */
  private folderToWalkFor(place: WorkspacePath): WorkspacePath | undefined {
    const { folder, segments } = place;
    const isRule = holdsRules(place);
    const root = prefixOf(pathIn(this.workspace, folder, []));
    let nearest = this.folders.get(root || '.');
    for (const [index, name] of segments.entries()) {
      const path = pathAfter(root, segments.slice(0, index + 1).join('/'));
      const isLast = index === segments.length - 1;
      if (name === '.git') return segments.slice(index).join('/') === '.git/info/exclude' ? nearest : undefined;
      if (this.ignored.has(path) && !(isLast && isRule)) return undefined;
      if (!isLast) nearest = this.folders.get(path) ?? nearest;
    }
    return nearest;
  }

  private async rediscover(start: WorkspacePath, signal: AbortSignal): Promise<KnownFile[]> {
    const real = await resolveLinks(this.workspace, start).catch(() => undefined);
    const isThere = real?.uri === start.uri && (await this.workspace.stat(start.uri))?.kind === 'folder';
    const prefix = prefixOf(start);
    for (const paths of [this.folders, this.ignored, this.unreadable]) {
      for (const path of paths.keys()) if (path.startsWith(prefix) || path === start.path) paths.delete(path);
    }
    const seen = new Set<string>();
    const added = isThere ? await this.discover([start], signal, seen) : [];
    for (const path of this.files.keys()) if (path.startsWith(prefix) && !seen.has(path)) this.forget(path);
    return added;
  }

  /** Returns the files that have yet to be read. */
  private async discover(starts: WorkspacePath[], signal: AbortSignal, seen?: Set<string>): Promise<KnownFile[]> {
    const added: KnownFile[] = [];
    const brokenRules: string[] = [];
    const onSkip = (path: string, reason: string) => {
      if (reason === 'ignored') this.ignored.add(path);
      else if (IGNORE_FILE.test(path)) brokenRules.push(path);
      else if (!path.endsWith('.git/info/exclude')) this.unreadable.add(path);
    };
    const roots = new Set(this.workspace.folders().flatMap(({ uri }) => this.spellingsOf(uri).map(({ path }) => path)));
    const isExcluded = excludesOf(this.host);
    const excludes: typeof isExcluded = (listing, entry) =>
      (entry.kind === 'folder' && roots.has(pathAfter(listing.prefix, entry.name))) || isExcluded(listing, entry);
    const options = { signal, onSkip, excludes, sliceMs: SLICE_MS };
    for await (const { place, prefix, entries } of walkFolders(this.workspace, starts, options)) {
      if (brokenRules.length > 0)
        throw new Error(`${brokenRules[0]} could not be read, so what it ignores is unknown.`);
      this.folders.set(place.path, place);
      for (const { name, kind, isLink } of entries) {
        if (kind !== 'file' || isLink) continue;
        const path = pathAfter(prefix, name);
        seen?.add(path);
        if (this.files.has(path)) continue;
        if (this.files.size >= this.limits.maxFiles) {
          this.hasTooManyFiles = true;
          if (seen) continue;
          return added;
        }
        const file = { folder: place, name };
        this.files.set(path, file);
        added.push(file);
      }
    }
    return added;
  }

  private async readAll(
    files: KnownFile[],
    signal: AbortSignal,
    onProgress?: (done: number, total: number) => void,
  ): Promise<void> {
    const pace = new Pace(signal, SLICE_MS);
    let [next, done] = [0, 0];
    const readOn = async () => {
      for (let file = files[next++]; file; file = files[next++]) {
        if (pace.isDue()) await pace.rest();
        await this.read(file, pace);
        onProgress?.(++done, files.length);
      }
    };
    const endings = await Promise.allSettled(Array.from({ length: READERS }, readOn));
    for (const ending of endings) if (ending.status === 'rejected') throw ending.reason;
  }

  private forget(path: string): void {
    this.set(this.files.get(path)!, {});
    this.files.delete(path);
  }

  private set(file: KnownFile, { indexed, reason }: Pick<KnownFile, 'indexed' | 'reason'>): void {
    this.tally(file, -1);
    this.tally(Object.assign(file, { indexed, reason }), 1);
  }

  private tally({ indexed, reason }: KnownFile, sign: number): void {
    if (reason) this.skipped.set(reason, (this.skipped.get(reason) ?? 0) + sign);
    if (!indexed) return;
    this.totals.files += sign;
    this.totals.bytes += sign * indexed.bytes;
  }
}

function holdsRules({ path, segments }: WorkspacePath): boolean {
  return IGNORE_FILE.test(path) || segments.at(-1)?.toLowerCase() === HIDING_FILE;
}
