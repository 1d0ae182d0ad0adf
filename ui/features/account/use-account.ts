import { useCallback, useEffect, useRef, useState } from 'react';
import type { Account } from '../../../shared/contract/account';
import { messageOf } from '../../../shared/errors';
import { useChat, type ChatState } from '../../shell/chat-store';
import { rpc } from '../../shell/rpc';

interface Reading {
  account?: Account;
  /** The chat has no usable model. */
  failure?: string;
  isReading?: boolean;
}

/** Reads now, after each turn, when the view comes back into sight, and when the model or a key changes. */
export function useAccount(chatId: string): Reading & { refresh(): Promise<void> } {
  const [reading, setReading] = useState<Reading>({ isReading: true });
  const latest = useRef(0);

  const read = useCallback(async () => {
    const serial = ++latest.current;
    const outcome = await rpc.request('account/read', { chatId }).then(
      (account) => ({ account }),
      (error) => ({ failure: messageOf(error) }),
    );
    if (serial === latest.current) setReading(outcome);
  }, [chatId]);

  useEffect(() => {
    const readIfSeen = () => void (useChat.getState().isHidden || read());
    readIfSeen();
    const subscriptions = [
      rpc.on('models/changed', readIfSeen),
      useChat.subscribe((now, before) => isStale(now, before) && readIfSeen()),
    ];
    return () => subscriptions.forEach((unsubscribe) => unsubscribe());
  }, [read]);

  function refresh(): Promise<void> {
    setReading((last) => ({ ...last, isReading: true }));
    return read();
  }

  return { ...reading, refresh };
}

function isStale(now: ChatState, before: ChatState): boolean {
  const turnEnded = now.chat?.activity.kind === 'idle' && before.chat?.activity.kind !== 'idle';
  return turnEnded || Boolean(before.isHidden) || now.chat?.selection.model !== before.chat?.selection.model;
}
