import { lazy, useEffect, useState, type ReactNode } from 'react';
import { commandKeyName } from '../../components/keys';
import { Boundary } from '../../shell/boundary';
import { useFindRequest } from '../../shell/find-request';

const FindBar = lazy(async () => ({ default: (await import('./find-bar')).FindBar }));

/** Opens the find bar when it is asked for, and at once if there is a `query`. */
export function Find({ query = '' }: { query?: string }): ReactNode {
  const [lastQuery, setLastQuery] = useState(query);
  /** How often it was asked for since it was last closed. Each time, its field takes the focus. */
  const [requests, setRequests] = useState(query ? 1 : 0);

  useEffect(() => {
    const open = () => setRequests((count) => count + 1);
    function onKeyDown(event: KeyboardEvent): void {
      if (!isFindKey(event)) return;
      event.preventDefault();
      // VS Code acts on every key that reaches the window.
      event.stopPropagation();
      // A form in a dialog is worth more than a search.
      if (!document.querySelector('dialog[open]')) open();
    }
    document.addEventListener('keydown', onKeyDown);
    function takeRequest(): void {
      if (!useFindRequest.getState()) return;
      useFindRequest.setState(false);
      open();
    }
    takeRequest();
    const stopListening = useFindRequest.subscribe(takeRequest);
    return () => {
      document.removeEventListener('keydown', onKeyDown);
      stopListening();
    };
  }, []);

  if (requests === 0) return null;
  return (
    <Boundary name="Find">
      <FindBar query={lastQuery} requests={requests} onChange={setLastQuery} onClose={() => setRequests(0)} />
    </Boundary>
  );
}

function isFindKey({ key, code, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): boolean {
  // On a Mac, Ctrl+F moves the caret.
  const hasCommandKey = metaKey || (ctrlKey && commandKeyName === 'Ctrl');
  if (!hasCommandKey || altKey || shiftKey) return false;
  // A layout without Latin letters has the shortcut where an English keyboard does.
  return /^[ -~]$/.test(key) ? key.toLowerCase() === 'f' : code === 'KeyF';
}
