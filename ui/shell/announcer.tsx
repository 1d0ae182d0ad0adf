import { useEffect, type ReactNode } from 'react';
import { LiveRegion } from '../components/live-region';
import { announceAttention } from './attention';
import { useChat } from './chat-store';
import { rpc } from './rpc';

/** Tells of each finished reply, approval, pause and error, with a chime for those who want one, and of each stop. */
export function Announcer(): ReactNode {
  const wantsChimes = useChat((state) => state.environment.audioNotifications);

  useEffect(() => rpc.on('chat/attention', announceAttention), []);

  useEffect(() => {
    if (!wantsChimes) return undefined;
    const chimes = new AbortController();
    import('./chimes').then(({ playChimes }) => playChimes(chimes.signal)).catch(reportError);
    return () => chimes.abort();
  }, [wantsChimes]);

  return <LiveRegion />;
}
