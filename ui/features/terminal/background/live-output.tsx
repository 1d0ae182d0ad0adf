import { useEffect, useLayoutEffect, useRef, useState, type ReactNode, type UIEvent } from 'react';
import type { OutputDelta } from '../../../../shared/contract/processes';
import { messageOf } from '../../../../shared/errors';
import { Note } from '../../../components/note';
import { rpc } from '../../../shell/rpc';

const PAUSE_MS = 250;
const MOST_SHOWN = 32_000;

interface OutputProps {
  chatId: string;
  serial: number;
  isLive: boolean;
  name: string;
}

interface Shown {
  text: string;
  unfinished: string;
  isCut: boolean;
}

/** No live region: a screen reader reads it only when its user comes here. */
export function LiveOutput({ chatId, serial, isLive, name }: OutputProps): ReactNode {
  const [shown, setShown] = useState<Shown>();
  const [problem, setProblem] = useState<string>();
  const position = useRef(0);
  const box = useRef<HTMLPreElement>(null);
  const isFollowing = useRef(true);

  useEffect(() => {
    let isWanted = true;
    let timer: ReturnType<typeof setTimeout> | undefined;

    async function read(): Promise<void> {
      // Text that moved would be lost to a reader who has scrolled back, or is selecting.
      if (isFollowing.current && !holdsSelection(box.current)) {
        const delta = await rpc.request('processes/output', { chatId, serial, from: position.current });
        if (!isWanted) return;
        position.current = delta.end;
        setShown((before) => withDelta(before, delta));
        if (!isLive) return;
      }
      timer = setTimeout(tryToRead, PAUSE_MS);
    }

    const tryToRead = () => void read().catch((error: unknown) => isWanted && setProblem(messageOf(error)));
    tryToRead();
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [chatId, serial, isLive]);

  useLayoutEffect(() => {
    if (shown && box.current && isFollowing.current) box.current.scrollTop = box.current.scrollHeight;
  }, [shown]);

  function noteScroll({ currentTarget: { scrollTop, scrollHeight, clientHeight } }: UIEvent): void {
    isFollowing.current = scrollHeight - scrollTop - clientHeight < 4;
  }

  if (problem) return <Note kind="error">{problem}</Note>;
  if (!shown) return null;
  const text = shown.text + shown.unfinished;
  return (
    <pre
      ref={box}
      className="terminal-output"
      role="group"
      aria-label={`Output of ${name}`}
      // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls
      tabIndex={0}
      onScroll={noteScroll}
    >
      {shown.isCut && <span className="terminal-remark">{'Open the output in an editor for earlier lines.\n'}</span>}
      {text || <span className="terminal-remark">{isLive ? 'No output yet.' : 'No output.'}</span>}
    </pre>
  );
}

function withDelta(before: Shown | undefined, { text, isCut, unfinished }: OutputDelta): Shown {
  if (!before || isCut) return { text, unfinished, isCut };
  if (!text && unfinished === before.unfinished) return before;
  const all = before.text + text;
  const start = all.length > MOST_SHOWN ? all.indexOf('\n', all.length - MOST_SHOWN) + 1 : 0;
  return { text: all.slice(start), unfinished, isCut: before.isCut || start > 0 };
}

function holdsSelection(element: HTMLElement | null): boolean {
  const selection = getSelection();
  return Boolean(selection && !selection.isCollapsed && element?.contains(selection.anchorNode));
}
