import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { condaPrefix, ensureCondaPackage } from './conda.mjs';
import { SetupError } from './errors.mjs';
import { findProgram, run } from './programs.mjs';

const condaPackage = {
  name: 'code-server',
  version: '4.114.0',
  homepage: 'https://coder.com/docs/code-server/install',
};

// These would override the address or the password, or hand the call to the editor whose terminal this is.
// The last is this repository's .npmrc, which npm exports, and which is not meant for the opened folder.
const overridingVariables = /^(VSCODE_.*|CODE_SERVER_.*|PORT|PASSWORD|HASHED_PASSWORD|npm_config_ignore_scripts)$/;

// Standard input closes however this process ends. The server's own process group, with its extension hosts, ends then.
const endWithParent = 'exec 3<&0; (cat <&3; kill -9 0) >/dev/null 2>&1 & exec "$@" 3<&-';

/** @returns {string} The path of code-server, installed first if need be. */
export function ensureCodeServer() {
  const found = findProgram('code-server');
  if (found) return found;
  if (process.platform === 'win32') {
    throw new SetupError('code-server is needed, and does not run on Windows. Run this in WSL.');
  }
  return join(ensureCondaPackage(condaPackage), 'bin', 'code-server');
}

/** @returns {boolean} Whether code-server is there without an install. */
export function hasCodeServer() {
  return Boolean(findProgram('code-server')) || existsSync(join(condaPrefix(condaPackage), 'bin', 'code-server'));
}

/** @returns {string | undefined} What `vscode.env.appRoot` is there, for conda-forge's layout or the official one. */
export function codeServerAppRoot() {
  const home = join(realpathSync(ensureCodeServer()), '../..');
  const roots = ['share/code-server/lib/vscode', 'lib/vscode', '../lib/vscode'].map((path) => join(home, path));
  return roots.find((root) => existsSync(root));
}

/**
 * @param {string} userDataDir
 * @param {string} vsix
 */
export function installExtension(userDataDir, vsix) {
  const { program, args, env } = prepareCommand(userDataDir);
  run(program, [...args, '--install-extension', vsix, '--force'], { env, stdio: 'pipe' });
}

/**
 * Serves VS Code on loopback. Without a password, anyone on this machine can use it.
 * @param {{ userDataDir: string, port?: number, password?: string, args?: string[] }} options
 * @returns {Promise<{ url: string, pid: number, exited: Promise<unknown>, output: () => string, stop: () => Promise<void> }>}
 */
export async function startCodeServer({ userDataDir, port = 0, password, args = [] }) {
  const command = prepareCommand(userDataDir);
  const access = ['--bind-addr', `127.0.0.1:${port}`, '--auth', password ? 'password' : 'none'];
  const child = spawn('sh', ['-c', endWithParent, 'sh', command.program, ...command.args, ...access, ...args], {
    env: { ...command.env, PASSWORD: password },
    detached: true,
  });
  const exited = once(child, 'exit');

  let output = '';
  const listening = new Promise((resolve) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (chunk) => {
        output = (output + chunk).slice(-20_000);
        const match = /server listening on (http:\S+)\s/.exec(output);
        if (match) resolve(match[1]);
      });
    }
  });
  const url = await Promise.race([listening, once(child, 'close').then(() => undefined)]);
  if (!url) throw new SetupError(`code-server did not start:\n${output}`);

  const stop = async () => {
    child.stdin.destroy();
    await exited;
  };
  return { url, pid: child.pid, exited, output: () => output, stop };
}

/** @param {string} userDataDir */
function prepareCommand(userDataDir) {
  // A configuration file of its own keeps the user's code-server settings out.
  const config = join(userDataDir, 'config.yaml');
  mkdirSync(userDataDir, { recursive: true });
  writeFileSync(config, 'disable-telemetry: true\ndisable-update-check: true\ndisable-proxy: true\n');

  const args = ['--config', config, '--user-data-dir', userDataDir];
  args.push('--extensions-dir', join(userDataDir, 'extensions'));
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !overridingVariables.test(name)));
  env.EXTENSIONS_GALLERY = '{}';

  const program = realpathSync(ensureCodeServer());
  const bin = join(program, '..');
  const condaEntry = join(bin, '../share/code-server/out/node/entry.js');
  if (!existsSync(condaEntry)) return { program, args, env };
  // conda-forge's launcher splits arguments at spaces and takes any Node on PATH, so call its own Node directly.
  env.PATH = bin + delimiter + env.PATH;
  return { program: join(bin, 'node'), args: [condaEntry, ...args], env };
}
