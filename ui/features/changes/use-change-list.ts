import { useEffect, useState } from 'react';
import type { ChangeList } from '../../../shared/contract/changes';
import { messageOf } from '../../../shared/errors';
import { rpc } from '../../shell/rpc';

/** The start of a chat's lists, kept current. Changes that come during a request cost one more, however many they are. */
export function useChangeList(chatId: string, files: number, records: number): { list?: ChangeList; problem?: string } {
  const [state, setState] = useState<{ list?: ChangeList; problem?: string }>({});

  useEffect(() => {
    let [isShown, isLoading, isStale] = [true, false, false];

    async function load(): Promise<void> {
      isStale = isLoading;
      if (isLoading) return;
      isLoading = true;
      const answer = await rpc.request('changes/list', { chatId, files, records }).then(
        (list) => ({ list, problem: undefined }),
        (error) => ({ problem: messageOf(error) }),
      );
      isLoading = false;
      if (!isShown) return;
      setState((before) => ({ ...before, ...answer }));
      if (isStale) void load();
    }

    void load();
    const unsubscribe = rpc.on('changes/changed', (changed) => changed.chatId === chatId && load());
    return () => {
      isShown = false;
      unsubscribe();
    };
  }, [chatId, files, records]);

  return state;
}
