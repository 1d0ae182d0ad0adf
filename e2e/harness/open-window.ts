import { mkdtemp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { addExtension, type ExtraExtension } from './extra-extensions';
import { type Files, writeFiles } from './files';
import type { Server } from './server';
import { baseSettings, type Settings, writeSettings } from './settings';
import { VsCode } from './vscode';

export interface LaunchOptions {
  /** Written into `vscode.folder`. */
  files?: Files;
  /** User settings, on top of the base settings. */
  settings?: Settings;
  /** Opens these subfolders of `vscode.folder` as a multi-root workspace. */
  folders?: string[];
  /** Opens this `vscode-vfs:` address as the only folder. Its files are kept in `vscode.folder`. */
  virtualFolder?: string;
  noFolder?: boolean;
  untrusted?: boolean;
  /** More extensions, run in the same host as Outrigger. */
  extensions?: ExtraExtension[];
}

export async function openWindow(server: Server, page: Page, options: LaunchOptions): Promise<VsCode> {
  const testDir = await mkdtemp(join(server.scratchDir, 'test-'));
  const folder = join(testDir, 'project');
  await writeFiles(folder, options.files ?? {});

  const ids = ['outrigger.outrigger'];
  const forVirtualFolder = options.virtualFolder ? [join(__dirname, 'github-extension')] : [];
  for (const source of [...forVirtualFolder, ...(options.extensions ?? [])]) {
    ids.push(await addExtension(server.userDataDir, join(testDir, `extension-${ids.length}`), source));
  }
  const kind = server.host === 'web' ? 'web' : 'workspace';
  await writeSettings(server.userDataDir, {
    ...baseSettings,
    'remote.extensionKind': Object.fromEntries(ids.map((id) => [id, [kind]])),
    'security.workspace.trust.enabled': Boolean(options.untrusted),
    ...(options.virtualFolder && { 'githubWorkspace.folder': folder }),
    ...options.settings,
  });

  const vscode = new VsCode(page, server.host, folder, server.userDataDir);
  const url = `${server.url}?${new URLSearchParams(await prepareWorkspace(folder, options))}`;
  for (let attempt = 1; attempt <= 3; attempt++) {
    await page.goto(url);
    await vscode.waitUntilReady();
    if (!options.folders || (await showsFolder(page, options.folders[0]!))) return vscode;
  }
  throw new Error('VS Code opened the workspace without its folders.');
}

/** VS Code in a browser reads a workspace file late, and now and then not at all. */
function showsFolder(page: Page, name: string): Promise<boolean> {
  const shown = page.getByRole('treeitem', { name, exact: true }).waitFor({ timeout: 15_000 });
  return shown.then(
    () => true,
    () => false,
  );
}

/** Returns the query that makes VS Code open the workspace. */
async function prepareWorkspace(folder: string, options: LaunchOptions): Promise<Record<string, string>> {
  if (options.noFolder) return { ew: 'true' };
  if (!options.folders) return { folder: options.virtualFolder ?? folder };

  const folders = options.folders.map((name) => ({ path: join(folder, name) }));
  for (const { path } of folders) await writeFiles(path, {});
  const workspace = `${folder}.code-workspace`;
  await writeFile(workspace, JSON.stringify({ folders }));
  return { workspace };
}
