import { useLayoutEffect, useRef, type ReactNode } from 'react';
import { exactCount } from '../../../../shared/amounts';
import type { LogLine } from '../../../../shared/github-actions';

/** Numbered lines of a log. It opens at the first error, with what led to it above. */
export function LogLines({ label, lines }: { label: string; lines: LogLine[] }): ReactNode {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const box = ref.current;
    const error = box?.querySelector<HTMLElement>('.actions-error');
    if (box && error)
      box.scrollTop = error.offsetTop + Math.min(error.offsetHeight + 24, box.clientHeight) - box.clientHeight;
  }, []);
  if (lines.length === 0) return null;
  const digits = String(lines.at(-1)!.number).length;
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- It scrolls, so keys must reach it.
    <div ref={ref} className="actions-log" role="group" aria-label={label} tabIndex={0}>
      {lines.map((line) => (
        <div key={line.number} className={line.isError ? 'actions-line actions-error' : 'actions-line'}>
          <span className="actions-line-number">{String(line.number).padStart(digits)} </span>
          <span>
            <Omitted count={line.window?.omittedBefore} />
            <Text {...line} />
            <Omitted count={line.window?.omittedAfter} />
          </span>
        </div>
      ))}
    </div>
  );
}

function Text({ text, match }: LogLine): ReactNode {
  if (!match) return text;
  return (
    <>
      {text.slice(0, match[0])}
      <mark>{text.slice(...match)}</mark>
      {text.slice(match[1])}
    </>
  );
}

function Omitted({ count }: { count?: number }): ReactNode {
  return count ? <i className="actions-omitted">[{exactCount(count)} characters left out]</i> : null;
}
