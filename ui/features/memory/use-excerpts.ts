import { useEffect, useState } from 'react';
import type { ChatExcerpts } from '../../../shared/contract/memory';
import { messageOf } from '../../../shared/errors';
import { rpc } from '../../shell/rpc';

const TYPING_PAUSE_MS = 120;
const ASK_AGAIN_MS = 700;

export interface Found extends Partial<ChatExcerpts> {
  problem?: string;
}

/** Asks again while messages are still being indexed. The last answer stays until the next has come. */
export function useExcerpts(chatId: string, query: string, allChats: boolean): Found {
  const [found, setFound] = useState<Found>({});
  useEffect(() => {
    if (!query.trim()) return undefined;
    let isCurrent = true;
    let timer = setTimeout(ask, TYPING_PAUSE_MS);
    async function ask(): Promise<void> {
      const answer: Found = await rpc
        .request('memory/search', { chatId, query, allChats })
        .catch((error: unknown) => ({ problem: messageOf(error) }));
      if (!isCurrent) return;
      setFound(answer);
      if (answer.isComplete === false) timer = setTimeout(ask, ASK_AGAIN_MS);
    }
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [chatId, query, allChats]);
  return query.trim() ? found : {};
}
