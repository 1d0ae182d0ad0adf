import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { isObject } from '../../extension/core/json';
import { parseJsonc } from '../../extension/core/jsonc';
import { keyProblem } from '../../extension/features/models/keys';
import { readProfiles, type Profile } from '../../extension/features/models/profiles';
import { needsKey, serverName } from '../../extension/features/models/server';
import { SetupError } from '../../scripts/lib/errors.mjs';
import { dataDir } from '../../scripts/lib/paths.mjs';
import { messageOf } from '../../shared/errors';
import { hasServer } from '../../shared/models';
import { KEY_VARIABLE } from './options';

/** Those about the model. The rest keep their defaults, so that scores compare. */
const TAKEN_SETTINGS = ['profiles', 'ollama.temperature', 'ollama.contextWindow', 'agent.maxSpend'];

export interface FoundProfile {
  profile: Profile;
  /** Absent for a built-in profile. */
  file?: string;
  /** By their names below `outrigger`. */
  settings: Record<string, unknown>;
}

/** Where the editors that exist on this machine keep the user's settings, in the order in which they are searched. */
export function userSettingsFiles(platform = process.platform, env = process.env, home = homedir()): string[] {
  const applications =
    platform === 'win32'
      ? env.APPDATA || join(home, 'AppData', 'Roaming')
      : platform === 'darwin'
        ? join(home, 'Library', 'Application Support')
        : env.XDG_CONFIG_HOME || join(home, '.config');
  const folders = [
    ...['Code', 'Code - Insiders', 'Code - OSS', 'VSCodium'].map((name) => join(applications, name)),
    join(env.XDG_DATA_HOME || join(home, '.local', 'share'), 'code-server'),
    join(dataDir, 'desktop'),
    join(dataDir, 'code-server'),
  ];
  return folders.map((folder) => join(folder, 'User', 'settings.json')).filter((file) => existsSync(file));
}

/** From the first of the files that has it, or else a built-in one. */
export function findProfile(id: string, files: string[]): FoundProfile {
  const known = new Set<string>();
  const problems: string[] = [];
  for (const file of [...files, undefined]) {
    const settings = file === undefined ? {} : settingsIn(file);
    const read = readProfiles({
      profiles: settings.profiles,
      showDefaultProfiles: file === undefined,
      defaultProfile: id,
      localServers: [],
    });
    const profile = read.all.find((each) => each.id === id);
    if (profile && 'problem' in profile) {
      throw new SetupError(`The profile "${id}" in ${file} has a mistake.\n${profile.problem}`);
    }
    if (profile) return { profile: servedOverHttp(profile), file, settings };
    for (const each of read.usable) if (hasServer(each.server.provider)) known.add(each.id);
    problems.push(...read.problems.map((problem) => `${file}: ${problem}`));
  }
  const searched = files.length > 0 ? `Searched: ${files.join(', ')}` : 'No settings of VS Code were found.';
  const lines = [`There is no profile "${id}". These can be measured: ${[...known].join(', ')}`, searched, ...problems];
  throw new SetupError([...lines, 'Name another file with --settings FILE.'].join('\n'));
}

/** An empty key says that the server needs none. */
export function checkedKey({ server }: Profile, given: string | undefined): string {
  if (given === undefined && needsKey(server)) {
    throw new SetupError(
      `${serverName(server)} needs an API key, and those that VS Code keeps cannot be read from here. Put it in the variable ${KEY_VARIABLE}, or set that to nothing if the server needs none.`,
    );
  }
  const problem = keyProblem(given ?? '');
  if (problem) throw new SetupError(`${KEY_VARIABLE}: ${problem}`);
  return given?.trim() ?? '';
}

function servedOverHttp(profile: Profile): Profile {
  const { provider } = profile.server;
  if (hasServer(provider)) return profile;
  throw new SetupError(
    `The profile "${profile.id}" has the provider ${provider}, which runs only in VS Code. Choose one of openai-compatible, anthropic or ollama.`,
  );
}

function settingsIn(file: string): Record<string, unknown> {
  try {
    const written = parseJsonc(readFileSync(file, 'utf8').replace(/^\uFEFF/, '')) ?? {};
    if (!isObject(written)) throw new Error('It must hold one JSON object.');
    return Object.fromEntries(TAKEN_SETTINGS.map((name) => [name, valueAt(written, `outrigger.${name}`)]));
  } catch (error) {
    throw new SetupError(`${file} cannot be read. ${messageOf(error)}`);
  }
}

/** VS Code takes any of a name's dots as an object, too. */
function valueAt(written: Record<string, unknown>, name: string): unknown {
  if (name in written) return written[name];
  return Object.entries(written)
    .map(([key, value]) =>
      name.startsWith(`${key}.`) && isObject(value) ? valueAt(value, name.slice(key.length + 1)) : undefined,
    )
    .find((value) => value !== undefined);
}
