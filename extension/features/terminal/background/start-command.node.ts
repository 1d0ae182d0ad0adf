import type { CommandCardData } from '../../../../shared/commands';
import { oneLine } from '../../../core/text';
import type { ToolContext, ToolOutput } from '../../../core/tool';
import type { CommandUse, ReadyCommand } from '../prepare-command.node';
import type { BackgroundProcess } from './background-process.node';
import type { Processes } from './processes.node';
import { standingOf, takeNewOutput } from './report.node';

const CARD_CHARACTERS = 4000;
const SHOW_EVERY_MS = 250;
const DETAIL = 'Runs in the background until it is stopped. Files that it changes are not tracked.';
const EXITED = 'It did not stay running. A command that ends by itself belongs in terminal_run.';

interface Awaited {
  readyText?: string;
  waitSeconds: number;
}

/** Starts a command and leaves it running. Give this to `prepareCommand`. */
export function inBackground(processes: Processes, ready: ReadyCommand, awaited: Awaited): ReturnType<CommandUse> {
  return {
    title: `Start ${oneLine(ready.card.command, 120)}`,
    card: { kind: 'command', data: { ...ready.card, detail: DETAIL } },
    // The wait has its own bound, and the gate's would leave the process running untold.
    deadlineMs: Infinity,
    run: (context) => startCommand(processes, ready, awaited, context),
  };
}

async function startCommand(
  processes: Processes,
  ready: ReadyCommand,
  { readyText, waitSeconds }: Awaited,
  context: ToolContext,
): Promise<ToolOutput> {
  const started = await processes.start(ready, context, readyText);
  const { listed } = started;
  const startedAt = Date.now();
  let warning: string | undefined;
  const card = () => ({ kind: 'command', data: { ...cardOf(started), startedAt, warning } });
  const showing = setInterval(
    () => context.show({ card: card(), summary: 'Waiting for it to be ready' }),
    SHOW_EVERY_MS,
  );
  try {
    await started.waitUntilReady(waitSeconds * 1000, context.signal);
    await started.settle(context.signal);
    if (listed.signal.aborted) await started.ended;
    if (!listed.ending) await processes.remember(started);
  } catch (error) {
    // Nothing runs on that the model was not told of.
    listed.stop();
    await started.ended;
    if (!context.signal.aborted) throw error;
  } finally {
    clearInterval(showing);
    warning = await started.review();
  }

  const { sentence, summary } = standingOf(started);
  const content = `${sentence}\n${takeNewOutput(started)}${warning ? `\n[${warning}]` : ''}`;
  if (!listed.ending) return { content, summary, card: card() };
  if (listed.ending.endedBy === 'stop') {
    return {
      content: `The user stopped it while it was starting. ${content}`,
      summary,
      card: card(),
      outcome: 'cancelled',
    };
  }
  return {
    content: listed.ending.exitCode === 0 ? `${content}\n[${EXITED}]` : content,
    summary,
    card: card(),
    outcome: 'failed',
  };
}

function cardOf({ listed: { command, ending }, blocked }: BackgroundProcess): CommandCardData {
  const output = command.output.tail(CARD_CHARACTERS);
  return {
    ...command.card,
    rulePrefixes: undefined,
    output,
    exitCode: ending?.exitCode,
    endedBy: ending?.endedBy,
    blocked,
  };
}
