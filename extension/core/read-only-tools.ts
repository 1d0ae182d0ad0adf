import type { Tool } from './tool';
import { switchedOffBy } from './tool-switches';

/** So that a tool which has not changed stays the same object. */
const readers = new WeakMap<Tool, Tool>();

/** These tools from outside, as reads where the user's setting `outrigger.readOnlyTools` names them. */
export function withReadOnly(tools: Tool[], entries: string[]): Tool[] {
  // Both settings name tools in the same way.
  return tools.map((tool) => (switchedOffBy(entries, tool.name) ? asRead(tool) : tool));
}

function asRead(tool: Tool): Tool {
  const reader: Tool = readers.get(tool) ?? {
    ...tool,
    effect: 'read',
    // Another program has the call, so only the tool can say how far it got.
    prepare: async (input, context) => ({ ...(await tool.prepare(input, context)), handlesStop: true }),
  };
  readers.set(tool, reader);
  return reader;
}
