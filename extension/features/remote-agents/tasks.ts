import { CancelTaskRequest, ListTasksRequest, Role, type Task } from '@a2a-js/sdk';
import type { Client } from '@a2a-js/sdk/client';
import type { Sent } from '../../../shared/agents';
import { messageOf } from '../../../shared/errors';
import { Failure } from '../../core/failure';
import { oneLine } from '../../core/text';
import { HttpFailure, NoAnswer } from './agent-fetch';
import { asks, markOf } from './answer';

const REQUEST_MS = 60_000;
const HISTORY = 100;
const MOST_PAGES = 4;
const INTERNAL_ERROR = -32603;

/** The agent has answered with an error of the protocol. */
class Refusal extends Failure {
  constructor(
    label: string,
    readonly isAboutMissingTask: boolean,
    detail: string,
  ) {
    super(`${label} refused the request.`, { detail });
  }
}

/** What can be asked of an agent without starting anything. */
export class Tasks {
  constructor(
    readonly client: Client,
    readonly label: string,
    private readonly signal: AbortSignal,
    private readonly hideTokens: (text: string) => string,
  ) {}

  /** Undefined when the agent does not know it. */
  async get(id: string): Promise<Task | undefined> {
    try {
      return await this.client.getTask({ tenant: '', id, historyLength: HISTORY }, this.options);
    } catch (error) {
      const failure = this.explain(error);
      if (failure instanceof Refusal && failure.isAboutMissingTask) return undefined;
      if (failure instanceof HttpFailure && failure.status === 404) return undefined;
      throw failure;
    }
  }

  /** The task that a message has reached. It is `absent` only where the agent's own records show that. */
  async find({ messageId, taskId, answers }: Sent, contextId?: string): Promise<Task | 'absent' | 'unknown'> {
    const holdsIt = ({ history }: Task) => history.some((message) => message.messageId === messageId);
    const keepsHistory = ({ history }: Task) => history.some(({ role }) => role === Role.ROLE_USER);
    try {
      if (taskId) {
        const task = await this.get(taskId);
        if (!task) return 'unknown';
        if (holdsIt(task) || !asks(task) || markOf(task.status) !== answers) return task;
        return keepsHistory(task) ? 'absent' : 'unknown';
      }
      // Protocol 0.3 cannot list tasks, so there this throws.
      let isComplete = true;
      for (let page = 0, pageToken = ''; page < MOST_PAGES; page++) {
        const query = ListTasksRequest.fromJSON({ contextId, pageToken, pageSize: 50, historyLength: HISTORY });
        const { tasks, nextPageToken } = await this.client.listTasks(query, this.options);
        const found = tasks.find(holdsIt);
        if (found) return found;
        isComplete &&= tasks.every(keepsHistory);
        if (!nextPageToken) return isComplete ? 'absent' : 'unknown';
        pageToken = nextPageToken;
      }
    } catch {
      this.signal.throwIfAborted();
    }
    return 'unknown';
  }

  async cancel(id: string): Promise<Task> {
    return this.client.cancelTask(CancelTaskRequest.fromJSON({ id }), this.options);
  }

  /** Whatever is not the agent's own word counts as a broken connection, after which nothing is sent again. */
  explain(error: unknown): Failure {
    if (error instanceof Failure) return error;
    const reported = [error, error instanceof Error && error.cause].find(isProtocolError);
    const detail = oneLine(this.hideTokens(messageOf(reported ?? error)), 300);
    if (reported && 'envelopeCode' in reported && reported.envelopeCode === INTERNAL_ERROR) {
      // This is JSON-RPC's own 500, and says as little about what was done.
      return new HttpFailure(500, `${this.label} had an internal error.`, { detail });
    }
    if (reported) return new Refusal(this.label, reported.name.includes('TaskNotFound'), detail);
    return new NoAnswer(`The connection to ${this.label} broke.`, { detail, transient: true });
  }

  private get options(): { signal: AbortSignal } {
    return { signal: AbortSignal.any([this.signal, AbortSignal.timeout(REQUEST_MS)]) };
  }
}

/** Each entry point of the SDK has its own copy of the error classes, so `instanceof` cannot tell. */
function isProtocolError(error: unknown): error is Error {
  return error instanceof Error && 'transport' in error;
}
