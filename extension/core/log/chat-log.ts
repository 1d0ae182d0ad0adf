import { messageOf } from '../../../shared/errors';
import type { ChatEvent, NewEvent } from '../../../shared/events';
import { Throttle } from '../throttle';
import type { Blobs } from '../tool';
import { blobsIn } from './blobs';
import { folderOf, headerOf, type ChatHeader } from './chat-header';
import { FORMAT_VERSION, type JsonFile } from './json-file';
import { withSize } from './ledger';
import { advance, EMPTY_STATE, rowOf, type LogState } from './log-state';
import { SegmentStore, type StoredLog } from './segment-store';
import { restoreLargeFields, type StoredEvent } from './segments';
import type { Storage } from './storage';

const STREAMING_WRITE_GAP_MS = 1000;
const WRITE_GAP_MS = 50;

/** One chat's events. An append counts at once, and reaches storage in the background. */
export class ChatLog {
  readonly blobs: Blobs;
  state: LogState = EMPTY_STATE;
  /** Written by a later release: it may be read, and must not be changed. */
  isNewerFormat = false;
  /** Why the last write failed. What it held is kept, and goes with the next one. */
  problem?: string;
  onProblemChanged?: () => void;

  private readonly store: SegmentStore;
  private readonly headerFile: JsonFile<ChatHeader>;
  private header?: ChatHeader;
  private stored: StoredLog = { segments: [], tail: { bytes: new Uint8Array(), events: [] }, state: EMPTY_STATE };
  private pending: ChatEvent[] = [];
  /** How many pending events a write has taken, and which therefore must not change. */
  private taken = 0;
  private writes: Promise<unknown> = Promise.resolve();
  private readonly backgroundWrites = new Throttle(() => void this.flush().catch(() => {}));
  private readonly awaitingRoom: (() => void)[] = [];

  private constructor(storage: Storage, chatId: string) {
    this.blobs = blobsIn(storage, folderOf(chatId));
    this.store = new SegmentStore(storage, folderOf(chatId), this.blobs);
    this.headerFile = headerOf(storage, chatId);
  }

  static async open(storage: Storage, chatId: string): Promise<ChatLog> {
    const log = new ChatLog(storage, chatId);
    await log.reload();
    return log;
  }

  get isSaved(): boolean {
    return this.pending.length === 0;
  }

  /** Picks up what another window wrote, and says whether there was any. Only for a log that is saved. */
  async reload(): Promise<boolean> {
    const [header, stored] = await Promise.all([this.headerFile.read(), this.store.load()]);
    const isNewerFormat = (header?.version ?? FORMAT_VERSION) > FORMAT_VERSION;
    const changed =
      isNewerFormat !== this.isNewerFormat ||
      stored.segments.length !== this.stored.segments.length ||
      stored.tail.bytes.length !== this.stored.tail.bytes.length;
    this.header = header;
    this.isNewerFormat = isNewerFormat;
    this.stored = stored;
    this.state = stored.state;
    return changed;
  }

  append(newEvent: NewEvent): ChatEvent {
    const event = withSize({ ...newEvent, at: Date.now() });
    this.state = advance(this.state, event);
    const joined = this.pending.length > this.taken ? joinText(this.pending.at(-1), event) : undefined;
    if (joined) this.pending[this.pending.length - 1] = joined;
    else this.pending.push(event);
    this.backgroundWrites.request(event.type === 'reply-text' ? STREAMING_WRITE_GAP_MS : WRITE_GAP_MS);
    return event;
  }

  /** Appends the events of another chat as they are. Their blobs must be here already. */
  adopt(events: StoredEvent[]): Promise<void> {
    this.state = events.reduce(advance, this.state);
    this.pending = [...this.pending, ...events];
    return this.flush();
  }

  /** Resolves once everything appended so far is stored. */
  flush(): Promise<void> {
    this.backgroundWrites.restart();
    const written = this.writes.then(() => this.writePending());
    this.writes = written.then(
      () => {
        this.setProblem(undefined);
        for (const resolve of this.awaitingRoom.splice(0)) resolve();
      },
      (error) => this.setProblem(messageOf(error)),
    );
    return written;
  }

  /** Waits for the writes that were asked for. After one has failed, that is until a later one succeeds. */
  async whenStored(): Promise<void> {
    await this.writes;
    if (this.problem !== undefined) await new Promise<void>((resolve) => this.awaitingRoom.push(resolve));
  }

  /** For a chat that is being deleted, whose failed writes must not be tried again. */
  discardUnsaved(): void {
    this.pending = [];
  }

  /** The events as they are at this call, from the start of the segment in which `row` begins. */
  readFrom(row: number): AsyncIterable<StoredEvent[]> {
    const { segments, tail } = this.stored;
    const first = segments.findLastIndex((segment) => segment.firstRow <= row);
    const sealed = segments.slice(Math.max(first, 0), -1);
    const latest = [...tail.events, ...this.pending];
    const { store } = this;
    return (async function* () {
      for (const segment of sealed) yield await store.readEvents(segment);
      yield latest;
    })();
  }

  /** The state just before `row` began. */
  async stateBefore(row: number): Promise<LogState> {
    const { segments } = this.stored;
    const reading = this.readFrom(row);
    const first = segments.findLastIndex((segment) => segment.firstRow <= row);
    let state = await this.store.stateAfter(segments.slice(0, Math.max(first, 0)));
    for await (const events of reading) {
      for (const event of events) {
        if ((rowOf(event) ?? -1) >= row) return state;
        state = advance(state, event);
      }
    }
    return state;
  }

  /** The event with all of its large fields. */
  async restore(event: StoredEvent): Promise<ChatEvent> {
    return event.blobs ? restoreLargeFields(event, this.blobs) : event;
  }

  private async writePending(): Promise<void> {
    this.taken = this.pending.length;
    if (this.taken === 0) return;
    // The header goes first, so that no segment ever exists without a version.
    await this.writeHeader();
    while (this.taken > 0) {
      const { log, count } = await this.store.store(this.stored, this.pending.slice(0, this.taken));
      this.stored = log;
      this.pending = this.pending.slice(count);
      this.taken -= count;
    }
  }

  private async writeHeader(): Promise<void> {
    const { title, updatedAt } = this.state;
    if (this.header?.title === title && this.header.updatedAt === updatedAt) return;
    await this.headerFile.write({ title, updatedAt });
    this.header = { title, updatedAt };
  }

  private setProblem(problem: string | undefined): void {
    if (problem === this.problem) return;
    this.problem = problem;
    this.onProblemChanged?.();
  }
}

function joinText(last: ChatEvent | undefined, next: ChatEvent): ChatEvent | undefined {
  if (last?.type !== 'reply-text' || next.type !== 'reply-text') return undefined;
  return last.row === next.row && last.channel === next.channel ? { ...last, text: last.text + next.text } : undefined;
}
