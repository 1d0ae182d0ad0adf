import { mkdirSync, mkdtempSync, realpathSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Launch } from '../launch';
import { cachePathFor } from '../../../node/cache-folder';
import { cacheVariables, clearUnusedCaches, downloadRules } from './caches.node';
import { credentialRules, hide } from './credentials.node';
import { orNone, realOrNone } from './disk.node';
import { confinedEnvironment } from './environment';
import { protectedIn, reviewCreated } from './review.node';
import { isInside, type Rule } from './rules';
import type { ConfineOptions } from './sandbox';
import { scanFolder } from './scan.node';
import { holdPlaceholders, scratchFolder } from './scratch.node';
import { workspaceRules } from './workspace-rules.node';

/** What one command may do, on any system. */
export interface Policy {
  /** The real paths of the workspace's folders. */
  roots: string[];
  home: string;
  rules: Rule[];
  env: Record<string, string>;
  /** Shared by the workspace's commands while the editor runs, so that one can read what another left. */
  tempFolder: string;
  /** For this command's files. It can write none of them. */
  controlFolder: string;
  placeholders: string[];
  review(): Promise<string | undefined>;
  dispose(): Promise<void>;
}

/** `reserved` names the folders that no command may create in a workspace folder. */
export async function makePolicy(
  program: string,
  { env }: Launch,
  { workspace, network }: ConfineOptions,
  reserved: string[],
): Promise<Policy> {
  const folders = workspace.folders().flatMap((folder) => {
    const root = folder.uri.startsWith('file:') && realOrNone(fileURLToPath(folder.uri));
    return root ? [{ folder, root }] : [];
  });
  const roots = folders.map(({ root }) => root);
  if (roots.some((root) => isInside(root, program))) {
    throw new Error(`The workspace holds the sandbox program ${program}, so a command could replace it.`);
  }
  const home = realOrNone(env['HOME'] || homedir()) ?? homedir();
  const cachePath = cachePathFor(roots, env);
  const id = basename(cachePath);
  const tempFolder = ensureFolder(join(scratchFolder(), id));
  const cacheFolder = orNone(() => ensureFolder(cachePath)) ?? ensureFolder(`${tempFolder}-cache`);
  void clearUnusedCaches(dirname(cachePath), id);
  const controlFolder = mkdtempSync(join(scratchFolder(), 'c'));
  const { held, release } = holdPlaceholders(roots.flatMap((root) => reserved.map((name) => join(root, name))));

  const scan = async () =>
    (await Promise.all(folders.map(({ folder, root }) => scanFolder(workspace, folder, root)))).flat();
  const spell = (path: string) => (roots.length === 1 ? path.replace(`${roots[0]}/`, '') : path);
  async function dispose() {
    release();
    await rm(controlFolder, { recursive: true, force: true });
  }
  try {
    const findings = await scan();
    const protectedBefore = protectedIn(findings);
    const rules: Rule[] = [
      ...workspaceRules(roots, findings, home),
      ...credentialRules(home, env),
      ...workspace.editorFolders.filter((uri) => uri.startsWith('file:')).flatMap((uri) => hide(fileURLToPath(uri))),
      ...hide(scratchFolder()),
      ...hide(dirname(cacheFolder)),
      { kind: 'write', path: cacheFolder },
      ...(network ? downloadRules(home, env) : []),
    ];
    return {
      roots,
      home,
      rules,
      env: { ...confinedEnvironment(env, network), ...cacheVariables(cacheFolder, home, env) },
      tempFolder,
      controlFolder,
      placeholders: held,
      review: async () => reviewCreated(protectedBefore, protectedIn(await scan()), spell),
      dispose,
    };
  } catch (error) {
    await dispose();
    throw error;
  }
}

function ensureFolder(path: string): string {
  mkdirSync(path, { recursive: true, mode: 0o700 });
  return realpathSync(path);
}
