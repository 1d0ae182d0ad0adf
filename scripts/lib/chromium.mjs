import { SetupError } from './errors.mjs';
import { findProgram, isExecutable, runNpm } from './programs.mjs';
import { installSystemPackage, isRoot, tryToInstallSystemPackage } from './system-packages.mjs';

const names = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/** @returns {Promise<string>} The path of Chromium, installed first if need be. */
export async function ensureChromium() {
  const found = findProgram(...names) ?? (await ensurePlaywrightChromium()) ?? installSystemChromium();
  if (found) return found;
  throw new SetupError(
    'Chromium is needed. Put "chromium" on PATH (on Debian: sudo apt-get install chromium), or run "npx playwright install chromium".',
  );
}

/** Chromium without its own user interface, which opens a page for far less processor time. */
export function findHeadlessShell() {
  return findProgram('chromium-headless-shell');
}

/** The tests are only slower without it, so failing to get it is no error. */
export function tryToInstallHeadlessShell() {
  if (!findHeadlessShell()) tryToInstallSystemPackage('chromium-headless-shell');
}

async function ensurePlaywrightChromium() {
  // Not at the top: the scripts load this file before the npm packages are installed.
  const { chromium } = await import('@playwright/test');
  const path = chromium.executablePath();
  if (isExecutable(path)) return path;

  console.log('Installing Chromium with Playwright');
  const systemLibraries = isRoot() ? ['--with-deps'] : [];
  try {
    runNpm('exec', '--', 'playwright', 'install', '--no-shell', ...systemLibraries, 'chromium');
    return path;
  } catch (error) {
    console.log(error.message);
    return undefined;
  }
}

function installSystemChromium() {
  installSystemPackage('chromium');
  return findProgram(...names);
}
