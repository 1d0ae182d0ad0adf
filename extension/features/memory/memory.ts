import type { Params } from '../../../shared/contract';
import type { ChatExcerpts } from '../../../shared/contract/memory';
import { isWithin } from '../../../shared/rows';
import { estimateTokens } from '../../../shared/tokens';
import { NO_QUOTE } from '../../core/agent/quotes';
import type { ContextItem, ContextQuery } from '../../core/context-source';
import { replacedRows } from '../../core/log/log-state';
import { usableTokens } from '../../core/model';
import { RecentlyUsed } from '../../core/recently-used';
import { head, oneLine } from '../../core/text';
import { bestPassage, excerptOf, fenced } from './excerpt';
import type { MemoryParts } from './parts';
import { forgetWords, keywordsOf } from './keywords';
import { MessageIndex, type IndexedMessage } from './message-index';
import { ANOTHER_CHAT, Quotes } from './quotes';
import type { Ranked } from './ranking';
import { readMessage, type PastMessage } from './read-messages';

const PATIENCE_MS = 250;
const MOST_INDEXES = 8;
const INDEX_BYTES = 2_000_000;
/** The key of the index that holds every chat. Any other holds the one chat whose id it has. */
const ALL_CHATS = 'all';
const QUERY_CHARACTERS = 2000;
/** About a twentieth of the window, in English. */
const CHARACTERS_PER_USABLE_TOKEN = 0.15;
const LEAST_PART_OF_BEST_SCORE = 0.3;
/** A match may turn out to be a repeat, or gone. */
const TRIES_PER_RESULT = 4;
const SEARCH_RESULTS = 20;
const SEARCH_EXCERPT = 200;
const PARTIAL = 'Some older messages were not searched, because they were still being indexed.';

interface Hit extends PastMessage {
  chatId: string;
  title: string;
  terms: string[];
}

/** Finds older messages by their words, for the model and for the user. */
export class Memory {
  readonly quotes: Quotes;
  private readonly indexes = new RecentlyUsed<MessageIndex>(
    { most: MOST_INDEXES, size: INDEX_BYTES, sizeOf: ({ ranking }) => ranking.bytes },
    () => new MessageIndex(this.parts.chats),
  );
  /** Work on the index that has already outlasted someone's patience. */
  private readonly slow = new WeakSet<Promise<void>>();

  constructor(private readonly parts: MemoryParts) {
    this.quotes = new Quotes(parts);
    parts.chats.listen({
      status: ({ id }) => this.indexes.kept.get(ALL_CHATS)?.noteChange(id),
      deleted: (id) => this.forget(id),
    });
  }

  dispose(): void {
    for (const index of this.indexes.kept.values()) index.stop();
  }

  async recall({ chatId, question = '', contextFrom, scope, limits, knownKeys }: ContextQuery): Promise<ContextItem[]> {
    const { isOn, coversAllChats, maxResults, maxCharacters } = this.parts.settings();
    if (!isOn || scope?.kind === 'file') return [];
    const index = this.indexes.get(coversAllChats ? ALL_CHATS : chatId);
    const work = [
      ...((index.get(chatId)?.nextRow ?? 0) < contextFrom ? [index.update(chatId)] : []),
      ...(coversAllChats && question ? [index.updateAll()] : []),
    ];
    const query = [...new Set(keywordsOf(head(question, QUERY_CHARACTERS)))];
    const room = Math.min(maxCharacters, (usableTokens(limits) ?? Infinity) * CHARACTERS_PER_USABLE_TOKEN);
    if (query.length === 0 || room < maxResults) return [];

    const isComplete = await this.waitFor(work);
    const ranked = (
      await this.rank(index, query, chatId, ({ chat, row, origins }) =>
        chat.id === chatId ? row < contextFrom && (coversAllChats || origins.length === 0) : coversAllChats,
      )
    ).filter(({ terms }) => terms.length >= Math.min(2, query.length / 3));
    const least = (ranked[0]?.score ?? 0) * LEAST_PART_OF_BEST_SCORE;
    const relevant = ranked.filter(({ score }) => score >= least);
    const hits = await this.read(relevant, maxResults);
    const leftOut = [
      ...(hits.length === maxResults && relevant.length > maxResults
        ? [`Only the best ${maxResults} matches were recalled.`]
        : []),
      ...(isComplete ? [] : [PARTIAL]),
    ];
    return hits
      .filter((hit) => !knownKeys.includes(keyOf(hit)))
      .map((hit, place) => itemFor(hit, chatId, Math.floor(room / hits.length), place === 0 ? leftOut : []));
  }

