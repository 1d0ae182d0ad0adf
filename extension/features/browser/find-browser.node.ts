import { access, constants, realpath, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { isAbsolute, posix, win32 } from 'node:path';
import { isInside } from '../../node/is-inside';

const SETTING = 'outrigger.browser.executablePath';
const UNIX_NAMES = ['google-chrome', 'google-chrome-stable', 'microsoft-edge', 'chromium', 'chromium-browser'];

/** Where Chrome, Edge and Chromium are usually installed, then PATH. */
export function usualPlaces(platform: NodeJS.Platform, env: NodeJS.ProcessEnv): string[] {
  const paths = platform === 'win32' ? win32 : posix;
  const under = (folders: (string | undefined)[], names: string[]) =>
    names.flatMap((name) =>
      folders.flatMap((folder) => (folder && paths.isAbsolute(folder) ? paths.join(folder, name) : [])),
    );
  const onPath = (names: string[]) => under(env.PATH?.split(paths.delimiter) ?? [], names);

  if (platform === 'win32') {
    const programs = [
      'Google/Chrome/Application/chrome.exe',
      'Microsoft/Edge/Application/msedge.exe',
      'Chromium/Application/chrome.exe',
    ];
    const folders = [env.LOCALAPPDATA, env.PROGRAMFILES, env['PROGRAMFILES(X86)']];
    return [...under(folders, programs), ...onPath(['chrome.exe', 'msedge.exe'])];
  }
  if (platform === 'darwin') {
    const programs = ['Google Chrome', 'Microsoft Edge', 'Chromium'].map((app) => `${app}.app/Contents/MacOS/${app}`);
    return [...under(['/Applications', posix.join(homedir(), 'Applications')], programs), ...onPath(UNIX_NAMES)];
  }
  const installed = ['/opt/google/chrome/chrome', '/opt/microsoft/msedge/msedge'];
  return [...installed, ...under(['/usr/bin', '/snap/bin'], UNIX_NAMES), ...onPath(UNIX_NAMES)];
}

/** The agent can write in `workspace`, and the browser runs outside the command sandbox, so it never comes from there. */
export async function findBrowser(
  configured: string,
  workspace: string[],
  places: string[] = usualPlaces(process.platform, process.env),
): Promise<string> {
  const folders = [...workspace, ...(await Promise.all(workspace.map(resolved)))];
  const isInWorkspace = async (path: string) =>
    [path, await resolved(path)].some((each) => folders.some((folder) => isInside(folder, each)));

  if (configured) {
    if (!isAbsolute(configured) || !(await isProgram(configured))) {
      throw new Error(`The setting ${SETTING} is "${configured}", which is not the absolute path of a program.`);
    }
    if (await isInWorkspace(configured)) throw new Error(`The setting ${SETTING} must lead outside the workspace.`);
    return configured;
  }
  for (const path of places) {
    if ((await isProgram(path)) && !(await isInWorkspace(path))) return path;
  }
  throw new Error(
    `No Chrome, Edge or Chromium was found, and Outrigger downloads none. The user can install one, or give its path in the setting ${SETTING}.`,
  );
}

function resolved(path: string): Promise<string> {
  return realpath(path).catch(() => path);
}

async function isProgram(path: string): Promise<boolean> {
  try {
    await access(path, constants.X_OK);
    return (await stat(path)).isFile();
  } catch {
    return false;
  }
}
