import type { AgentCardData } from '../../../shared/agents';
import type { Card } from '../../../shared/cards';
import type { Chat } from '../../core/chat/chat';
import { describeFailure, Failure } from '../../core/failure';
import { sha256 } from '../../core/hash';
import { head, oneLine } from '../../core/text';
import { Throttle } from '../../core/throttle';
import type { PreparedCall, ToolContext, ToolOutput } from '../../core/tool';
import { markUntrusted } from '../../core/untrusted';
import type { AgentInput, Routed } from './agent-tool';
import type { AgentConfig } from './config';
import type { Directory } from './directory';
import { Exchange, type Request } from './exchange';
import { gatherFiles } from './outgoing-files';
import { reviewFiles } from './returned-files';
import { threadOf } from './threads';

const SHOWN_CHARACTERS = 2000;
const SHOW_MS = 100;

interface Call {
  directory: Directory;
  agent: AgentConfig;
  chat: Chat;
  request: Request;
  routed?: Routed;
  cardWith(more?: Partial<AgentCardData>): Card;
}

export async function prepareCall(
  directory: Directory,
  agent: AgentConfig,
  input: AgentInput,
  context: ToolContext,
  routed?: Routed,
): Promise<PreparedCall> {
  const { label, origin } = agent;
  const chat = await directory.host.chats.get(context.chatId);
  // A fork has this chat's thread, and other messages in the same rows.
  const key = routed ? `${chat.id} row ${routed.row}` : (await sha256(JSON.stringify(input))).slice(0, 16);
  const { sent } = threadOf(chat, agent);
  // A model may well say the same thing twice, but one message of the user's is never two.
  const resumes = sent?.key === key && (routed || !sent.isDone) ? sent : undefined;
  const { files, withheld } = resumes
    ? { files: [], withheld: [] }
    : await gatherFiles(directory.host.edits.workspace, context, input.files ?? [], routed?.attachments ?? []);
  if (files.length > 0) context.caution(`The listed files will leave this machine for ${origin}.`);
  if (sent && !sent.isDone && !resumes) context.caution(`${label} may still be working on an earlier message.`);

  const cut = input.message.length > SHOWN_CHARACTERS ? '… (the rest is under Details)' : '';
  const data: AgentCardData = {
    origin,
    message: routed ? undefined : head(input.message, SHOWN_CHARACTERS) + cut,
    files: files.map(({ name, bytes }) => ({ name, bytes: bytes.length })),
    withheld,
  };
  const cardWith: Call['cardWith'] = (more) => ({
    kind: routed ? 'routed-agent' : 'remote-agent',
    data: { ...data, ...more },
  });
  const request = { key, text: input.message, files, skillId: routed?.skillId, resumes };
  return {
    title: resumes ? `Check on ${label}` : `Send to ${label}`,
    card: cardWith(),
    onlyReads: resumes !== undefined,
    deadlineMs: Infinity,
    run: (running) => runCall({ directory, agent, chat, request, routed, cardWith }, running),
  };
}

async function runCall(call: Call, context: ToolContext): Promise<ToolOutput> {
  const { directory, agent, chat, request, routed, cardWith } = call;
  const { label } = agent;
  if (!directory.agents.some((now) => JSON.stringify(now) === JSON.stringify(agent))) {
    throw new Error(`The settings of ${label} changed meanwhile, so nothing was sent.`);
  }
  const gate = routed?.gate ?? context.turn;
  let [tail, summary] = ['', ''];
  const shown = new Throttle(() => context.show({ summary, card: cardWith({ answer: tail.toWellFormed() }) }));
  const exchange = new Exchange(directory, agent, chat, context, {
    show: (activity) => gate?.setActivity(activity),
    text(added) {
      if (routed) return routed.write(added);
      tail = (tail + added).slice(-SHOWN_CHARACTERS);
      shown.request(SHOW_MS);
    },
    progress(text) {
      summary = oneLine(text, 200);
      shown.request(SHOW_MS);
    },
  });
  const { answer } = exchange;
  let problem: unknown;
  await exchange.run(request).catch((error: unknown) => (problem = error));
  if (answer.ending === 'failed') problem = new Failure(`${label} could not do the task.`);
  if (answer.ending === 'cancelled') problem = new Failure(`The task was cancelled at ${label}.`);
  routed?.end(problem);
  gate?.setActivity({ kind: 'tools' });

  const files = answer.ending ? answer.files : [];
  const review = files.length > 0 ? await reviewFiles(directory.host.edits, label, files, context, gate) : undefined;
  await exchange.close();

  const isStopped = problem !== undefined && context.signal.aborted;
  const cause = problem === undefined || isStopped ? undefined : describeFailure(problem);
  const stopped = exchange.isOpen ? `Stopped here. ${label} may still be working` : 'Stopped';
  const effect =
    exchange.mayHaveSent || request.resumes
      ? 'It may have done some or all of the work: check before you repeat it.'
      : 'Nothing was sent.';
  const asks = answer.ending === 'asks';
  const said = [answer.text, review?.report, cause].filter(Boolean).join('\n\n') || '(no text)';
  const next = isStopped
    ? `\n${stopped}. ${effect}`
    : asks
      ? `\nIt waits for an answer, which the next message to it gives.`
      : '';
  return {
    content: markUntrusted(said, `the remote agent ${label}`) + next,
    // A routed turn shows the cause as a notice.
    summary: isStopped ? stopped : asks ? 'Asks a question' : routed ? undefined : cause && oneLine(cause, 300),
    outcome: isStopped ? 'cancelled' : cause ? 'failed' : undefined,
    card: cardWith({ returned: review?.returned }),
    changeId: review?.changeId,
  };
}
