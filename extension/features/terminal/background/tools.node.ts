import * as z from 'zod';
import { unlessAborted } from '../../../core/abort';
import type { Tool, ToolContext, ToolOutput } from '../../../core/tool';
import type { CommandHost } from '../command-host';
import { prepareCommand } from '../prepare-command.node';
import type { BackgroundProcess } from './background-process.node';
import type { Processes } from './processes.node';
import { standingOf, takeNewOutput } from './report.node';
import { inBackground } from './start-command.node';
import { endNote } from './wording';

const waitSeconds = z.number().min(0).max(100).optional();

const startSchema = z.object({
  command: z.string(),
  cwd: z.string().optional(),
  readyText: z.string().max(200).optional().describe('Output that means ready. Else its port is awaited'),
  waitSeconds: waitSeconds.describe('Default 10'),
  reason: z.string().optional(),
  network: z.boolean().optional(),
  outsideSandbox: z.boolean().optional(),
});
const statusSchema = z.object({ id: z.int().optional(), waitSeconds: waitSeconds.describe('For readiness') });
const stopSchema = z.object({ id: z.int() });

export function processTools(host: CommandHost, processes: Processes): Tool[] {
  const start: Tool<z.infer<typeof startSchema>> = {
    name: 'terminal/start',
    description: 'Like terminal_run, for a server or watcher: it keeps running, also after the turn. Use no "&".',
    schema: startSchema,
    effect: 'execute',
    async prepare({ readyText, waitSeconds = 10, ...request }, context) {
      processes.assertRoom(context.chatId);
      const awaited = { readyText: readyText?.trim(), waitSeconds };
      return prepareCommand(host, { ...request, isServer: true }, context, (ready) =>
        inBackground(processes, ready, awaited),
      );
    },
  };

  const status: Tool<z.infer<typeof statusSchema>> = {
    name: 'terminal/status',
    description: 'State and new output of a background process. Without id, lists them.',
    schema: statusSchema,
    effect: 'read',
    prepare: async ({ id, waitSeconds = 0 }) => ({
      title: id === undefined ? 'List background processes' : `Check background process ${id}`,
      run: (context) =>
        id === undefined
          ? listProcesses(context)
          : report(id, context, (found) => found.waitUntilReady(waitSeconds * 1000, context.signal)),
    }),
  };

  const stop: Tool<z.infer<typeof stopSchema>> = {
    name: 'terminal/stop',
    description: 'End a background process.',
    schema: stopSchema,
    effect: 'execute',
    prepare: async ({ id }) => ({
      title: `Stop background process ${id}`,
      // Whoever may start a process may end it.
      isAllowedByRule: true,
      run: (context) =>
        report(id, context, (found) => {
          found.listed.stop();
          return found.ended;
        }),
    }),
  };

  async function report(
    id: number,
    { chatId, row }: ToolContext,
    first: (found: BackgroundProcess) => Promise<void>,
  ): Promise<ToolOutput> {
    const found = processes.of(chatId).find((each) => each.id === id);
    if (!found) {
      const record = (await processes.records.read(chatId)).find((each) => each.id === id);
      if (record) return { content: endNote(record), summary: 'Had ended' };
      throw new Error(`This chat has no background process ${id}. terminal_status without an id lists them.`);
    }
    await first(found);
    const { sentence, summary } = standingOf(found);
    const content = `${sentence}\n${takeNewOutput(found)}`;
    // If this is lost, the model only hears of the end twice.
    if (found.listed.ending) await processes.remember(found, row).catch(() => {});
    return { content, summary };
  }

  async function listProcesses({ chatId, signal }: ToolContext): Promise<ToolOutput> {
    const all = processes.of(chatId);
    await unlessAborted(Promise.all(all.map((each) => each.look())), signal);
    const running = all.filter(({ listed }) => !listed.ending).length;
    return {
      content: all.map((each) => standingOf(each).sentence).join('\n\n') || 'This chat runs no background process.',
      summary: `${running} ${running === 1 ? 'was' : 'were'} running`,
    };
  }

  return [start, status, stop];
}
