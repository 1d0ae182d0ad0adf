import { sameStamp, type FileNode, type FolderNode, type Snapshot, type TreeNode } from './snapshot';

export interface Place {
  root: Snapshot['roots'][number];
  segments: string[];
}

/** A file that may have changed. An absent side means that there is none. */
export interface Suspect extends Place {
  before?: FileNode;
  after?: FileNode;
}

export interface Differences {
  files: Suspect[];
  /** Parents come first. */
  folders: (Place & { isCreated: boolean })[];
  /** Folders that came, went or became unreadable, and whose contents are not known. */
  unknown: Place[];
  /** What was ignored, and is no longer there. */
  lostIgnored: Place[];
}

/** Goes by stamps alone. `after` is a scan that followed `before`. */
export function compare(before: Snapshot, after: Snapshot): Differences {
  const found: Differences = { files: [], folders: [], unknown: [], lostIgnored: [] };

  function compareNodes(place: Place, was?: TreeNode, is?: TreeNode): void {
    if (was?.kind === 'ignored' || is?.kind === 'ignored') {
      if (!is) found.lostIgnored.push(place);
      if (!was || was.kind === 'ignored') return;
    }
    const [fileWas, fileIs] = [was, is].map((node) => (node?.kind === 'file' ? node : undefined));
    if (fileWas || fileIs) found.files.push({ ...place, before: fileWas, after: fileIs });
    const [folderWas, folderIs] = [was, is].map((node) => (node?.kind === 'folder' ? node : undefined));
    if (folderWas || folderIs) compareFolders(place, folderWas, folderIs);
  }

  function compareFolders(place: Place, was?: FolderNode, is?: FolderNode): void {
    if (was && is && !was.entries) return;
    if ((was && !was.entries) || (is && !is.entries)) {
      return void found.unknown.push(place);
    }
    if (!was || !is) {
      const inside = [...((was ?? is)!.entries?.values() ?? [])];
      const holdsOnlyIgnored = inside.length > 0 && inside.every(({ kind }) => kind === 'ignored');
      if (!holdsOnlyIgnored) found.folders.push({ ...place, isCreated: !was });
    }
    const below = (name: string) => ({ root: place.root, segments: [...place.segments, name] });
    for (const [name, node] of was?.entries ?? []) {
      const now = is?.entries?.get(name);
      if (!isSurelySame(node, now)) compareNodes(below(name), node, now);
    }
    for (const [name, node] of is?.entries ?? [])
      if (!was?.entries?.has(name)) compareNodes(below(name), undefined, node);
  }

  for (const [position, root] of before.roots.entries())
    compareFolders({ root, segments: [] }, root.node, after.roots[position]?.node);
  return found;
}

function isSurelySame(was: TreeNode, is?: TreeNode): boolean {
  return was.kind === 'file' && is?.kind === 'file' && sameStamp(was, is) && !(was.isRecent && was.copy);
}
