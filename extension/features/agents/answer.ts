import { TaskState, type Artifact, type Part, type StreamResponse, type Task, type TaskStatus } from '@a2a-js/sdk';
import { concatBytes } from '../../core/bytes';

export interface NamedBytes {
  name: string;
  bytes: Uint8Array;
}

export type Ending = 'completed' | 'asks' | 'failed' | 'cancelled';

export interface AnswerListener {
  /** More of the answer. */
  text(added: string): void;
  /** What the agent says of its work. */
  progress(text: string): void;
}

const ENDINGS: Partial<Record<TaskState, Ending>> = {
  [TaskState.TASK_STATE_COMPLETED]: 'completed',
  [TaskState.TASK_STATE_INPUT_REQUIRED]: 'asks',
  [TaskState.TASK_STATE_AUTH_REQUIRED]: 'asks',
  [TaskState.TASK_STATE_FAILED]: 'failed',
  [TaskState.TASK_STATE_REJECTED]: 'failed',
  [TaskState.TASK_STATE_CANCELED]: 'cancelled',
};
/** Coding agents often put a file's text in an artifact that is named after it. */
const FILE_NAME = /^\S+\.[a-z]\w{0,9}$/i;
const LAST_WORD = 'message';

type Content = Pick<Artifact, 'name' | 'parts'>;
/** The text and the files, by name and in pieces, of an artifact or a message. */
type Piece = { name: string; text: string; files: Map<string, Uint8Array[]> };

export function asks({ status }: Task): boolean {
  return status !== undefined && ENDINGS[status.state] === 'asks';
}

/** Tells one question of a task from its next. Empty where the agent gives nothing to go by. */
export function markOf(status: TaskStatus | undefined): string {
  return `${status?.message?.messageId ?? ''}${status?.timestamp ?? ''}`;
}

/** One answer, put together from a stream's events and from whole tasks, so that nothing shows twice. */
export class Answer {
  taskId?: string;
  contextId?: string;
  ending?: Ending;
  /** The mark of the question that is being answered. */
  answers?: string;
  private readonly pieces = new Map<string, Piece>();
  /** The artifacts of the task's earlier turns, as JSON by id. */
  private readonly earlier = new Map<string, string>();
  private lastShown?: string;

  constructor(private readonly listener: AnswerListener) {}

  get text(): string {
    return [...this.pieces.values()].flatMap(({ text }) => text || []).join('\n\n');
  }

  /** Of two with one name, the later. */
  get files(): NamedBytes[] {
    const named = new Map([...this.pieces.values()].flatMap(({ files }) => [...files]));
    return [...named].map(([name, chunks]) => ({ name, bytes: concatBytes(chunks) }));
  }

  /** Makes this the answer to the next turn of a task that asks. */
  continues({ id, status, artifacts }: Task): void {
    this.taskId = id;
    this.answers = markOf(status);
    for (const { artifactId, parts } of artifacts) this.earlier.set(artifactId, JSON.stringify(parts));
  }

  add({ payload }: StreamResponse): void {
    if (!payload) return;
    if (payload.$case === 'task') return this.addTask(payload.value);
    this.taskId ??= payload.value.taskId || undefined;
    this.contextId = payload.value.contextId || this.contextId;
    if (payload.$case === 'statusUpdate') this.setStatus(payload.value.status);
    else if (payload.$case === 'message') this.end('completed', payload.value.parts);
    else if (payload.value.artifact) {
      this.put(`artifact ${payload.value.artifact.artifactId}`, payload.value.artifact, payload.value.append);
    }
  }

  addTask({ id, contextId, artifacts, status }: Task): void {
    this.taskId = id;
    this.contextId = contextId || this.contextId;
    for (const artifact of artifacts) {
      const before = this.earlier.get(artifact.artifactId);
      if (!before || before !== JSON.stringify(artifact.parts)) this.put(`artifact ${artifact.artifactId}`, artifact);
    }
    this.setStatus(status);
  }

  private setStatus(status: TaskStatus | undefined): void {
    const ending = status && ENDINGS[status.state];
    const parts = status?.message?.parts ?? [];
    if (ending === 'asks' && this.answers && markOf(status) === this.answers) return;
    if (ending) this.end(ending, parts);
    else if (parts.length > 0) this.listener.progress(parts.map(textOf).join(''));
  }

  private end(ending: Ending, parts: Part[]): void {
    this.ending = ending;
    // Some agents repeat their artifact as their last word.
    if (parts.map(textOf).join('') !== this.text || !this.text) this.put(LAST_WORD, { name: '', parts });
  }

  private put(id: string, content: Content, appends = false): void {
    const before = this.pieces.get(id);
    const shown = before?.text ?? '';
    const piece = (appends && before) || { name: content.name, text: '', files: new Map() };
    const text = content.parts.map((part) => (keepAsFile(piece, part) ? '' : textOf(part))).join('');
    piece.text += text;
    this.pieces.set(id, piece);
    const goesOn = appends || text.startsWith(shown);
    const added = goesOn && !appends ? text.slice(shown.length) : text;
    if (!added) return;
    const isNewParagraph = this.lastShown !== undefined && (this.lastShown !== id || !goesOn);
    this.lastShown = id;
    this.listener.text(isNewParagraph ? `\n\n${added}` : added);
  }
}

function keepAsFile({ name: artifactName, files }: Piece, { content, filename }: Part): boolean {
  const name = filename || (FILE_NAME.test(artifactName) ? artifactName : '');
  let bytes: Uint8Array;
  if (content?.$case === 'raw') bytes = content.value;
  else if (content?.$case === 'text' && name) bytes = new TextEncoder().encode(content.value);
  else return false;
  const key = name || artifactName || 'unnamed';
  if (!files.has(key)) files.set(key, []);
  files.get(key)!.push(bytes);
  return true;
}

/** A file that is given by its address is never fetched. */
function textOf({ content, filename }: Part): string {
  if (content?.$case === 'text') return content.value;
  if (content?.$case === 'url') return `\n\n${filename || 'File'}: ${content.value}\n\n`;
  return content?.$case === 'data' ? `\n\n\`\`\`json\n${JSON.stringify(content.value, null, 2)}\n\`\`\`\n\n` : '';
}