  async search({ chatId, query, allChats }: Params<'memory/search'>): Promise<ChatExcerpts> {
    const index = this.indexes.get(allChats || this.parts.settings().coversAllChats ? ALL_CHATS : chatId);
    const isComplete = await this.waitFor([index.update(chatId), ...(allChats ? [index.updateAll()] : [])]);
    const ranked = await this.rank(index, keywordsOf(query), chatId, ({ chat }) => allChats || chat.id === chatId);
    const excerpts = (await this.read(ranked, SEARCH_RESULTS)).map(({ chatId: id, title, row, role, text, terms }) => {
      const passage = bestPassage(text, terms, SEARCH_EXCERPT);
      return { chatId: id, title, row, role, text: excerptOf(text, passage), word: passage.word };
    });
    return { excerpts, isComplete };
  }

  /** An index cannot drop one chat's words, so it is built anew when it is next needed. */
  private forget(id: string): void {
    this.quotes.forget();
    for (const [key, index] of this.indexes.kept) {
      if (!index.get(id)) continue;
      index.stop();
      this.indexes.kept.delete(key);
    }
    forgetWords();
  }

  /** False when the work goes on in the background. Nobody waits for the same work twice. */
  private async waitFor(work: Promise<void>[]): Promise<boolean> {
    const fresh = work.filter((each) => !this.slow.has(each));
    let timer: ReturnType<typeof setTimeout> | undefined;
    const isInTime = await Promise.race([
      Promise.all(fresh)
        .finally(forgetWords)
        .then(() => true),
      new Promise<false>((resolve) => (timer = setTimeout(resolve, this.parts.patienceMs ?? PATIENCE_MS, false))),
    ]);
    clearTimeout(timer);
    if (!isInTime) for (const each of fresh) this.slow.add(each);
    return isInTime && fresh.length === work.length;
  }

  private async rank(
    index: MessageIndex,
    query: string[],
    chatId: string,
    isWanted: (message: IndexedMessage) => boolean,
  ): Promise<Ranked<IndexedMessage>[]> {
    const own = replacedRows((await this.parts.chats.logOf(chatId)).state);
    const isSetAside = ({ chat, row }: IndexedMessage) => isWithin(chat.id === chatId ? own : chat.replaced, row);
    return index.ranking.search(query, (message) => isWanted(message) && !isSetAside(message));
  }

  /** The first `count` that are still there, each text once. */
  private async read(ranked: Ranked<IndexedMessage>[], count: number): Promise<Hit[]> {
    const hits = new Map<string, Hit>();
    for (const { document, terms } of ranked.slice(0, count * TRIES_PER_RESULT)) {
      const hit = await this.readHit(document, terms).catch(() => undefined);
      if (hit && !hits.has(hit.text)) hits.set(hit.text, hit);
      if (hits.size === count) break;
    }
    return [...hits.values()];
  }

  private async readHit({ chat, row, origins }: IndexedMessage, terms: string[]): Promise<Hit | undefined> {
    const [log, deleted] = await Promise.all([this.parts.chats.logOf(chat.id), this.quotes.deletedAmong(origins)]);
    if (deleted.length > 0 || isWithin(replacedRows(log.state), row)) return undefined;
    const message = await readMessage(log, row);
    return message && { ...message, terms, chatId: chat.id, title: log.state.title };
  }
}

function keyOf({ chatId, row }: Hit): string {
  return `memory:${chatId}:${row}`;
}

function itemFor(hit: Hit, forChat: string, length: number, leftOut: string[]): ContextItem {
  const { chatId, row, role, origins } = hit;
  const { start, end } = bestPassage(hit.text, hit.terms, length);
  const excerpt = excerptOf(hit.text, { start, end });
  const tag = crypto.randomUUID().slice(0, 8);
  const isOwn = chatId === forChat && origins.length === 0;
  const text = fenced(excerpt, role, isOwn ? 'earlier in this chat' : ANOTHER_CHAT, tag);
  return {
    key: keyOf(hit),
    ...(isOwn
      ? { text }
      : { text: NO_QUOTE, quote: { chatId, row, start, end, origins, tag, tokens: estimateTokens(text) } }),
    // Even a title is made of a chat's words.
    label: { kind: 'memory', name: isOwn ? oneLine(excerpt, 80) : 'An excerpt of another chat', leftOut },
  };
}
