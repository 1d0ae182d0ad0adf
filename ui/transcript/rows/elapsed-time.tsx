import { useEffect, useState, type ReactNode } from 'react';
import { useChat } from '../../shell/chat-store';

/** How long the turn has run. A timer is not a live region, so a screen reader says it only when asked. */
export function ElapsedTime({ startedAt }: { startedAt: number }): ReactNode {
  const isHidden = useChat((state) => state.isHidden);
  const [now, setNow] = useState(Date.now);

  useEffect(() => {
    if (isHidden) return undefined;
    let timer: ReturnType<typeof setTimeout> | undefined;
    function tick(): void {
      clearTimeout(timer);
      if (document.hidden) return;
      setNow(Date.now());
      timer = setTimeout(tick, 1000 - ((Date.now() - startedAt) % 1000));
    }
    tick();
    document.addEventListener('visibilitychange', tick);
    return () => {
      clearTimeout(timer);
      document.removeEventListener('visibilitychange', tick);
    };
  }, [isHidden, startedAt]);

  return (
    <span className="status-time" role="timer" aria-label="Elapsed time">
      {formatClock(Math.max(Math.floor((now - startedAt) / 1000), 0))}
    </span>
  );
}

function formatClock(seconds: number): string {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (count: number) => String(count).padStart(2, '0');
  return `${hours > 0 ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}
