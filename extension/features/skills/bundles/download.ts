import type { BundleSource } from '../../../../shared/bundles';
import type { FindSignIn } from '../../../core/github';
import { decodeText } from '../../../core/log/storage';
import { GitHubCommit, type TreeEntry } from './github';
import { LARGEST_LICENSE, LICENSE_FILE } from './license';
import { quoted } from './paths';
import { checkSize, checkTree, followLink, isFile, isLink } from './tree-rules';

const AT_ONCE = 6;

/** By path, in the order of the paths. */
export type Files = Map<string, Uint8Array>;

export interface Download {
  /** A link has become a copy of its target. */
  files: Files;
  /** For a bundle without a licence file at its root: the nearest one above it, by its path in the repository. */
  outerLicense?: { path: string; bytes: Uint8Array };
}

export async function download(
  api: URL,
  source: BundleSource,
  signal: AbortSignal,
  findSignIn: FindSignIn,
): Promise<Download> {
  const ending = new AbortController();
  try {
    const commit = new GitHubCommit(api, source, AbortSignal.any([signal, ending.signal]), findSignIn);
    return await readFolder(commit, source.subpath);
  } finally {
    // One failure ends the other requests.
    ending.abort();
  }
}

async function readFolder(github: GitHubCommit, subpath: string): Promise<Download> {
  const { sha, folder, license } = await findFolder(github, subpath);
  const entries = await github.tree(sha, 'recursive');
  checkTree(entries);

  const byPath = new Map(entries.map((entry) => [entry.path, entry]));
  const links = entries.filter(isLink);
  const targets = await readBlobs(github, folder, links);
  const copies = links.map((link) => ({
    ...followLink(link, decodeText(targets.get(link.sha)), byPath),
    path: link.path,
  }));
  const regular = entries.filter(isFile);
  const all = [...regular, ...copies].sort((a, b) => (a.path < b.path ? -1 : 1));
  checkSize(all);

  const blobs = await readBlobs(github, folder, regular);
  const files = new Map(all.map((file) => [file.path, blobs.get(file.sha)!]));
  if (!license || all.some(({ path }) => LICENSE_FILE.test(path))) return { files };
  return { files, outerLicense: { path: license.path, bytes: await github.blob(license, '') } };
}

/** Goes down a level at a time, since the whole tree of a large repository would be truncated. */
async function findFolder(github: GitHubCommit, subpath: string) {
  let sha = await github.rootTree();
  let folder = '';
  let license: TreeEntry | undefined;
  for (const name of subpath === '.' ? [] : subpath.split('/')) {
    const entries = await github.tree(sha, 'shallow');
    const nearer = entries.find((each) => isFile(each) && LICENSE_FILE.test(each.path) && each.size <= LARGEST_LICENSE);
    if (nearer) license = { ...nearer, path: folder + nearer.path };
    const entry = entries.find(({ path }) => path === name);
    if (!entry) throw new Error(`This commit has no folder ${quoted(folder + name)}.`);
    if (entry.type !== 'tree') {
      const kind = entry.type === 'commit' ? 'a submodule' : isLink(entry) ? 'a link' : 'a file';
      throw new Error(`${quoted(folder + name)} is ${kind}, not a folder.`);
    }
    sha = entry.sha;
    folder += `${name}/`;
  }
  return { sha, folder, license };
}

/** By Git hash. Equal files are fetched once. */
async function readBlobs(github: GitHubCommit, folder: string, entries: TreeEntry[]): Promise<Map<string, Uint8Array>> {
  const blobs = new Map<string, Uint8Array>();
  const queue = new Map(entries.map((entry) => [entry.sha, entry])).values();
  const work = async () => {
    for (const entry of queue) blobs.set(entry.sha, await github.blob(entry, folder));
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  if (entries.some(({ sha, size }) => blobs.get(sha)!.length !== size)) {
    throw new Error('The sizes that the server listed are not those of the files.');
  }
  return blobs;
}
