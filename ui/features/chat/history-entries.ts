import { useEffect, useMemo, useState } from 'react';
import { exactCount } from '../../../shared/amounts';
import type { ChatMatch, ChatSummary } from '../../../shared/chats';
import { messageOf } from '../../../shared/errors';
import { matchesQuery } from '../../components/matches';
import { rpc } from '../../shell/rpc';

const SEARCH_DELAY_MS = 200;

export interface HistoryEntry extends ChatSummary {
  /** Set when the chat is listed for what it holds rather than for its title. */
  match?: ChatMatch;
}

interface Answer<Value> {
  value?: Value;
  problem?: string;
}

/** The chats whose title fits the query, then those that hold it, so that late results push nothing aside. */
export function useHistoryEntries(query: string): { entries: HistoryEntry[]; status: string } {
  const list = useChatList();
  const search = useSearch(query);
  const [chats, matches] = [list.value, search.value];

  const entries = useMemo(() => {
    const titled = new Set(chats?.filter(({ title }) => matchesQuery(title, query)));
    const matchIn = new Map(matches?.map((match) => [match.chatId, match]));
    const holding = chats?.filter((chat) => !titled.has(chat) && matchIn.has(chat.id)) ?? [];
    return [...titled, ...holding.map((chat) => ({ ...chat, match: matchIn.get(chat.id) }))];
  }, [chats, matches, query]);

  function describe(): string {
    if (list.problem) return `The chats could not be listed. ${list.problem}`;
    if (!chats) return 'Loading…';
    if (!query) return chats.length === 0 ? 'No chats yet.' : '';
    if (search.problem) return `The messages could not be searched. ${search.problem}`;
    if (!matches) return 'Searching messages…';
    if (entries.length === 0) return 'Nothing matches.';
    return entries.length === 1 ? '1 chat found.' : `${exactCount(entries.length)} chats found.`;
  }

  return { entries, status: describe() };
}

/** Follows the host's list with one request at a time, however many changes come meanwhile. */
function useChatList(): Answer<ChatSummary[]> {
  const [answer, setAnswer] = useState<Answer<ChatSummary[]>>({});

  useEffect(() => {
    let [isLoading, isStale] = [false, false];

    async function load(): Promise<void> {
      isStale = true;
      if (isLoading) return;
      isLoading = true;
      while (isStale) {
        isStale = false;
        await rpc.request('chats/list', {}).then(
          (value) => setAnswer({ value }),
          (error) => setAnswer(({ value }) => ({ value, problem: messageOf(error) })),
        );
      }
      isLoading = false;
    }

    void load();
    return rpc.on('chats/changed', load);
  }, []);

  return answer;
}

function useSearch(query: string): Answer<ChatMatch[]> {
  const [answer, setAnswer] = useState<Answer<ChatMatch[]> & { query?: string }>({});

  useEffect(() => {
    if (!query) return undefined;
    // The host ends an older search with an error, which is no news to anyone.
    let isLatest = true;
    const timer = setTimeout(() => {
      rpc.request('chats/search', { query }).then(
        (value) => isLatest && setAnswer({ query, value }),
        (error) => isLatest && setAnswer({ query, problem: messageOf(error) }),
      );
    }, SEARCH_DELAY_MS);
    return () => {
      isLatest = false;
      clearTimeout(timer);
    };
  }, [query]);

  return answer.query === query ? answer : {};
}
