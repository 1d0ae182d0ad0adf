import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, extname, isAbsolute, join, resolve } from 'node:path';

export interface Launch {
  file: string;
  args: string[];
  windowsVerbatimArguments?: boolean;
}

export interface Surroundings {
  env: Record<string, string>;
  cwd: string;
  isWindows: boolean;
}

/** How to start a command without a shell, or nothing if it is not there. On Windows, `env` has capital names. */
export function launchOf(command: string, args: string[], { env, cwd, isWindows }: Surroundings): Launch | undefined {
  // A bare name is never looked for in the working folder, where a repository could plant it.
  const places = /[\\/]/.test(command)
    ? [resolve(cwd, command)]
    : (env.PATH ?? '')
        .split(delimiter)
        .map((folder) => folder.replace(/^"(.*)"$/, '$1'))
        .filter((folder) => isAbsolute(folder))
        .map((folder) => join(folder, command));
  const known = (env.PATHEXT ?? '.COM;.EXE;.BAT;.CMD').toLowerCase().split(';').filter(Boolean);
  // Beside `npx.cmd` lies an `npx` for other systems, which Windows cannot run.
  const endings = isWindows && !known.includes(extname(command).toLowerCase()) ? known : [''];
  const file = places.flatMap((place) => endings.map((ending) => place + ending)).find(isProgram);
  if (!file) return undefined;
  if (!isWindows || !/\.(cmd|bat)$/i.test(file)) return { file, args };
  if (args.some((arg) => /[\r\n]/.test(arg)))
    throw new Error(`${command} is a batch file, whose arguments cannot hold a line break.`);
  // A shim hands its arguments on with %*, so cmd reads them twice.
  const line = [escaped(file), ...args.map((arg) => escaped(escaped(quoted(arg))))].join(' ');
  const shell = join(env.SYSTEMROOT ?? 'C:\\Windows', 'System32', 'cmd.exe');
  return { file: shell, args: ['/d', '/s', '/c', `"${line}"`], windowsVerbatimArguments: true };
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** As a Windows program splits its command line. */
function quoted(arg: string): string {
  return `"${arg.replace(/(\\*)"/g, '$1$1\\"').replace(/(\\+)$/, '$1$1')}"`;
}

function escaped(text: string): string {
  return text.replace(/[()[\]%!^"`<>&|;, *?]/g, '^$&');
}
