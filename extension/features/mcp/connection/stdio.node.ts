import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import { redact } from '../../../core/redact';
import { oneLine } from '../../../core/text';
import type { OpenStdio } from './connector';
import { environmentFor, forgetLoginPath } from './environment.node';
import { likelySecrets } from './explain';
import { launchOf } from './launch.node';
import { ProcessWire } from './process-wire.node';

const SHOWN_LOG = 2000;

export const openStdio: OpenStdio = async (
  { command, args, env: own, cwd = homedir() },
  { onLog, secrets: known = [] },
) => {
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Error(`The server’s working folder does not exist: ${cwd}`);
  }
  const isWindows = process.platform === 'win32';
  const env = await environmentFor(own, isWindows);
  const flags = args.map((arg, index): [string, string] => [/^--?[\w-]+$/.exec(args[index - 1] ?? '')?.[0] ?? '', arg]);
  const secrets = new Set([...known, ...likelySecrets([...Object.entries(own), ...flags])]);
  const hide = (text: string) => redact(text, [...secrets]);
  const launch = launchOf(command, args, { env, cwd, isWindows });
  if (!launch) {
    forgetLoginPath();
    const hint = /\s/.test(command) ? 'Its arguments belong in “args”.' : 'Install it, or give its full path.';
    throw new Error(
      hide(`The program “${command}” was not found, or may not be run. ${hint}\nPATH: ${env.PATH ?? ''}`),
    );
  }

  let log = '';
  const wire = new ProcessWire(launch, { env, cwd }, (lines) => {
    const text = hide(lines);
    log = (log + text).slice(-SHOWN_LOG);
    onLog(text);
  });
  return {
    transport: 'stdio',
    open: () => wire,
    ending: () => `“${oneLine(hide([command, ...args].join(' ')), 300)}” ${wire.ending}.\n${log}`.trim(),
    secrets,
  };
};
