import { isWithin } from '../../../../shared/rows';
import type { ContextItem, ContextQuery } from '../../../core/context-source';
import { oneLine } from '../../../core/text';
import type { ToolContext } from '../../../core/tool';
import { systemCodePage } from '../code-page.node';
import { CommandOutput } from '../command-output';
import type { ReadyCommand } from '../prepare-command.node';
import { BackgroundProcess } from './background-process.node';
import { CommandList } from './command-list';
import type { Dependencies } from './index.node';
import { hasSeenEnd, StartRecords, type StartRecord } from './start-records';
import { endNote, nameOf } from './wording';

export const MOST_FOR_A_CHAT: number = 5;
const MOST_FOR_THE_WINDOW: number = 12;

/** The background processes of this window. Each belongs to the chat that started it. */
export class Processes {
  readonly list: CommandList;
  readonly records: StartRecords;
  private all: BackgroundProcess[] = [];

  constructor(private readonly parts: Dependencies) {
    this.list = new CommandList((name, data) => parts.views.all().forEach((view) => view.notify(name, data)));
    this.records = new StartRecords(parts.host.storage);
    parts.chats.listen({ deleted: (chatId) => this.list.forget(chatId) });
  }

  /** Oldest first, with those that have lately ended. */
  of(chatId: string): BackgroundProcess[] {
    this.all = this.all.filter(({ listed }) => !listed.ending || this.list.has(listed));
    return this.all.filter(({ listed }) => listed.command.chatId === chatId);
  }

  assertRoom(chatId: string): void {
    const own = this.of(chatId).filter(({ listed }) => !listed.ending);
    if (own.length >= MOST_FOR_A_CHAT) {
      const ids = own.map(({ id }) => id).join(', ');
      throw new Error(`A chat may run ${MOST_FOR_A_CHAT} background processes. Stop one of these first: ${ids}.`);
    }
    if (this.all.filter(({ listed }) => !listed.ending).length >= MOST_FOR_THE_WINDOW) {
      throw new Error(
        `This window's chats run ${MOST_FOR_THE_WINDOW} background processes, which is the most. The user can stop one in a chat's Terminal drawer.`,
      );
    }
  }

  async start(
    ready: ReadyCommand,
    { chatId, row, signal }: ToolContext,
    readyText?: string,
  ): Promise<BackgroundProcess> {
    const output = new CommandOutput(await systemCodePage());
    signal.throwIfAborted();
    // Another chat may have taken the last place while this call waited for approval.
    this.assertRoom(chatId);
    const listed = this.list.add({ chatId, card: ready.card, output }, { isReady: false, addresses: [] });
    const started = new BackgroundProcess({ id: row, listed, readyText, portsChanged: () => this.publishPorts() });
    this.all = [...this.all.filter((each) => each.id !== row || each.listed.command.chatId !== chatId), started];
    try {
      await started.start(await ready.start());
    } catch (error) {
      listed.end({});
      throw error;
    }
    return started;
  }

  /** `endSeenIn` is the row of a result that says it has ended. */
  remember({ id, listed: { command } }: BackgroundProcess, endSeenIn?: number): Promise<void> {
    return this.records.write(command.chatId, { id, command: oneLine(command.card.command, 120), endSeenIn });
  }

  /** Corrects what the model believes: of processes that have ended, and of those whose start it has lost sight of. */
  async notes({ chatId, knownKeys }: ContextQuery): Promise<ContextItem[]> {
    const records = await this.records.read(chatId);
    if (records.length === 0) return [];
    const { status, log } = await this.parts.chats.get(chatId);
    const known = new Set(knownKeys);
    return records.flatMap((record: StartRecord) => {
      const found = this.of(chatId).find(({ id }) => id === record.id);
      const [runningKey, endedKey] = [`process-running:${record.id}`, `process-ended:${record.id}`];
      const isSetAside = isWithin(status.replaced, record.id);
      if (found && !found.listed.ending) {
        const isOutOfSight = isSetAside || record.id < log.state.contextFrom;
        return isOutOfSight ? { key: runningKey, text: `${nameOf(record)}, started earlier, is still running.` } : [];
      }
      const isBelievedRunning = (!isSetAside || known.has(runningKey)) && !hasSeenEnd(record, status.replaced);
      return isBelievedRunning && !known.has(endedKey) ? { key: endedKey, text: endNote(record, found?.listed) } : [];
    });
  }

  private publishPorts(): void {
    const { servedPorts } = this.parts;
    servedPorts.clear();
    for (const { addresses } of this.all) for (const port of addresses.keys()) servedPorts.add(port);
  }
}
