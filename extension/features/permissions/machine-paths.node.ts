import { realpath } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { ToolContext } from '../../core/tool';
import { HIDING_FILE, isHidden } from '../../core/workspace/hidden-files';
import { pathIn, segmentsBelow, type WorkspacePath } from '../../core/workspace/paths';
import { isLikelySecret } from '../../core/workspace/secrets';
import type { Workspace } from '../../core/workspace/workspace';

export interface MachinePath {
  named: string;
  /** After links. */
  real: string;
}

/** Makes the call ask. Until it is allowed the model learns nothing of the disk, so nothing there makes this throw. */
export async function askForPath(spelled: string, { caution }: ToolContext): Promise<MachinePath> {
  if (/[\p{Cc}\p{Cf}]/u.test(spelled)) throw new Error(`${JSON.stringify(spelled)} holds a control character.`);
  // Windows would contact the server, and sign in to it, just to resolve the name.
  if (/^[/\\]{2}|^[/\\]\?\?/.test(spelled)) throw new Error('Network and device paths cannot be read.');
  if (!isAbsolute(spelled)) throw new Error(`${spelled} is not an absolute path.`);
  const named = resolve(spelled);
  const real = await realPathOf(named);
  caution('Every read on this machine needs your approval, and the model’s server gets what it finds.');
  if ([named, real].some((path) => isLikelySecret(path, ''))) caution('This file may hold secrets.');
  if (real !== named) caution(`The model asked for ${named}, which leads here through a link.`);
  return { named, real };
}

/** After approval: the path must still lead where the card said, and to nothing that the user has hidden. */
export async function confirmMachinePath(workspace: Workspace, { named, real }: MachinePath): Promise<void> {
  if ((await realPathOf(named)) !== real) throw new Error(`${named} has come to lead elsewhere, so it was not read.`);
  for (const place of await placesOf(workspace, { named, real })) {
    if (await isHidden(workspace, place)) throw new Error(`The user has hidden ${named} from you, in ${HIDING_FILE}.`);
  }
}

/** Each place in the workspace that the path is, under the name of any folder on the way to it. */
export async function placesOf(workspace: Workspace, { named, real }: MachinePath): Promise<WorkspacePath[]> {
  const spellings = new Set([named, real]);
  for (let parent = dirname(named); parent !== dirname(parent); parent = dirname(parent)) {
    spellings.add(join(await realPathOf(parent), named.slice(parent.length)));
  }
  const places: WorkspacePath[] = [];
  for (const folder of workspace.folders()) {
    const realRoot = await workspace.realUri(folder.uri).catch(() => undefined);
    for (const root of new Set([folder.uri, realRoot ?? folder.uri])) {
      for (const spelling of spellings) {
        const segments = segmentsBelow(root, pathToFileURL(spelling).href);
        if (segments) places.push(pathIn(workspace, folder, segments));
      }
    }
  }
  return places;
}

/** Resolves as much of the path as exists. */
async function realPathOf(path: string): Promise<string> {
  const parent = dirname(path);
  return realpath(path).catch(async () => (parent === path ? path : join(await realPathOf(parent), basename(path))));
}
