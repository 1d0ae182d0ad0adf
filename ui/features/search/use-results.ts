import { useEffect, useState } from 'react';
import { messageOf } from '../../../shared/errors';
import type { FoundFile, IndexStatus } from '../../../shared/search';
import { rpc } from '../../shell/rpc';

const TYPING_PAUSE_MS = 150;
/** While the index is built, the results are renewed after each fifth. */
const RENEWALS = 5;

interface Results {
  /** What `files` answers. */
  query?: string;
  files: FoundFile[];
  problem?: string;
}

/** Searches as the user types, and again when the index has changed. */
export function useResults(chatId: string, query: string): Results & { status?: IndexStatus } {
  const [results, setResults] = useState<Results>({ files: [] });
  const [status, setStatus] = useState<IndexStatus>();
  const [revision, setRevision] = useState('');

  useEffect(
    () =>
      rpc.on('search/status', (latest) => {
        const { progress, updatedAt } = latest;
        setStatus(latest);
        setRevision(`${updatedAt} ${progress && Math.floor((RENEWALS * progress.done) / (progress.total ?? 1))}`);
      }),
    [],
  );

  useEffect(() => {
    let isCurrent = true;
    const timer = setTimeout(async () => {
      try {
        const answer = await rpc.request('search/find', { chatId, query });
        if (!isCurrent) return;
        setResults({ query, files: answer.files });
        setStatus(answer.status);
      } catch (error) {
        if (isCurrent) setResults({ files: [], problem: messageOf(error) });
      }
    }, TYPING_PAUSE_MS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [chatId, query, revision]);

  return { ...results, status };
}
