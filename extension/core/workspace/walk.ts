import { HIDING_FILE, hidingRulesAbove, readHidingRule, type HidingRule } from './hidden-files';
import { addRules, IGNORE_FILES, isIgnored, rulesInside, type IgnoreRules } from './ignore-rules';
import { Pace } from './pace';
import { pathIn, type WorkspacePath } from './paths';
import { resolveLinks } from './resolve-path';
import { MAX_EDIT_BYTES, readSavedText } from './text-file';
import type { Entry, Workspace } from './workspace';

export interface WalkedEntry extends WorkspacePath, Entry {
  /** 1 for what lies directly in the folder where the walk began. */
  depth: number;
}

export interface WalkOptions {
  signal: AbortSignal;
  maxDepth?: number;
  onSkip?(path: string, reason: 'ignored' | 'unreadable'): void;
}

interface PendingFolder {
  place: WorkspacePath;
  rules: IgnoreRules;
  hiding: HidingRule[];
  depth: number;
}

/**
 * Yields what is neither ignored nor hidden below resolved paths, level by level and in order of name. It never follows
 * a link, and never tells `onSkip` of what is hidden.
 */
export async function* walk(
  workspace: Workspace,
  starts: WorkspacePath[],
  options: WalkOptions,
): AsyncGenerator<WalkedEntry> {
  const { signal, maxDepth = Infinity, onSkip } = options;
  const pace = new Pace(signal);
  const pending: PendingFolder[] = [];
  for (const place of starts) {
    const stat = await workspace.stat(place.uri);
    if (!stat) throw new Error(`${place.path} does not exist. Leave out the path to cover the whole workspace.`);
    const rules = await rulesAbove(workspace, place, stat.kind === 'folder', options);
    if (stat.kind === 'folder')
      pending.push({ place, rules, hiding: await hidingRulesAbove(workspace, place), depth: 1 });
    else yield { ...place, kind: stat.kind, isLink: false, depth: 1 };
  }
  for (const { place, rules: inherited, hiding: hidingAbove, depth } of pending) {
    const entries = await workspace.list(place.uri).catch(() => onSkip?.(place.path, 'unreadable'));
    if (!entries) continue;
    const hiding = await withOwnRule(workspace, place, entries, hidingAbove).catch((error: unknown) => {
      if (depth === 1) throw error;
      onSkip?.(place.path, 'unreadable');
    });
    if (!hiding) continue;
    const ignoreFiles = IGNORE_FILES.filter(([first]) => entries.some(({ name }) => name === first));
    const rules = await readRules(workspace, place, inherited, ignoreFiles, options);
    for (const { name, kind, isLink } of entries.toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
      if (pace.isDue()) await pace.rest();
      const child = pathIn(workspace, place.folder, [...place.segments, name]);
      if (hiding.some((hides) => hides(child.segments, kind === 'folder'))) continue;
      const isFolder = kind === 'folder' && !isLink;
      if (isIgnored(rules, child.segments, isFolder)) {
        if (name !== '.git') onSkip?.(child.path, 'ignored');
        continue;
      }
      yield { ...child, kind, isLink, depth };
      if (isFolder && depth < maxDepth) {
        pending.push({ place: child, rules: rulesInside(rules, child.segments), hiding, depth: depth + 1 });
      }
    }
  }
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
    rules = await readRules(workspace, parent, rules, IGNORE_FILES, options);
    if (isIgnored(rules, child, isFolder || child.length < segments.length)) {
      throw new Error(`${path} is ignored, so it is not listed or searched. Its files can still be read by name.`);
    }
    rules = rulesInside(rules, child);
  }
  return rules;
}

async function readRules(
  workspace: Workspace,
  { folder, segments }: WorkspacePath,
  inherited: IgnoreRules,
  ignoreFiles: string[][],
  { onSkip }: WalkOptions,
): Promise<IgnoreRules> {
  let rules = inherited;
  for (const names of ignoreFiles) {
    const file = pathIn(workspace, folder, [...segments, ...names]);
    try {
      const saved = await readSavedText(workspace, await resolveLinks(workspace, file), MAX_EDIT_BYTES);
      if (saved) rules = addRules(rules, segments.length, saved.text);
    } catch {
      onSkip?.(file.path, 'unreadable');
    }
  }
  return rules;
}
