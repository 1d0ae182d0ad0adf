import { useLayoutEffect, useRef, type ReactNode } from 'react';
import './output.css';

/** Text that scrolls. With `followsEnd` it stays at its end, until the reader scrolls away from there. */
export function Output({ label, text, followsEnd }: { label: string; text: string; followsEnd?: boolean }): ReactNode {
  const ref = useRef<HTMLPreElement>(null);
  const isAtEnd = useRef(true);
  useLayoutEffect(() => {
    if (followsEnd && isAtEnd.current && ref.current) ref.current.scrollTop = ref.current.scrollHeight;
  }, [text, followsEnd]);
  return (
    <pre
      ref={ref}
      className="output"
      role="group"
      aria-label={label}
      // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- It scrolls, so keys must reach it.
      tabIndex={0}
      onScroll={({ currentTarget: box }) => (isAtEnd.current = box.scrollHeight - box.scrollTop - box.clientHeight < 4)}
    >
      {text}
    </pre>
  );
}
