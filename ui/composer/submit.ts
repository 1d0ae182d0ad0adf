import type { Draft } from '../../shared/attachments';
import { isRunning, sendsMessage } from '../../shared/chats';
import type { Params } from '../../shared/contract';
import { joinAttachments } from '../../shared/drafts';
import { announce } from '../components/live-region';
import { useChat, type ChatState } from '../shell/chat-store';
import { useDraft } from '../shell/draft-store';
import { dismissProblem, reportProblem } from '../shell/problems';
import { rpc } from '../shell/rpc';
import type { UiFeature } from '../shell/slots';
import { clearMessage, giveBack, readMessageText } from './message';

/** `steers` matters only during a run: the message joins it at its next step, rather than wait for its end. */
export type Submit = (options?: { steers: boolean }) => void;

export function isBusy({ chat, outgoing }: ChatState): boolean {
  return chat !== undefined && (isRunning(chat.activity) || outgoing?.chatId === chat.id);
}

/** The text of a message that is only images, which also gives its chat a title. Empty without any. */
export function imageNames({ attachments = [] }: Draft): string {
  return attachments.flatMap(({ kind, path }) => (kind === 'image' ? `@${path}` : [])).join(' ');
}

/** Sends or queues what is in the box, or runs it as a command. Text that the host does not take stays with the user. */
export function submitMessage(features: UiFeature[], steers = false): void {
  const state = useChat.getState();
  const text = readMessageText();
  const { arriving, draft } = useDraft.getState();
  if (!(text.trim() || imageNames(draft) || arriving) || state.chat?.activity.kind === 'read-only') return;
  if (!state.chat) return submitOnceConnected(text, features);
  const chatId = state.chat.id;
  if (arriving) {
    // The message waits for them, and stays in the box if one was refused.
    void arriving.then((haveArrived) => {
      const isUnchanged = useDraft.getState().chatId === chatId && readMessageText() === text;
      if (haveArrived && isUnchanged) submitMessage(features, steers);
    });
    return;
  }
  // Only a plain word is a command's name, so `/usr/bin/x` and `/main.ts` begin ordinary messages.
  const [typedCommand, name] = /^\/([\p{L}\p{N}_:-]+)(?:\s+|$)/u.exec(text) ?? [];
  const attachments = joinAttachments(...features.map((feature) => feature.attachments?.()), draft.attachments);
  const taken = { text, attachments: draft.attachments };

  if (!typedCommand) {
    const message = { chatId, text: text.trimEnd() || imageNames(draft), attachments };
    void handOver(chatId, taken, () => (isBusy(state) ? queueMessage({ ...message, steers }) : sendMessage(message)));
    return;
  }
  const command = state.environment.slashCommands.find((known) => known.name.toLowerCase() === name?.toLowerCase());
  if (!command) {
    reportProblem(`There is no /${name} command. Type / to see them, or put a space first to send this as a message.`);
    return;
  }
  const params = { chatId, name: command.name, text: text.slice(typedCommand.length).trimEnd() };
  const attached = attachments.length > 0 && { attachments };
  const isMessage = sendsMessage(command, params.text);
  const run = () => rpc.request('chat/command', { ...params, ...attached });
  // Any other command runs once it has left the box, so that one that leaves this chat does not stay as its draft.
  void (isMessage ? handOver(chatId, taken, run) : handOver(chatId, { text }, () => Promise.resolve().then(run)));
}

/** The box works before the host answers. The message goes then, unless typing or a restored draft has changed it. */
export function submitOnceConnected(text: string, features: UiFeature[], isMeant: () => boolean = () => true): void {
  const assumed = useChat.getState().environment;
  const stop = useChat.subscribe(({ chat, environment }) => {
    // The host may open a chat before it has told the commands and the send key.
    if (!chat || environment === assumed) return;
    stop();
    if (readMessageText() === text && isMeant()) submitMessage(features);
  });
}

export function stopTurn(): void {
  const { chat } = useChat.getState();
  if (chat) rpc.request('chat/stop', { chatId: chat.id }).catch(reportProblem);
}

async function handOver(chatId: string, message: Draft, deliver: () => Promise<void>): Promise<void> {
  dismissProblem();
  // First, so that the host knows to keep the message in the stored draft until it is stored itself.
  const delivered = deliver();
  clearMessage(message.attachments && { attachments: undefined });
  try {
    await delivered;
  } catch (error) {
    giveBack(chatId, message);
    reportProblem(error);
  }
}

async function queueMessage(message: Params<'chat/queue'>): Promise<void> {
  await rpc.request('chat/queue', message);
  // Nothing is queued if the run had just ended, or has taken the message already.
  if (useChat.getState().chat?.queue.length) announce(message.steers ? 'It steers at the next step.' : 'Queued.');
}

async function sendMessage(outgoing: Params<'chat/send'>): Promise<void> {
  useChat.setState({ outgoing });
  try {
    await rpc.request('chat/send', outgoing);
  } finally {
    if (useChat.getState().outgoing === outgoing) useChat.setState({ outgoing: undefined });
  }
}
