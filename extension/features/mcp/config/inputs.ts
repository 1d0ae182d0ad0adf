import * as z from 'zod';
import { sha256 } from '../../../core/hash';
import { parseJson } from '../../../core/json';
import type { Input, McpHost } from '../host';
import type { Entry } from './entries';
import type { Recipe } from './recipe';
import { expand } from './variables';

export class NeedsInput extends Error {}

/** `endpoint` is a digest of where the value was meant to go. */
const record = z.object({ version: z.literal(1), endpoint: z.string(), value: z.string() });

const keyOf = ({ id }: Entry, input: Input) => `mcp-input:${JSON.stringify([id, input.id])}`;

/** A value that was given for another endpoint is asked for again. */
export async function valueOf(
  entry: Entry & { recipe: Recipe },
  input: Input,
  host: McpHost,
  isInteractive: boolean,
): Promise<string> {
  const label = input.description ?? input.id;
  const endpoint = await sha256(destinationOf(entry.recipe, host));
  const text = await host.secrets.get(keyOf(entry, input));
  if (text !== undefined) {
    const stored = record.safeParse(parseJson(text)).data;
    if (!stored)
      throw new Error(`The value for “${label}” is damaged, or from a newer Outrigger. Forget it to enter another.`);
    if (stored.endpoint === endpoint) return stored.value;
  }
  const value = isInteractive ? await host.askInput(entry.name, input) : undefined;
  if (value === undefined) throw new NeedsInput(`It needs a value for “${label}”.`);
  await host.secrets.store(keyOf(entry, input), JSON.stringify({ version: 1, endpoint, value }));
  return value;
}

/** A program counts as it is written, so that one with `${workspaceFolder}` keeps its values in every workspace. */
function destinationOf({ address, folder, inputs }: Recipe, { workspace, machine }: McpHost): string {
  if (address.transport === 'stdio') return JSON.stringify(address);
  return expand(address.url, { workspace, machine, folder }, new Map(inputs.map(({ id }) => [id, `{${id}}`])));
}

export async function hasInputs(entry: Entry, { secrets }: McpHost): Promise<boolean> {
  for (const input of entry.recipe?.inputs ?? [])
    if ((await secrets.get(keyOf(entry, input))) !== undefined) return true;
  return false;
}

export async function forgetInputs(entry: Entry, { secrets }: McpHost): Promise<void> {
  for (const input of entry.recipe?.inputs ?? []) await secrets.delete(keyOf(entry, input));
}
