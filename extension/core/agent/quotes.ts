import type { Quote } from '../../../shared/events';
import { estimateTokens } from '../../../shared/tokens';
import { said, type Entry, type Reply, type Said } from './entries';
import type { Capabilities } from './turn';

/** What a log holds as a quote's text. Whoever does not fill the quote in can therefore send nothing of it. */
export const NO_QUOTE: string = '[An excerpt of another chat stood here. It is no longer available.]';
const WITHHELD = '[This reply drew on a chat that the user has deleted, so it is withheld.]';

/** Reads the chats that quotes point into. */
export interface QuoteReader {
  deletedAmong(chatIds: string[]): Promise<string[]>;
  /** With a name for the user. Undefined when it is gone, or the user no longer agrees to its being sent. */
  read(quote: Quote): Promise<{ text: string; name: string } | undefined>;
}

export interface Filled {
  entries: Entry[];
  /** Names what is no longer sent. When that changes, so does the start of the request. */
  withdrawn: string[];
}

/** The other chats that an entry is an excerpt of, or was written with. */
export function chatsBehind(entry: Entry): string[] {
  if (entry.role === 'assistant') return entry.quoted ?? [];
  return entry.quote ? [entry.quote.chatId, ...entry.quote.origins] : [];
}

/** Puts in the excerpts of other chats that may still be sent, and takes out the replies that drew on a deleted one. */
export async function fillQuotes(sent: Entry[], { quotes }: Capabilities): Promise<Filled> {
  const sources = [...new Set(sent.flatMap(chatsBehind))];
  if (!quotes || sources.length === 0) return { entries: sent, withdrawn: [] };
  const deleted = await quotes.deletedAmong(sources);
  const withdrawn = [...deleted];

  async function fill(entry: Entry): Promise<Entry> {
    const isGone = chatsBehind(entry).some((id) => deleted.includes(id));
    if (entry.role === 'assistant') return isGone ? withheld(entry) : entry;
    const { quote, label } = entry;
    if (!quote) return entry;
    const found = isGone ? undefined : await quotes!.read(quote);
    if (found) return said(found.text, { quote, label: { ...label, kind: 'memory', name: found.name } });
    withdrawn.push(quote.tag);
    return withdrawal();
  }
  const entries = await Promise.all(sent.map(fill));
  return { entries, withdrawn: withdrawn.sort() };
}

function withdrawal(): Said {
  const leftOut = ['Excerpts of chats that you deleted, or that memory may no longer use'];
  return said(NO_QUOTE, { label: { kind: 'memory', name: 'Note in place of an excerpt', leftOut } });
}

/** Without an origin, its reasoning is not sent either. */
function withheld(reply: Reply): Reply {
  const answer = reply.answer && WITHHELD;
  return { ...reply, answer, origin: undefined, tokens: estimateTokens(answer) };
}
