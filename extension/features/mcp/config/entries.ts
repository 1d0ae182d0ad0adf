import { messageOf } from '../../../../shared/errors';
import { sha256 } from '../../../core/hash';
import { pathIn, type WorkspacePath } from '../../../core/workspace/paths';
import type { McpHost } from '../host';
import { isSwitchedOff, parseDefinition } from './definition';
import { factsOf, type Facts } from './facts';
import { readText } from './files';
import { nameInSetting, recipeOf, toName, type Recipe } from './recipe';
import { parseServersFile } from './servers-file';
import type { Surroundings } from './variables';

type Sources = Pick<McpHost, 'workspace' | 'machine' | 'setting'>;

/** One server, as the settings or a file list it. */
export interface Entry {
  id: string;
  /** As it stands in the names of its tools. */
  name: string;
  /** Absent for the user's settings. */
  file?: WorkspacePath;
  isOff: boolean;
  facts: Facts;
  /** Absent when there is a `problem`, or it is off. */
  recipe?: Recipe;
  problem?: string;
  /** For a file's server: what consent is bound to. */
  digest?: string;
}

export interface Entries {
  entries: Entry[];
  problems: string[];
}

const FILES = [['.vscode', 'mcp.json'], ['.mcp.json']];

/** The user's own come first. Never rejects. */
export async function readEntries(sources: Sources): Promise<Entries> {
  const { workspace } = sources;
  const files = workspace.folders().flatMap((folder) => FILES.map((segments) => pathIn(workspace, folder, segments)));
  const found = await Promise.all([readSetting(sources), ...files.map((file) => readFile(sources, file))]);
  return { entries: found.flatMap(({ entries }) => entries), problems: found.flatMap(({ problems }) => problems) };
}

async function readSetting(sources: Sources): Promise<Entries> {
  const list = sources.setting() ?? [];
  if (!Array.isArray(list)) return { entries: [], problems: ['outrigger.mcpServers must be a list.'] };
  const names = list.map(nameInSetting);
  const entries = list.map(async (value: unknown, index) => {
    const name = names[index]!;
    // Not its position, which would restart every server below one that is removed.
    const id = name && names.indexOf(name) === index ? `settings:${name}` : `settings#${index}`;
    const entry = await toEntry({ id, name }, value, { ...sources, folder: sources.workspace.folders()[0] }, []);
    return { ...entry, name: name || `Entry ${index + 1}` };
  });
  return { entries: await Promise.all(entries), problems: [] };
}

async function readFile(sources: Sources, file: WorkspacePath): Promise<Entries> {
  const { workspace } = sources;
  try {
    if (!workspace.isTrusted() && (await workspace.stat(file.uri)))
      throw new Error('It is not read in Restricted Mode.');
    const { servers, inputs } = parseServersFile(
      (workspace.isTrusted() && (await readText(workspace, file.uri))) || '',
    );
    const entries = servers.map(([key, value]) =>
      toEntry(
        { id: `${file.uri}#${key}`, name: toName(key), file },
        value,
        { ...sources, folder: file.folder },
        inputs,
      ),
    );
    return { entries: await Promise.all(entries), problems: [] };
  } catch (error) {
    return { entries: [], problems: [`${file.path}: ${messageOf(error)}`] };
  }
}

async function toEntry(
  place: Pick<Entry, 'id' | 'name' | 'file'>,
  value: unknown,
  around: Surroundings,
  declaredInputs: unknown[],
): Promise<Entry> {
  const entry = { ...place, isOff: isSwitchedOff(value), facts: {} };
  if (entry.isOff) return entry;
  try {
    const definition = parseDefinition(value);
    if (!place.name) throw new Error('It needs a "name".');
    const recipe = await recipeOf(definition, around, declaredInputs);
    const { address, inputs } = recipe;
    const facts = factsOf(recipe, { envFile: definition.envFile, isWhole: place.file !== undefined });
    return { ...entry, recipe, facts, digest: place.file && (await sha256(JSON.stringify([facts, address, inputs]))) };
  } catch (error) {
    return { ...entry, name: place.name || 'Unnamed', problem: messageOf(error) };
  }
}
