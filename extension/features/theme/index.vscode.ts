import * as vscode from 'vscode';
import * as z from 'zod';
import type { Notify } from '../../../shared/contract';
import type { TokenRule } from '../../../shared/contract/theme';
import type { Feature } from '../../core/feature';

const manifest = z.object({
  contributes: z.object({
    themes: z.array(
      z.object({ id: z.string().optional(), label: z.string().optional(), uiTheme: z.string(), path: z.string() }),
    ),
  }),
});

/** By `ColorThemeKind`: how a manifest spells it, and the setting that applies when VS Code follows the system. */
const kinds = {
  1: { uiTheme: 'vs', preferred: 'preferredLightColorTheme' },
  2: { uiTheme: 'vs-dark', preferred: 'preferredDarkColorTheme' },
  3: { uiTheme: 'hc-black', preferred: 'preferredHighContrastColorTheme' },
  4: { uiTheme: 'hc-light', preferred: 'preferredHighContrastLightColorTheme' },
};

/** Gives the UI the active theme's syntax colours, which VS Code does not hand to webviews. */
export function themeFeature(notify: Notify): Feature {
  const announce = () => notify('theme/changed', {});
  return {
    handlers: { 'theme/tokens': readActiveTheme },
    disposables: [
      vscode.window.onDidChangeActiveColorTheme(announce),
      // A theme chosen in the picker is applied before the setting that names it is written.
      vscode.workspace.onDidChangeConfiguration(
        (change) => change.affectsConfiguration('workbench.colorTheme') && announce(),
      ),
    ],
  };
}

async function readActiveTheme(): Promise<TokenRule[] | undefined> {
  const theme = findActiveTheme();
  if (!theme) return undefined;
  const read = async (path: string) =>
    new TextDecoder().decode(await vscode.workspace.fs.readFile(vscode.Uri.joinPath(theme.folder, path)));
  const { readTokenRules } = await import('./theme-file');
  // The UI has colours to fall back on.
  return readTokenRules(theme.path, read).catch(() => undefined);
}

/** Undefined when the theme's extension lives in another extension host. */
function findActiveTheme(): { folder: vscode.Uri; path: string } | undefined {
  const { uiTheme, preferred } = kinds[vscode.window.activeColorTheme.kind];
  const followsSystem = vscode.workspace.getConfiguration('window').get('autoDetectColorScheme');
  const names = (followsSystem ? [preferred, 'colorTheme'] : ['colorTheme', preferred]).map((setting) =>
    vscode.workspace.getConfiguration('workbench').get<string>(setting),
  );
  const installed = vscode.extensions.all.flatMap(({ packageJSON, extensionUri }) =>
    (manifest.safeParse(packageJSON).data?.contributes.themes ?? []).map((theme) => ({
      ...theme,
      folder: extensionUri,
    })),
  );
  return names
    .map((name) => installed.find((theme) => theme.uiTheme === uiTheme && isNamed(theme.id ?? theme.label, name)))
    .find(Boolean);
}

/** VS Code dropped "Default " from its own themes' names, and still accepts the old ones in settings. */
function isNamed(id: string | undefined, name: string | undefined): boolean {
  return id === name || `Default ${id}` === name;
}
