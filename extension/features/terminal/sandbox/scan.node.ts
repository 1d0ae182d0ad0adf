import { readdirSync, type Dirent, type Stats } from 'node:fs';
import { HIDING_FILE, readHidingRule, type HidingRule } from '../../../core/workspace/hidden-files';
import { Pace } from '../../../core/workspace/pace';
import { pathIn } from '../../../core/workspace/paths';
import { isProtected } from '../../../core/workspace/protected-paths';
import { isLikelySecret } from '../../../core/workspace/secrets';
import type { Workspace, WorkspaceFolder } from '../../../core/workspace/workspace';
import { statOrNone } from './disk.node';

/** A `suspect` is a secret only if its text says so. */
export interface Finding {
  kind: 'protected' | 'hidden' | 'secret' | 'suspect';
  path: string;
}

interface Listing {
  stamp: string;
  hidingStamp: string;
  hasHidingFile: boolean;
  subfolders: string[];
  findings: Finding[];
}

/** Other people's code: large, and full of test keys and certificates that it needs. */
const NOT_SEARCHED = new Set(['node_modules', 'site-packages', '__pycache__', '.git']);
const SUSPECT_NAME = /^[^.]*(key|secret|credential|account|adminsdk)[^.]*(\.json|\.txt)?$/i;
/** Some file systems keep time coarsely, so a second change this soon may leave the same stamp. */
const SETTLING_MS = 2000;

const lastScans = new Map<string, Map<string, Listing>>();

/**
 * Finds what to protect and hide in a workspace folder whose real path is `root`, in Git-ignored folders too. It follows
 * no link, and lists again only the folders that have changed since the last time.
 */
export async function scanFolder(workspace: Workspace, folder: WorkspaceFolder, root: string): Promise<Finding[]> {
  const known = lastScans.get(root);
  const listings = new Map<string, Listing>();
  const findings: Finding[] = [];
  const pace = new Pace(new AbortController().signal);
  const pending = [{ path: root, hiding: [] as HidingRule[], hidingStamp: '' }];

  for (let { path, hiding, hidingStamp } of pending) {
    if (pace.isDue()) await pace.rest();
    const stat = statOrNone(path);
    const stamp = stampOf(stat);
    const segments = () => path.slice(root.length).split('/').filter(Boolean);
    let listing = stamp && known?.get(path)?.stamp === stamp ? known.get(path) : undefined;
    try {
      const entries = listing ? undefined : readdirSync(path, { withFileTypes: true });
      const hasHidingFile = listing?.hasHidingFile ?? entries?.some(({ name }) => name.toLowerCase() === HIDING_FILE);
      if (hasHidingFile) {
        hidingStamp += `/${stampOf(statOrNone(`${path}/${HIDING_FILE}`)) || crypto.randomUUID()}`;
        const own = await readHidingRule(workspace, pathIn(workspace, folder, segments()));
        if (own) hiding = [...hiding, own];
      }
      if (listing?.hidingStamp !== hidingStamp) {
        const judged = judge(path, segments(), entries ?? readdirSync(path, { withFileTypes: true }), hiding);
        listing = { stamp, hidingStamp, hasHidingFile: hasHidingFile === true, ...judged };
      }
    } catch (error) {
      if (path === root) throw error;
      // The command could make it readable again.
      findings.push({ kind: 'hidden', path });
      continue;
    }
    listings.set(path, listing);
    for (const finding of listing.findings) findings.push(finding);
    for (const name of listing.subfolders) pending.push({ path: `${path}/${name}`, hiding, hidingStamp });
  }
  lastScans.set(root, listings);
  return findings;
}

/** Empty while it cannot be trusted. No program can set a change time. */
function stampOf(stat: Stats | undefined): string {
  return stat && Date.now() - stat.ctimeMs > SETTLING_MS ? `${stat.ino}:${stat.ctimeMs}` : '';
}

function judge(folder: string, segments: string[], entries: Dirent[], hiding: HidingRule[]) {
  const subfolders: string[] = [];
  const findings: Finding[] = [];
  for (const entry of entries) {
    const { name } = entry;
    const add = (kind: Finding['kind']) => findings.push({ kind, path: `${folder}/${name}` });
    const isFolder = entry.isSymbolicLink() ? statOrNone(`${folder}/${name}`)?.isDirectory() : entry.isDirectory();
    if (isProtected(name)) add('protected');
    if (entry.isSocket() || hiding.some((hides) => hides([...segments, name], isFolder === true))) add('hidden');
    else if (isFolder) {
      if (entry.isDirectory() && !NOT_SEARCHED.has(name)) subfolders.push(name);
    } else if (isLikelySecret(name, '')) add('secret');
    else if (SUSPECT_NAME.test(name)) add('suspect');
  }
  return { subfolders, findings };
}
