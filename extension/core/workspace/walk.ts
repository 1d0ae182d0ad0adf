import { HIDING_FILE, hidingRulesAbove, readHidingRule, type HidingRule } from './hidden-files';
import { addRules, IGNORE_FILES, ignoredIn, isIgnored, rulesInside, type IgnoreRules } from './ignore-rules';
import { Pace } from './pace';
import { pathAfter, pathIn, type WorkspacePath } from './paths';
import { resolveLinks } from './resolve-path';
import { MAX_EDIT_BYTES, readSavedText } from './text-file';
import type { Entry, Workspace } from './workspace';

export interface WalkedEntry extends WorkspacePath, Entry {
  /** 1 for what lies directly in the folder where the walk began. */
  depth: number;
}

export type NamedEntry = Entry & { name: string };

/** Some of one folder's entries. A file at which the walk began comes as its folder's only one. */
export interface Listing {
  place: WorkspacePath;
  /** `pathAfter` makes an entry's `path` of this and its name. */
  prefix: string;
  depth: number;
  entries: NamedEntry[];
  /** The whole folder, with what is left out. */
  all: NamedEntry[];
}

export interface WalkOptions {
  signal: AbortSignal;
  maxDepth?: number;
  /** The longest that it works without letting other tasks run. */
  sliceMs?: number;
  /** Leaves out more, as if it were ignored. */
  excludes?(listing: Listing, entry: NamedEntry): boolean;
  onSkip?(path: string, reason: 'ignored' | 'unreadable'): void;
}

interface PendingFolder {
  place: WorkspacePath;
  rules: IgnoreRules;
  hiding: HidingRule[];
  depth: number;
  listed?: Promise<ListedFolder | undefined>;
}

interface ListedFolder {
  all: NamedEntry[];
  ignoreFiles: IgnoreFile[];
}

interface IgnoreFile {
  path: string;
  /** Undefined if it cannot be read, and empty if there is none. */
  text?: string;
}

/** Listings overlap because each may be a round trip to another machine. */
const LIST_AHEAD = 64;
const MAX_LISTING_ENTRIES = 500;

/**
 * Yields what is neither ignored nor hidden below resolved paths, level by level and in order of name. It never follows
 * a link, and never tells `onSkip` of what is hidden.
 */
export async function* walk(
  workspace: Workspace,
  starts: WorkspacePath[],
  options: WalkOptions,
): AsyncGenerator<WalkedEntry> {
  for await (const listing of walkFolders(workspace, starts, options)) {
    for (const entry of listing.entries) yield placeOf(workspace, listing, entry);
  }
}

export function placeOf(workspace: Workspace, { place, depth }: Listing, entry: NamedEntry): WalkedEntry {
  const { name, kind, isLink } = entry;
  return { ...pathIn(workspace, place.folder, [...place.segments, name]), kind, isLink, depth };
}

/** The same walk, several times quicker for a caller that needs the URIs of only a few entries. */
export async function* walkFolders(
  workspace: Workspace,
  starts: WorkspacePath[],
  options: WalkOptions,
): AsyncGenerator<Listing> {
  const { signal, maxDepth = Infinity, excludes, onSkip } = options;
  const pace = new Pace(signal, options.sliceMs);
  const pending: (PendingFolder | undefined)[] = [];
  for (const place of starts) {
    const stat = await workspace.stat(place.uri);
    if (!stat) throw new Error(`${place.path} does not exist. Leave out the path to cover the whole workspace.`);
    const rules = await rulesAbove(workspace, place, stat.kind === 'folder', options);
    if (stat.kind === 'folder') {
      pending.push({ place, rules, hiding: await hidingRulesAbove(workspace, place), depth: 1 });
    } else {
      const parent = pathIn(workspace, place.folder, place.segments.slice(0, -1));
      const entries = [{ name: place.segments.at(-1) ?? '', kind: stat.kind, isLink: false }];
      yield { place: parent, prefix: prefixOf(parent), depth: 1, entries, all: entries };
    }
  }
  for (let next = 0, asked = 0; next < pending.length; next++) {
    // In bursts, which the system answers with fewer switches between threads.
    if (asked - next < LIST_AHEAD / 2) {
      for (const ahead of pending.slice(asked, next + LIST_AHEAD)) {
        ahead!.listed = listFolder(workspace, ahead!.place);
        asked++;
      }
    }
    const { place, rules: inherited, hiding: hidingAbove, depth, listed } = pending[next]!;
    pending[next] = undefined;
    const { all, ignoreFiles = [] } = (await listed) ?? {};
    const hiding =
      all &&
      (await withOwnRule(workspace, place, all, hidingAbove).catch((error: unknown) => {
        if (depth === 1) throw error;
      }));
    if (!all || !hiding) {
      onSkip?.(place.path, 'unreadable');
      continue;
    }
    const rules = withRules(inherited, place, ignoreFiles, options);
    const isIgnoredHere = ignoredIn(rules, place.segments);
    let listing: Listing = { place, prefix: prefixOf(place), depth, entries: [], all };
    if (pace.isDue()) await pace.rest();
    for (const entry of all.toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
      const { name, kind, isLink } = entry;
      // Other rules are quick to match, and a look at the clock is not.
      if (hiding.length > 0 && pace.isDue()) await pace.rest();
      if (hiding.some((hides) => hides([...place.segments, name], kind === 'folder'))) continue;
      const isFolder = kind === 'folder' && !isLink;
      if (isIgnoredHere(name, isFolder) || excludes?.(listing, entry)) {
        if (name !== '.git') onSkip?.(pathAfter(listing.prefix, name), 'ignored');
        if (pace.isDue()) await pace.rest();
        continue;
      }
      if (isFolder && depth < maxDepth) {
        const child = pathIn(workspace, place.folder, [...place.segments, name]);
        pending.push({ place: child, rules: rulesInside(rules, child.segments), hiding, depth: depth + 1 });
      }
      if (listing.entries.push(entry) < MAX_LISTING_ENTRIES) continue;
      yield listing;
      listing = { ...listing, entries: [] };
      if (pace.isDue()) await pace.rest();
    }
    yield listing;
  }
}

