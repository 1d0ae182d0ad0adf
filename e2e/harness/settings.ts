import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { parse } from 'jsonc-parser';

export type Settings = Record<string, unknown>;

export const baseSettings: Settings = {
  // No test may knock on a port that it does not own.
  'outrigger.localServers': [],
  'remote.autoForwardPorts': false,
  'chat.disableAIFeatures': true,
  'telemetry.telemetryLevel': 'off',
  'workbench.enableExperiments': false,
  'workbench.settings.enableNaturalLanguageSearch': false,
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.commandPalette.history': 0,
  'workbench.reduceMotion': 'on',
  'window.confirmBeforeClose': 'never',
  'extensions.autoCheckUpdates': false,
  'extensions.autoUpdate': false,
  'extensions.ignoreRecommendations': true,
  'security.workspace.trust.startupPrompt': 'never',
  'git.enabled': false,
  'json.schemaDownload.enable': false,
  'npm.fetchOnlinePackageInfo': false,
  'typescript.disableAutomaticTypeAcquisition': true,
  // In a browser VS Code saves by itself, which would hide what happens to unsaved buffers.
  'files.autoSave': 'off',
};

const settingsFile = (userDataDir: string): string => join(userDataDir, 'User', 'settings.json');

export async function readSettings(userDataDir: string): Promise<Settings> {
  return parse(await readFile(settingsFile(userDataDir), 'utf8'));
}

export async function writeSettings(userDataDir: string, settings: Settings): Promise<void> {
  const file = settingsFile(userDataDir);
  await mkdir(dirname(file), { recursive: true });
  // VS Code must never read half a file: it would fall back to the default settings.
  await writeFile(`${file}.new`, JSON.stringify(settings, null, 2));
  await rename(`${file}.new`, file);
}
