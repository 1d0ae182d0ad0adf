import {
  McpError,
  PromptSchema,
  ResourceSchema,
  ToolSchema,
  type CallToolResult,
  type Tool,
} from '@modelcontextprotocol/sdk/types.js';
import { redact } from '../../../core/redact';
import { explain, isClosed } from './explain';
import { readList, type ListKind } from './lists';
import type { Connection, ConnectOptions } from './port';
import { openSession, type Line, type Session } from './session';
import { Sessions } from './sessions';
import { CUT } from './streamable-wire';
import { checkedResult } from './tool-results';

/** The longest that a timer can wait. A call's deadline is the gate's, which stands still while the user is asked. */
const NO_TIMEOUT = 2 ** 31 - 1;

const callableTool = ToolSchema.refine(
  (tool) => tool.execution?.taskSupport !== 'required',
  'It runs only as an MCP task, which Outrigger does not support.',
);

export async function openConnection(line: Line, options: ConnectOptions): Promise<Connection> {
  try {
    return connectionOver(await openSession(line, options), line, options);
  } catch (error) {
    options.signal.throwIfAborted();
    throw explain(isClosed(error) ? line.ending() : error, line.secrets);
  }
}

export function connectionOver(first: Session, line: Line, options: ConnectOptions): Connection {
  const sessions = new Sessions(first, line, options);
  const log = (text: string) => options.onLog(`${redact(text, [...line.secrets])}\n`);
  const list = <Entry>(kind: ListKind<Entry>, signal: AbortSignal) =>
    sessions.run(signal, ({ client }, own) => readList(client, kind, own, log), 'listing');
  const { name = '', version = '' } = first.client.getServerVersion() ?? {};
  let tools: Tool[] = [];

  return {
    server: { name, version, transport: line.transport },
    listTools: async (signal) =>
      (tools = await list({ name: 'tools', schema: callableTool, keyOf: (tool) => tool.name }, signal)),
    listResources: (signal) => list({ name: 'resources', schema: ResourceSchema, keyOf: ({ uri }) => uri }, signal),
    listPrompts: (signal) => list({ name: 'prompts', schema: PromptSchema, keyOf: (prompt) => prompt.name }, signal),
    async callTool(tool, given, { signal, onProgress, onElicit }) {
      // A copy, because its identity stands for this call.
      const input = { ...given };
      const result = await sessions.run(
        signal,
        ({ client, questions }, own) =>
          questions.during(input, onElicit, () =>
            client.callTool({ name: tool, arguments: input }, undefined, {
              signal: own,
              timeout: NO_TIMEOUT,
              onprogress: onProgress,
            }),
          ),
        'call',
      );
      const schema = tools.find((each) => each.name === tool)?.outputSchema;
      return checkedResult(result as CallToolResult, schema, [...line.secrets]);
    },
    readResource: (uri, signal) =>
      sessions.run(signal, ({ client }, own) => client.readResource({ uri }, { signal: own })),
    getPrompt: (prompt, input, signal) =>
      sessions.run(signal, ({ client }, own) => client.getPrompt({ name: prompt, arguments: input }, { signal: own })),
    ping: async (signal) => void (await sessions.run(signal, ping)),
    close: () => sessions.close(),
  };
}

async function ping({ client }: Session, signal: AbortSignal): Promise<void> {
  await client.ping({ signal }).catch((error: unknown) => {
    // A cancellation and a broken connection come in the same form as the server's own errors.
    if (!(error instanceof McpError) || signal.aborted || isClosed(error) || error.message.endsWith(CUT)) throw error;
  });
}
