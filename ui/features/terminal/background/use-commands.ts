import { useEffect, useState } from 'react';
import type { ListedCommand } from '../../../../shared/contract/processes';
import { messageOf } from '../../../../shared/errors';
import { rpc } from '../../../shell/rpc';

interface Listing {
  chatId: string;
  commands?: ListedCommand[];
  /** By `performance.now()`. */
  listedAt?: number;
  problem?: string;
}

/** A chat's commands, kept current. */
export function useCommands(chatId: string): Listing {
  const [listing, setListing] = useState<Listing>();

  useEffect(() => {
    let isAnswerWanted = true;
    const show = (commands: ListedCommand[]) => setListing({ chatId, commands, listedAt: performance.now() });
    rpc.request('processes/list', { chatId }).then(
      (commands) => isAnswerWanted && show(commands),
      (error) => isAnswerWanted && setListing({ chatId, problem: messageOf(error) }),
    );
    const unsubscribe = rpc.on('processes/changed', (changed) => {
      if (changed.chatId !== chatId) return;
      isAnswerWanted = false;
      show(changed.commands);
    });
    return () => {
      isAnswerWanted = false;
      unsubscribe();
    };
  }, [chatId]);

  return listing?.chatId === chatId ? listing : { chatId };
}
