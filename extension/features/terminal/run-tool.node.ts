import * as z from 'zod';
import type { Tool } from '../../core/tool';
import type { CommandHost } from './command-host';
import { prepareCommand } from './prepare-command.node';
import { DEFAULT_TIMEOUT_SECONDS, inForeground } from './run-command.node';

const schema = z.object({
  command: z.string(),
  cwd: z.string().optional().describe('Relative to the workspace'),
  timeoutSeconds: z.number().positive().max(3600).optional().describe(`Default ${DEFAULT_TIMEOUT_SECONDS}`),
  reason: z.string().optional().describe('One line for the user'),
  network: z.boolean().optional().describe('Ask for network access'),
  outsideSandbox: z.boolean().optional().describe('Ask for this only after the sandbox blocked it'),
});

export type RunInput = z.infer<typeof schema>;

export function runTool(host: CommandHost): Tool<RunInput> {
  return {
    name: 'terminal/run',
    description: 'Run a shell command to its end, with no stdin. Whatever it starts ends with it.',
    schema,
    effect: 'execute',
    prepare: ({ timeoutSeconds, ...request }, context) =>
      prepareCommand(host, request, context, (ready) => inForeground(host, ready, timeoutSeconds)),
  };
}
