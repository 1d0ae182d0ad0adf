import { SendMessageRequest, type Message, type Task } from '@a2a-js/sdk';
import type { Sent } from '../../../shared/agents';
import { Failure } from '../../core/failure';
import { HttpFailure, NoAnswer } from './agent-fetch';
import type { Answer } from './answer';
import { ATTEMPTS, backOff, patiently, type Waiting } from './patience';
import type { Tasks } from './tasks';

const SEARCHES = 3;
const FIRST_POLL_MS = 500;
const LONGEST_POLL_MS = 5000;
/** A connection can die without a sign. Asking for the task is safe, so a stream this silent is given up. */
const SILENCE_MS = 120_000;
const NOT_FOUND = { absent: 'started no task', unknown: 'was not found, but may have arrived' };

/** Brings one message to an agent at most once, and follows its task until that ends or asks. */
export class Delivery {
  /** The agent has, or may have, a task for the message that has not been followed to its end. */
  isOpen = false;

  constructor(
    private readonly tasks: Tasks,
    private readonly answer: Answer,
    private readonly waiting: Waiting,
    private sent: Sent,
    private readonly contextId: string | undefined,
    /** Resolves once it would outlast a reload. */
    private readonly store: (sent: Sent) => Promise<void>,
  ) {}

  async send(message: Message): Promise<void> {
    await this.store(this.sent);
    for (let attempt = 1; ; attempt++) {
      this.waiting.signal.throwIfAborted();
      this.isOpen = true;
      const failure = await this.stream(message);
      if (failure === 'accepted') return this.follow();
      this.waiting.note(`Sending failed. ${failure.message}`);
      if (failure instanceof NoAnswer) return this.resume();
      if (!failure.options.transient) {
        const status = failure instanceof HttpFailure ? failure.status : undefined;
        const task = (status ?? 500) >= 500 ? await this.search() : 'absent';
        if (typeof task === 'object') return this.adopt(task);
        // A refusal is the agent's own word, while a server's error can come at any point of the work.
        this.isOpen = task === 'unknown' && status !== undefined;
        throw this.isOpen ? this.unknown(causeOf(failure)) : failure;
      }
      // An overloaded server is left alone until the wait is over, and then asked first whether the run began.
      for (; ; attempt++) {
        const isLast = attempt >= ATTEMPTS;
        this.isOpen = !isTurnedAway(failure);
        if (!isLast) await backOff(this.waiting, failure, attempt);
        const task = await this.search();
        if (typeof task === 'object') return this.adopt(task);
        if (task === 'absent') this.isOpen = false;
        if (isLast) throw this.isOpen ? this.unknown(causeOf(failure)) : failure;
        if (!this.isOpen) break;
      }
    }
  }

  /** Goes on after a broken connection or a reload, without sending. */
  async resume(): Promise<void> {
    this.isOpen = true;
    if (this.sent.taskId && this.sent.answers === undefined) return this.follow();
    this.waiting.show({ kind: 'loading', stage: `Asking ${this.tasks.label} whether the message arrived` });
    for (let search = 1; search <= SEARCHES; search++) {
      const task = await this.search();
      if (typeof task === 'object') return this.adopt(task);
      if (search < SEARCHES) await this.waiting.sleep(1000 * search);
    }
    throw this.unknown('The connection broke before it answered.');
  }

  /** After Stop, so with a `tasks` that Stop does not abort. */
  async cancel(tasks: Tasks): Promise<void> {
    const found = this.sent.taskId ? { id: this.sent.taskId } : await tasks.find(this.sent, this.contextId);
    if (typeof found !== 'object') return;
    await tasks.cancel(found.id);
    this.isOpen = false;
  }

  private async stream(message: Message): Promise<Failure | 'accepted'> {
    const { tasks, answer, waiting } = this;
    const done = new AbortController();
    const signal = AbortSignal.any([waiting.signal, done.signal]);
    let silence: ReturnType<typeof setTimeout> | undefined;
    const watchSilence = () => {
      clearTimeout(silence);
      silence = setTimeout(() => (waiting.isOnUser() ? watchSilence() : done.abort()), SILENCE_MS);
    };
    let isAccepted = false;
    waiting.show({ kind: 'loading', stage: `Waiting for ${tasks.label}` });
    try {
      const request = { ...SendMessageRequest.fromJSON({}), message };
      watchSilence();
      for await (const event of tasks.client.sendMessageStream(request, { signal })) {
        await answer.add(event);
        if (!isAccepted) await this.accept(answer.taskId);
        isAccepted = true;
        if (answer.ending) break;
        watchSilence();
      }
      return isAccepted ? 'accepted' : new NoAnswer(`${tasks.label} sent nothing.`);
    } catch (error) {
      waiting.signal.throwIfAborted();
      return isAccepted ? 'accepted' : tasks.explain(error);
    } finally {
      clearTimeout(silence);
      done.abort();
    }
  }

  private async follow(): Promise<void> {
    const { tasks, answer, waiting } = this;
    const polls = !answer.ending;
    if (polls) waiting.note(`Task ${this.sent.taskId} was not streamed to its end, so it is asked for until then.`);
    for (let pause = FIRST_POLL_MS; !answer.ending; pause = Math.min(pause * 1.5, LONGEST_POLL_MS)) {
      waiting.show({ kind: 'loading', stage: `Asking ${tasks.label} how its task stands` });
      const task = await patiently(waiting, () => tasks.get(this.sent.taskId ?? ''));
      if (!task) {
        this.isOpen = false;
        throw new Failure(`${tasks.label} no longer knows the task.`, { detail: 'It may have done part of the work.' });
      }
      await answer.addTask(task);
      if (!answer.ending) await waiting.sleep(pause);
    }
    if (polls) waiting.note(`Task ${this.sent.taskId} ended: ${answer.ending}.`);
    this.isOpen = false;
  }

  private async search(): ReturnType<Tasks['find']> {
    const task = await this.tasks.find(this.sent, this.contextId);
    const result = typeof task === 'object' ? `is in task ${task.id}` : NOT_FOUND[task];
    this.waiting.note(`Message ${this.sent.messageId} ${result}.`);
    return task;
  }

  private async adopt({ id }: Task): Promise<void> {
    this.isOpen = true;
    await this.accept(id);
    await this.follow();
  }

  private accept(taskId: string | undefined): Promise<void> {
    this.sent = { ...this.sent, taskId };
    return this.store(this.sent);
  }

  private unknown(cause: string): Failure {
    return new Failure(`It is not known whether ${this.tasks.label} started on the message.`, {
      detail: `${cause} It was not sent again, since that could do the work twice. Retry only asks again. To run it anyway, send a new message.`,
    });
  }
}

/** Any other overload may be a gateway's, which has passed the request on before it gave up. */
function isTurnedAway(failure: Failure): boolean {
  const status = failure instanceof HttpFailure && failure.status;
  return status === 429 || (status === 503 && failure.options.retryAfterMs !== undefined);
}

function causeOf({ message, options: { detail } }: Failure): string {
  return detail ? `${message} It said “${detail}”.` : message;
}
