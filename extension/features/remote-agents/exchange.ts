import { Message } from '@a2a-js/sdk';
import type { Sent } from '../../../shared/agents';
import { toBase64 } from '../../../shared/base64';
import type { Chat } from '../../core/chat/chat';
import { Failure } from '../../core/failure';
import { redact } from '../../core/redact';
import { oneLine } from '../../core/text';
import type { ToolContext } from '../../core/tool';
import { agentFetch, type Visit } from './agent-fetch';
import { Answer, asks, type AnswerListener } from './answer';
import { fetchCard, type Card } from './card';
import type { AgentConfig } from './config';
import { connect } from './connect';
import { Delivery } from './delivery';
import type { Directory } from './directory';
import type { OutgoingFile } from './outgoing-files';
import { patiently, type Waiting } from './patience';
import { Tasks } from './tasks';
import { changeThread, threadOf } from './threads';
import { askForToken, tokenOf } from './tokens';

const CARD_MS = 60_000;
const CANCEL_MS = 3000;

export interface Request {
  key: string;
  text: string;
  files: OutgoingFile[];
  skillId?: string;
  /** What was sent for this request before. Then nothing is sent. */
  resumes?: Sent;
}

/** One message of a chat to an agent, and its answer. */
export class Exchange {
  readonly answer: Answer;
  private delivery?: Delivery;
  private readonly waiting: Waiting;
  private readonly visit: Visit;
  private readonly hideTokens = (text: string): string => redact(text, [...this.visit.tokens]);

  constructor(
    private readonly directory: Directory,
    private readonly agent: AgentConfig,
    private readonly chat: Chat,
    private readonly context: ToolContext,
    listener: AnswerListener & Pick<Waiting, 'show'>,
  ) {
    const { signal } = context;
    this.visit = { signal, tokens: new Set(), isAskingUser: false };
    this.answer = new Answer(listener, this.hideTokens);
    this.waiting = {
      signal,
      show: listener.show,
      sleep: (time) => directory.host.sleep(time, signal),
      note: (step) => directory.host.log(`[recovery] ${agent.label}: ${oneLine(this.hideTokens(step), 500)}`),
      isOnUser: () => this.visit.isAskingUser,
    };
  }

  /** The agent may still be working on it. */
  get isOpen(): boolean {
    return this.delivery?.isOpen ?? false;
  }

  get mayHaveSent(): boolean {
    return this.delivery !== undefined;
  }

  async run(request: Request): Promise<void> {
    const { directory, agent, chat, answer, waiting } = this;
    const { signal } = waiting;
    const get = agentFetch(directory.host, agent, this.visit);
    const card = await this.readCard(get);
    await this.agreeOnOrigin(card);
    const tasks = new Tasks(await connect(card, get), agent.label, signal, this.hideTokens);
    const { contextId, askingTask } = threadOf(chat, agent);
    if (request.resumes) answer.resumes(request.resumes);
    else if (askingTask) {
      const task = await patiently(waiting, () => tasks.get(askingTask));
      if (task && asks(task)) await answer.continues(task);
    }
    const { taskId, answers, earlier } = answer;
    const sent = request.resumes ?? { key: request.key, messageId: crypto.randomUUID(), taskId, answers, earlier };
    const store = (now: Sent) => changeThread(chat, agent, { sent: now, contextId: answer.contextId ?? contextId });
    const delivery = (this.delivery = new Delivery(tasks, answer, waiting, sent, contextId, store));
    try {
      await (request.resumes ? delivery.resume() : delivery.send(messageFor(request, sent, contextId)));
    } catch (error) {
      if (signal.aborted && delivery.isOpen) {
        const client = await connect(card, agentFetch(directory.host, agent));
        const unstopped = new Tasks(client, agent.label, AbortSignal.timeout(CANCEL_MS), this.hideTokens);
        // If this fails, the delivery stays open, and the result says so.
        await delivery.cancel(unstopped).catch(() => {});
      }
      throw error;
    }
  }

  /** Once all of the answer has been dealt with. Until then, a reload comes back to the task. */
  async close(): Promise<void> {
    const { chat, agent, answer, delivery } = this;
    if (!delivery || delivery.isOpen) return;
    const { sent, contextId, askingTask } = threadOf(chat, agent);
    const { ending } = answer;
    await changeThread(chat, agent, {
      contextId: answer.contextId ?? contextId,
      askingTask: ending === undefined ? askingTask : ending === 'asks' ? answer.taskId : undefined,
      sent: sent && (ending === 'completed' || ending === 'asks') ? { ...sent, isDone: true } : undefined,
    });
  }

  /** Anew each time: it also shows that the agent can be reached, while nothing has been sent yet. */
  private async readCard(get: typeof fetch): Promise<Card> {
    const { directory, agent, waiting } = this;
    const { signal } = waiting;
    const lacksToken = agent.useSecretAuthToken && !(await tokenOf(directory.host, agent));
    if (lacksToken && !(await askForToken(directory.host, agent, { signal }))) {
      throw new Failure(`${agent.label} needs a token, so nothing was sent.`);
    }
    waiting.show({ kind: 'loading', stage: `Connecting to ${agent.label}` });
    const card = await patiently(waiting, () =>
      fetchCard(agent, get, AbortSignal.any([signal, AbortSignal.timeout(CARD_MS)])),
    );
    directory.remember(agent, { card });
    return card;
  }

  private async agreeOnOrigin({ endpoint }: Card): Promise<void> {
    const { agent, chat } = this;
    const { origin } = new URL(endpoint.url);
    if (origin === agent.origin || origin === threadOf(chat, agent).agreedOrigin) return;
    const { allowed } = await this.context.ask({
      title: `Reach ${agent.label} at ${origin}`,
      caution: `The card at ${agent.origin} names another server. This chat’s messages, files and the token would go to ${origin}.`,
    });
    if (!allowed) throw new Failure(`Nothing was sent to ${origin}.`);
    await changeThread(chat, agent, { agreedOrigin: origin });
  }
}

function messageFor({ text, files, skillId }: Request, { messageId, taskId }: Sent, contextId?: string): Message {
  const attached = files.map(({ name, mediaType, bytes }) => ({ filename: name, mediaType, raw: toBase64(bytes) }));
  const metadata = skillId && { metadata: { skillId } };
  return Message.fromJSON({
    messageId,
    taskId,
    contextId,
    role: 'ROLE_USER',
    parts: [{ text }, ...attached],
    ...metadata,
  });
}
