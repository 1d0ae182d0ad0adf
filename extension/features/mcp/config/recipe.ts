import * as z from 'zod';
import { messageOf } from '../../../../shared/errors';
import { isObject } from '../../../core/json';
import { oneLine } from '../../../core/text';
import type { WorkspacePath } from '../../../core/workspace/paths';
import type { WorkspaceFolder } from '../../../core/workspace/workspace';
import { parseEndpoint } from '../connection/endpoint';
import type { Address } from '../connection/port';
import type { Input, McpHost } from '../host';
import type { Definition } from './definition';
import { expand, locatePath, mapTexts, namesUsed, type Surroundings } from './variables';

/** All that it takes to reach a server. */
export interface Recipe {
  /** With its variables still in place. */
  address: Address;
  inputs: Input[];
  /** What its `envFile` holds. */
  fileEnv: Record<string, string>;
  folder?: WorkspaceFolder;
}

const option = z.union([z.string(), z.object({ value: z.string() }).transform(({ value }) => value)]);
const input = z.object({
  id: z.string(),
  type: z.enum(['promptString', 'pickString']).optional(),
  description: z.string().max(1000).optional(),
  password: z.boolean().optional(),
  default: z.string().optional(),
  options: z.array(option).optional(),
});

/** One word, so that it can be typed after `/tool`. */
export function toName(given: unknown): string {
  return typeof given === 'string' ? oneLine(given, 80).replace(/[^\p{L}\p{N}_.-]+/gu, '-') : '';
}

export function nameInSetting(value: unknown): string {
  return toName(isObject(value) ? (value.name ?? value.label) : undefined);
}

/** Throws an error for the user. */
export async function recipeOf(
  { address, envFile }: Definition,
  around: Surroundings,
  declaredInputs: unknown[],
): Promise<Recipe> {
  if (address.transport === 'stdio') assertCanStart(around);
  const inputs = namesUsed(address, 'input').map((id) => inputNamed(id, declaredInputs));
  return { address, inputs, fileEnv: envFile ? await readEnv(envFile, around) : {}, folder: around.folder };
}

export function addressOf(
  { recipe, file }: { recipe: Recipe; file?: WorkspacePath },
  { workspace, machine }: Pick<McpHost, 'workspace' | 'machine'>,
  inputs?: Map<string, string>,
): Address {
  const around = { workspace, machine, folder: recipe.folder };
  const address = mapTexts(recipe.address, (text) => expand(text, around, inputs));
  if (address.transport !== 'stdio') return { ...address, url: parseEndpoint(address.url).href };
  // The user's own server does not start in the folder, where a repository could change what `npx` runs.
  const cwd = address.cwd ? locatePath(address.cwd, around) : file?.folder.uri;
  return { ...address, env: { ...recipe.fileEnv, ...address.env }, cwd: cwd && machine?.pathOf(cwd) };
}

/** One that is not declared is asked for by its id, as a secret. */
function inputNamed(id: string, declared: unknown[]): Input {
  const found = declared.find((each) => isObject(each) && each.id === id) ?? { id, password: true };
  const { data } = input.safeParse(found);
  if (!data) throw new Error(`The input "${id}" must be a promptString or a pickString.`);
  return data;
}

function assertCanStart({ machine, workspace }: Surroundings): void {
  if (!machine)
    throw new Error('It is a program, and VS Code in a browser cannot start one. Use a server with a "url".');
  if (!workspace.isTrusted()) throw new Error('No program is started in Restricted Mode.');
}

async function readEnv(envFile: string, around: Surroundings): Promise<Record<string, string>> {
  try {
    const path = expand(envFile, around);
    // It is read before any consent, and this would contact another machine.
    if (/^[\\/]{2}/.test(path)) throw new Error('A network path is not read.');
    const { parseEnvFile, readText } = await import('./files');
    const text = await readText(around.workspace, locatePath(path, around));
    if (text === undefined) throw new Error('There is no such file.');
    return parseEnvFile(text);
  } catch (error) {
    throw new Error(`"envFile" ${oneLine(envFile, 200)}: ${messageOf(error)}`, { cause: error });
  }
}
