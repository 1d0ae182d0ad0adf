import { spawn } from 'node:child_process';
import { homedir } from 'node:os';
import { delimiter } from 'node:path';

/** What a program needs to find its files and the network. The editor's other variables may hold keys. */
const INHERITED = [
  /^(HOME|LOGNAME|USER|SHELL|TERM|PATH|TMPDIR|XDG_\w+)$/i,
  /^(LANG|LC_\w+|TZ)$/i,
  /^(DISPLAY|WAYLAND_DISPLAY)$/i,
  /^(HTTP|HTTPS|ALL|NO)_PROXY$/i,
  /^(NODE_EXTRA_CA_CERTS|SSL_CERT_FILE|SSL_CERT_DIR)$/i,
  // Those of Windows.
  /^(USERNAME|USERPROFILE|HOMEDRIVE|HOMEPATH|APPDATA|LOCALAPPDATA|TEMP|TMP)$/i,
  /^(SYSTEMDRIVE|SYSTEMROOT|WINDIR|PROGRAMDATA|PROGRAMFILES.*)$/i,
  /^(COMSPEC|PATHEXT|PROCESSOR_ARCHITECTURE)$/i,
];

const LOGIN_MS = 5000;
const loginPaths = new Map<string, Promise<string>>();

export async function environmentFor(own: Record<string, string>, isWindows: boolean): Promise<Record<string, string>> {
  const env: Record<string, string> = {};
  // Windows knows `Path` and `PATH` as one variable.
  const set = (name: string, value = '') => (env[isWindows ? name.toUpperCase() : name] = value);
  for (const [name, value] of Object.entries(process.env)) {
    if (INHERITED.some((names) => names.test(name))) set(name, value);
  }
  if (!isWindows && env.SHELL && own.PATH === undefined) {
    const folders = [env.PATH ?? '', await loginPath(env.SHELL)].flatMap((path) => path.split(delimiter));
    env.PATH = [...new Set(folders)].filter(Boolean).join(delimiter);
  }
  for (const [name, value] of Object.entries(own)) set(name, value);
  return env;
}

/** After a program was not found, since the user may go and install it. */
export function forgetLoginPath(): void {
  loginPaths.clear();
}

function loginPath(shell: string): Promise<string> {
  const path = loginPaths.get(shell) ?? askShell(shell);
  loginPaths.set(shell, path);
  return path;
}

/** An editor started from the dock has not read the profile where nvm, Homebrew or uv add themselves. */
function askShell(shell: string): Promise<string> {
  return new Promise((resolve) => {
    // In a session of its own, an interactive shell cannot take over the editor's terminal.
    const child = spawn(shell, ['-i', '-l', '-c', 'echo OUTRIGGER_PATH; printenv PATH'], {
      cwd: homedir(),
      stdio: ['ignore', 'pipe', 'ignore'],
      detached: true,
    });
    let output = '';
    const timer = setTimeout(() => {
      child.kill('SIGKILL');
      finish('');
    }, LOGIN_MS);
    function finish(path: string): void {
      clearTimeout(timer);
      child.stdout.destroy();
      resolve(path);
    }
    child.stdout.setEncoding('utf8').on('data', (text: string) => {
      output = (output + text).slice(-100_000);
      const path = /OUTRIGGER_PATH\n(.*)\n/.exec(output)?.[1];
      if (path !== undefined) finish(path);
    });
    child.on('error', () => finish('')).on('close', () => finish(''));
  });
}
