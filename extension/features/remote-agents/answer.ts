import { Part, TaskState, type Artifact, type StreamResponse, type Task, type TaskStatus } from '@a2a-js/sdk';
import type { Sent } from '../../../shared/agents';
import { sha256 } from '../../core/hash';
import { filesOf, Piece, textOf, type NamedBytes } from './piece';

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
const LAST_WORD = 'message';

type Clean = (text: string) => string;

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
  /** Digests of the artifacts of the task's earlier turns. */
  earlier?: string[];
  private readonly pieces = new Map<string, Piece>();
  private lastShown?: string;

  constructor(
    private readonly listener: AnswerListener,
    private readonly hideTokens: Clean,
  ) {}

  get text(): string {
    return [...this.pieces.values()].flatMap(({ text }) => text || []).join('\n\n');
  }

  get files(): NamedBytes[] {
    return filesOf([...this.pieces.values()]);
  }

  /** Makes this the answer to the next turn of a task that asks. */
  async continues({ id, status, artifacts }: Task): Promise<void> {
    this.taskId = id;
    this.answers = markOf(status);
    this.earlier = await Promise.all(artifacts.map(digestOf));
  }

  /** Makes this the answer to a message that was sent before. */
  resumes({ answers, earlier }: Sent): void {
    this.answers = answers;
    this.earlier = earlier;
  }

  async add({ payload }: StreamResponse): Promise<void> {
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

  async addTask({ id, contextId, artifacts, status }: Task): Promise<void> {
    this.taskId = id;
    this.contextId = contextId || this.contextId;
    for (const artifact of artifacts) {
      const isEarlier = this.earlier?.includes(await digestOf(artifact));
      if (!isEarlier) this.put(`artifact ${artifact.artifactId}`, artifact);
    }
    this.setStatus(status);
  }

  private setStatus(status: TaskStatus | undefined): void {
    const ending = status && ENDINGS[status.state];
    const parts = status?.message?.parts ?? [];
    if (ending === 'asks' && this.answers && markOf(status) === this.answers) return;
    const isAnswer = ending === 'completed' || status?.state === TaskState.TASK_STATE_INPUT_REQUIRED;
    if (ending) this.end(ending, parts, isAnswer ? undefined : this.hideTokens);
    else if (parts.length > 0) this.listener.progress(this.hideTokens(parts.map(textOf).join('')));
  }

  private end(ending: Ending, parts: Part[], clean?: Clean): void {
    this.ending = ending;
    // Some agents repeat their artifact as their last word.
    if (parts.map(textOf).join('') !== this.text || !this.text) this.put(LAST_WORD, { parts }, false, clean);
  }

  private put(id: string, { name, parts }: { name?: string; parts: Part[] }, appends = false, clean?: Clean): void {
    const before = this.pieces.get(id);
    const shown = before?.text ?? '';
    const piece = (appends && before) || new Piece(name);
    const taken = piece.take(parts, appends);
    const text = clean?.(taken) ?? taken;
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

async function digestOf({ artifactId, parts }: Artifact): Promise<string> {
  return (await sha256(JSON.stringify([artifactId, parts.map((part) => Part.toJSON(part))]))).slice(0, 16);
}
