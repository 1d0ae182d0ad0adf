import { readdirSync } from 'node:fs';
import { mkdir, readdir, rmdir } from 'node:fs/promises';
import { register } from 'node:module';
import { constants, tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { findSandbox, type Sandbox } from '../../extension/features/terminal/sandbox/index.node';
import { SetupError } from '../../scripts/lib/errors.mjs';
import { root } from '../../scripts/lib/paths.mjs';
import { messageOf } from '../../shared/errors';
import { KEY_VARIABLE, readOptions, USAGE, type Options } from './options';
import type { Surroundings } from './place';
import { checkedKey, findProfile, userSettingsFiles } from './profile';

const RESULTS = join(root, 'eval-results');

const interruption = new AbortController();

async function main(): Promise<number> {
  // npm runs scripts in the package's root, and names the folder that the user was in.
  const options = readOptions(process.argv.slice(2), process.env.INIT_CWD ?? '.');
  const givenKey = process.env[KEY_VARIABLE];
  clearEnvironment();
  if (options.action === 'help') {
    console.log(USAGE);
    return 0;
  }
  if (options.action === 'check') {
    const around = await surroundingsOf(options);
    return (await (await import('./check')).checkTasks(options.tasks, around)) ? 0 : 1;
  }

  const { settingsFile, tasks, out = join(RESULTS, new Date().toISOString().replaceAll(':', '-')) } = options;
  const found = findProfile(options.profile, settingsFile ? [settingsFile] : userSettingsFiles());
  const key = checkedKey(found.profile, givenKey);
  const around = await surroundingsOf(options, [out, ...(found.file ? [found.file] : [])]);
  const isNew = await makeEmptyFolder(out);
  const { measure } = await import('./measure');
  console.log(
    `Measuring ${found.profile.settings.model}, ${found.file ? `from ${found.file}` : 'a built-in profile'}.\n`,
  );
  try {
    await measure(tasks, { ...options, ...found, key }, around, out);
  } finally {
    // It goes only if nothing was measured.
    if (isNew) await rmdir(out).catch(() => {});
  }
  return 0;
}

/** Returns whether it is new. Earlier results, which may have cost money, are never overwritten. */
async function makeEmptyFolder(folder: string): Promise<boolean> {
  try {
    const created = await mkdir(folder, { recursive: true });
    if ((await readdir(folder)).length > 0) throw new Error('It is not empty.');
    return created !== undefined;
  } catch (error) {
    throw new SetupError(`The report cannot go into ${folder}. ${messageOf(error)}`);
  }
}

/** The model's commands get neither the key, nor what `npm run` adds for this repository. */
function clearEnvironment(): void {
  const { env } = process;
  for (const name of Object.keys(env)) {
    if (name === KEY_VARIABLE || /^(npm_|INIT_CWD$)/i.test(name)) delete env[name];
  }
  const folders = env.PATH?.split(delimiter) ?? [];
  env.PATH = folders.filter((folder) => !folder.endsWith(join('node_modules', '.bin'))).join(delimiter);
}

/** This repository is hidden, because it holds the tests and the solutions. */
async function surroundingsOf({ isSandboxed }: Options, privatePaths: string[] = []): Promise<Surroundings> {
  return {
    sandbox: isSandboxed ? await requireSandbox() : undefined,
    hiddenUris: [root, ...compiledCopies(), ...privatePaths].map((path) => pathToFileURL(path).href),
    signal: interruption.signal,
  };
}

/** tsx keeps the tasks, with their tests and solutions, in a temp folder. Only Linux's /tmp is hidden anyway. */
function compiledCopies(): string[] {
  return readdirSync(tmpdir()).flatMap((name) => (name.startsWith('tsx-') ? join(tmpdir(), name) : []));
}

async function requireSandbox(): Promise<Sandbox> {
  const found = await findSandbox();
  if (!('missing' in found)) return found;
  throw new SetupError(
    `The model's commands and code would run without a sandbox. ${found.missing}\nTo let them run with all your rights, add --no-sandbox.`,
  );
}

function exit(code: number): void {
  const { aborted, reason } = interruption.signal;
  // The product's timers would keep the process alive.
  process.stdout.write('', () => process.exit(aborted ? 128 + constants.signals[reason as NodeJS.Signals] : code));
}

register('./resolve-node-files.mjs', pathToFileURL(__filename));

// Under npm one Ctrl+C arrives twice, so a second one must not cut the cleaning short.
for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => interruption.abort(name));

main().then(exit, (error: unknown) => {
  if (!interruption.signal.aborted) console.error(error instanceof SetupError ? error.message : error);
  exit(1);
});
