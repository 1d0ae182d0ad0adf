import { SetupError } from './errors.mjs';
import { findProgram, isExecutable, run, runNpm } from './programs.mjs';

const names = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/** @returns {Promise<string>} The path of Chromium, installed first if need be. */
export async function ensureChromium() {
  const found = findProgram(...names) ?? (await ensurePlaywrightChromium()) ?? installSystemChromium();
  if (found) return found;
  throw new SetupError(
    'Chromium is needed. Put "chromium" on PATH (on Debian: sudo apt-get install chromium), or run "npx playwright install chromium".',
  );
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
  const manager = findProgram('apt-get', 'dnf');
  if (!manager || !isRoot()) return undefined;

  console.log(`Installing the system package "chromium" with ${manager}`);
  if (manager.endsWith('apt-get')) run(manager, ['update']);
  run(manager, ['install', '-y', 'chromium'], { env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });
  return findProgram(...names);
}

function isRoot() {
  return process.getuid?.() === 0;
}
