import type { CommandCardData } from '../../../shared/commands';
import { oneLine } from '../../core/text';
import { Throttle } from '../../core/throttle';
import type { PreparedCall, ToolContext, ToolOutput } from '../../core/tool';
import { systemCodePage } from './code-page.node';
import type { CommandHost } from './command-host';
import { CommandOutput } from './command-output';
import { warningOf } from './confinement.node';
import { describeEnding } from './ending';
import type { Launch } from './launch';
import type { ReadyCommand } from './prepare-command.node';
import { supervise } from './supervise.node';
import { trackChanges } from './tracking/index.node';

export const DEFAULT_TIMEOUT_SECONDS: number = 120;
const MODEL_CHARACTERS = 24_000;
const CARD_CHARACTERS = 4000;
const SHOW_EVERY_MS = 150;

/** Runs a command to its end, as `terminal/run` does. Give this to `prepareCommand`. */
export function inForeground(
  host: CommandHost,
  ready: ReadyCommand,
  timeoutSeconds: number = DEFAULT_TIMEOUT_SECONDS,
): Pick<PreparedCall, 'title' | 'card' | 'deadlineMs' | 'run'> {
  const title = `Run ${oneLine(ready.card.command, 120)}`;
  const card = { ...ready.card, timeoutSeconds };
  return {
    title,
    card: { kind: 'command', data: card },
    // The gate's deadline would drop the output so far.
    deadlineMs: Infinity,
    async run(context) {
      const label = { chatId: context.chatId, row: context.row, title };
      const finish = card.onlyReads ? undefined : await trackChanges(host.edits, label, context.signal);
      const output = await runCommand(host, { ...ready, card }, context, timeoutSeconds).catch(
        async (error: unknown) => {
          await finish?.();
          throw error;
        },
      );
      const { changeId, note } = (await finish?.()) ?? {};
      return { ...output, changeId, content: note ? `${output.content}\n[${note}]` : output.content };
    },
  };
}

async function runCommand(
  host: CommandHost,
  ready: ReadyCommand,
  context: ToolContext,
  timeoutSeconds: number,
): Promise<ToolOutput> {
  const output = new CommandOutput(await systemCodePage());
  const started = await ready.start();
  const listing = await host.listCommand?.({
    chatId: context.chatId,
    card: ready.card,
    output,
    signal: context.signal,
  });
  try {
    context.signal.throwIfAborted();
    const running = { ...ready.card, rulePrefixes: undefined, startedAt: Date.now() };
    const cardNow = (): CommandCardData => ({ ...running, output: output.tail(CARD_CHARACTERS) });
    const showing = new Throttle(() => context.show({ card: { kind: 'command', data: cardNow() } }));
    showing.run();
    const { signal } = listing ?? context;
    const { signalName, ...ending } = await runToEnd(started.launch, signal, timeoutSeconds, (bytes) => {
      output.write(bytes);
      showing.request(SHOW_EVERY_MS);
    }).finally(() => showing.restart());
    listing?.end(ending);

    const text = output.text(MODEL_CHARACTERS);
    const blocked = ending.exitCode ? started.explain(text) : undefined;
    const warning = await warningOf(started);
    const card = { ...cardNow(), ...ending, blocked, warning };
    return {
      ...describeEnding(card, { text, signalName, isGarbled: output.isGarbled }),
      showsEnds: true,
      card: { kind: 'command', data: card },
    };
  } finally {
    listing?.end({});
    // A temp folder that stays behind must not cost the result.
    await started.dispose().catch(() => {});
  }
}

async function runToEnd(
  launch: Launch,
  signal: AbortSignal,
  timeoutSeconds: number,
  onOutput: (bytes: Uint8Array) => void,
): Promise<Pick<CommandCardData, 'exitCode' | 'endedBy'> & { signalName?: string }> {
  const child = await supervise(launch, onOutput);
  let endedBy: CommandCardData['endedBy'];
  const end = (cause: typeof endedBy) => {
    if (child.isRunning()) endedBy ??= cause;
    void child.stop();
  };
  const stop = () => end('stop');
  const timer = setTimeout(() => end('deadline'), timeoutSeconds * 1000);
  signal.addEventListener('abort', stop);
  if (signal.aborted) stop();
  const exit = await child.ended;
  clearTimeout(timer);
  signal.removeEventListener('abort', stop);
  if (endedBy) return { endedBy };
  return exit.code === undefined ? { endedBy: 'signal', signalName: exit.signal } : { exitCode: exit.code };
}
