import type { Attention } from '../../shared/chats';
import { announce } from '../components/live-region';
import { useChat } from './chat-store';

const HOW_TO_REACH = 'To reach it, press Shift+Tab in the message box.';

export async function announceAttention(attention: Attention): Promise<void> {
  const isOnScreen = attention.chatId === useChat.getState().chat?.id;
  announce(isOnScreen ? await describeHere(attention) : describeElsewhere(attention));
}

async function describeHere({ kind, text }: Attention): Promise<string> {
  switch (kind) {
    case 'reply':
      return describeReply(text);
    case 'approval':
      return `Approval needed: ${asSentence(text)} ${HOW_TO_REACH}`;
    case 'question':
      return `Question: ${asSentence(text)} ${HOW_TO_REACH}`;
    case 'pause':
      return `Paused: ${asSentence(text)} To continue, press Shift+Tab in the message box.`;
    case 'dialog':
      return asSentence(text);
    case 'stop':
      return 'Stopped.';
    case 'error':
      return `Error: ${text}`;
  }
}

function describeElsewhere({ kind, chatTitle, text }: Attention): string {
  const news = {
    reply: 'has a new reply.',
    approval: `needs approval: ${asSentence(text)}`,
    question: `has a question: ${asSentence(text)}`,
    pause: `has paused: ${asSentence(text)}`,
    dialog: `needs you: ${asSentence(text)}`,
    stop: 'has stopped.',
    error: `has an error: ${asSentence(text)}`,
  };
  return `The chat “${chatTitle}” ${news[kind]} Open it from Chat History.`;
}

async function describeReply(markdown: string): Promise<string> {
  // Without the parser the reader still learns that the reply is there.
  const words = await import('./plain-words').then(({ plainWords }) => plainWords(markdown)).catch(reportError);
  return words ? `Reply: ${words}` : 'The reply is complete.';
}

function asSentence(text: string): string {
  return /[.!?]$/.test(text) ? text : `${text}.`;
}
