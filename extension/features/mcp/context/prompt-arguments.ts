import type { Prompt } from '@modelcontextprotocol/sdk/types.js';

const VALUE = /^(?:"([^"]*)"(?!\S)|(\S+))\s*/;

/** Values go in the prompt's order, or as `name=value`. Quotes hold spaces, and the last argument takes all the rest. */
export function parseArguments({ arguments: declared = [] }: Prompt, typed: string): Record<string, string> {
  const given = new Map<string, string>();
  const namedAt = (text: string) => declared.find(({ name }) => text.startsWith(`${name}=`))?.name;
  let rest = typed.trim();
  while (rest) {
    const named = namedAt(rest);
    const open = declared.filter(({ name }) => !given.has(name));
    const name = named ?? open[0]?.name;
    if (name === undefined)
      throw new Error(`The prompt has no argument for "${rest}". Put a value with spaces in quotes.`);
    rest = rest.slice(named ? named.length + 1 : 0);
    const [taken = '', quoted, word = ''] = VALUE.exec(rest) ?? [];
    const takesRest = quoted === undefined && open.length === 1 && open[0]!.name === name;
    given.set(name, takesRest ? rest : (quoted ?? word));
    rest = takesRest ? '' : rest.slice(taken.length).trimStart();
  }
  const missing = declared.filter(({ name, required }) => required && !given.has(name));
  const described = missing.map(({ name, description }) => (description ? `${name} (${description})` : name));
  if (missing.length > 0) throw new Error(`The prompt needs ${described.join(' and ')}.`);
  return Object.fromEntries(given);
}