/** What the paths in a folder start with. */
export function prefixOf({ path, segments }: WorkspacePath): string {
  return segments.length > 0 ? `${path}/` : path.replace(/^\.$/, '');
}

async function withOwnRule(
  workspace: Workspace,
  folder: WorkspacePath,
  entries: { name: string }[],
  above: HidingRule[],
): Promise<HidingRule[]> {
  const own =
    entries.some(({ name }) => name.toLowerCase() === HIDING_FILE) && (await readHidingRule(workspace, folder));
  return own ? [...above, own] : above;
}

async function rulesAbove(
  workspace: Workspace,
  { folder, segments, path }: WorkspacePath,
  isFolder: boolean,
  options: WalkOptions,
): Promise<IgnoreRules> {
  let rules: IgnoreRules = [];
  for (let depth = 0; depth < segments.length; depth++) {
    const parent = pathIn(workspace, folder, segments.slice(0, depth));
    const child = segments.slice(0, depth + 1);
    const ignoreFiles = await Promise.all(IGNORE_FILES.map((names) => readIgnoreFile(workspace, parent, names)));
    rules = withRules(rules, parent, ignoreFiles, options);
    if (isIgnored(rules, child, isFolder || child.length < segments.length)) {
      throw new Error(`${path} is ignored, so it is not listed or searched. Its files can still be read by name.`);
    }
    rules = rulesInside(rules, child);
  }
  return rules;
}

/** With its ignore files, so that the walk does not stand still for each. Undefined if it cannot be listed. */
async function listFolder(workspace: Workspace, folder: WorkspacePath): Promise<ListedFolder | undefined> {
  const all = await workspace.list(folder.uri).catch(() => undefined);
  if (!all) return undefined;
  const reads: Promise<IgnoreFile>[] = [];
  for (const names of IGNORE_FILES) {
    const entry = all.find(({ name }) => name === names[0]);
    if (entry) reads.push(readIgnoreFile(workspace, folder, names, entry.isLink || names.length > 1));
  }
  return { all, ignoreFiles: reads.length > 0 ? await Promise.all(reads) : [] };
}

async function readIgnoreFile(
  workspace: Workspace,
  { folder, segments }: WorkspacePath,
  names: string[],
  mayBeLink: boolean = true,
): Promise<IgnoreFile> {
  const file = pathIn(workspace, folder, [...segments, ...names]);
  try {
    const saved = await readSavedText(
      workspace,
      mayBeLink ? await resolveLinks(workspace, file) : file,
      MAX_EDIT_BYTES,
    );
    return { path: file.path, text: saved?.text ?? '' };
  } catch {
    return { path: file.path };
  }
}

function withRules(
  inherited: IgnoreRules,
  { segments }: WorkspacePath,
  ignoreFiles: IgnoreFile[],
  { onSkip }: WalkOptions,
): IgnoreRules {
  let rules = inherited;
  for (const { path, text } of ignoreFiles) {
    try {
      if (text === undefined) onSkip?.(path, 'unreadable');
      else if (text) rules = addRules(rules, segments.length, text);
    } catch {
      // A pattern that makes no regular expression.
      onSkip?.(path, 'unreadable');
    }
  }
  return rules;
}
