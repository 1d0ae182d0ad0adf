import type { ChatEvent } from '../../../shared/events';
import type { QuestionsCardData } from '../../../shared/questions';
import type { Words } from './checkpoint';
import { fitTexts } from './fit';

const PINNED = 8;

/** What the user said in these events, exactly. */
export function collectWords(events: ChatEvent[]): Words[] {
  const words: Words[] = [];
  const titles = new Map<number, string>();
  /** The messages that no reply has followed yet. */
  let unanswered: Words[] = [];
  for (const event of events) {
    if (event.type === 'user') {
      const message: Words = { row: event.row, kind: 'steering', text: event.text };
      words.push(message);
      unanswered.push(message);
    } else if (event.type === 'turn-started') {
      for (const message of unanswered) message.kind = 'request';
    } else if (event.type === 'reply-ended') {
      unanswered = [];
    } else if (event.type === 'call-prepared') {
      titles.set(event.row, event.title);
    } else if (event.type === 'call-decided' && event.reason) {
      const occasion = `${event.allowed ? 'Allowing' : 'Denying'} “${titles.get(event.row)}”`;
      words.push({ row: event.row, kind: 'reply', text: `${occasion}: ${event.reason}` });
    } else if (event.type === 'call-ended' && event.card?.kind === 'questions') {
      if ((event.card.data as QuestionsCardData).answers)
        words.push({ row: event.row, kind: 'reply', text: event.content });
    }
  }
  return words;
}

/** The first message, the latest request and the latest corrections are cut last, and never dropped. */
export function fitWords(words: Words[], budget: number): Words[] {
  const corrections = words.filter(({ kind }) => kind === 'correction');
  const pinned = new Set([words[0], words.findLast(({ kind }) => kind === 'request'), ...corrections.slice(-4)]);
  const weights = { correction: 4, steering: 2, reply: 1, request: 1 };
  return fitTexts(words, budget, (each) => (pinned.has(each) ? PINNED : weights[each.kind]));
}
