import { randomBytes } from 'node:crypto';
import { existsSync, realpathSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { installExtension, startCodeServer } from './lib/code-server.mjs';
import { ensureDependencies } from './lib/dependencies.mjs';
import { SetupError } from './lib/errors.mjs';
import { dataDir, vsixPath } from './lib/paths.mjs';
import { findProgram, isExecutable, run, runNpm } from './lib/programs.mjs';

// The browser keeps API keys per address, so the port stays the same between starts.
const usualPort = 8417;
const macCode = '/Applications/Visual Studio Code.app/Contents/Resources/app/bin/code';
const firstStep = 'Run "Outrigger: Open Chat" from the Command Palette (F1).';

/** @param {string[]} args */
export async function main(args) {
  if (args.length > 1 || args[0]?.startsWith('-')) throw new SetupError('Usage: npm start [-- FOLDER]');
  const folders = args.map(resolveFolder);

  ensureDependencies();
  console.log('Building Outrigger');
  runNpm('run', '--silent', 'package');

  const code = findDesktopCode();
  if (code) openDesktop(code, folders);
  else await serve(folders);
}

/** @param {string} name */
function resolveFolder(name) {
  // npm runs scripts in the package's root, and names the folder that the user was in.
  const folder = resolve(process.env.INIT_CWD ?? '.', name);
  if (!existsSync(folder)) throw new SetupError(`The folder ${folder} does not exist.`);
  if (!statSync(folder).isDirectory()) throw new SetupError(`${folder} is not a folder.`);
  return folder;
}

function findDesktopCode() {
  const code = findProgram('code') ?? [macCode].find(isExecutable);
  // In a remote window's terminal, `code` only talks to that window.
  return code && !realpathSync(code).includes('remote-cli') ? code : undefined;
}

/**
 * @param {string} code
 * @param {string[]} folders
 */
function openDesktop(code, folders) {
  const userDataDir = join(dataDir, 'desktop');
  const profile = ['--user-data-dir', userDataDir, '--extensions-dir', join(userDataDir, 'extensions')];
  console.log(`Installing Outrigger into a VS Code profile of its own, in ${userDataDir}`);
  run(code, [...profile, '--install-extension', vsixPath, '--force']);
  run(code, [...profile, ...folders]);
  console.log(`\nVS Code is opening. ${firstStep}`);
}

/** @param {string[]} folders */
async function serve(folders) {
  const userDataDir = join(dataDir, 'code-server');
  console.log(`No desktop VS Code found, so using code-server, with its data in ${userDataDir}`);
  installExtension(userDataDir, vsixPath);

  const password = randomBytes(18).toString('base64url');
  const options = { userDataDir, password, args: folders.length > 0 ? ['--ignore-last-opened', ...folders] : [] };
  const server = await startCodeServer({ ...options, port: usualPort }).catch((error) => {
    if (!error.message.includes('EADDRINUSE')) throw error;
    console.log(`Port ${usualPort} is taken, so using another. Keys saved at the usual address do not follow.`);
    return startCodeServer(options);
  });
  console.log(`\n  Address:  ${server.url}\n  Password: ${password}\n\n${firstStep} Ctrl+C stops the server.`);

  await server.exited;
  throw new SetupError(`code-server stopped:\n${server.output()}`);
}
