import { useEffect, useState } from 'react';
import { messageOf } from '../../shared/errors';
import { rpc } from '../shell/rpc';

export interface WholeText {
  text?: string;
  problem?: string;
}

/** The text of a blob, for a card that carries only a part of it. Empty without a blob, and while it loads. */
export function useWholeText(chatId: string, blob: string | undefined): WholeText {
  const [loaded, setLoaded] = useState<WholeText & { blob: string }>();
  useEffect(() => {
    if (!blob) return undefined;
    let isWanted = true;
    void rpc
      .request('artifacts/read', { chatId, blob })
      .then(
        (text) => ({ text }),
        (error: unknown) => ({ problem: messageOf(error) }),
      )
      .then((answer) => isWanted && setLoaded({ blob, ...answer }));
    return () => void (isWanted = false);
  }, [chatId, blob]);
  return loaded && loaded.blob === blob ? loaded : {};
}
