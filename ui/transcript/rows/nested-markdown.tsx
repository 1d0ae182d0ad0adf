import { useCallback, useRef, type ReactNode } from 'react';
import { Markdown } from '../markdown/markdown';
import { useView } from '../view';

/** Markdown whose headings, once it is finished, rank below the heading of its message. */
export function NestedMarkdown({
  text,
  isStreaming,
  offersApply,
  below = 1,
}: {
  text: string;
  isStreaming: boolean;
  offersApply?: boolean;
  /** The level of its row's own heading. */
  below?: number;
}): ReactNode {
  const { viewport } = useView();
  const container = useRef<HTMLDivElement>(null);
  const onFormatted = useCallback(() => {
    if (container.current && !isStreaming) nestHeadings(container.current, below);
    viewport.noteFormatted();
  }, [isStreaming, viewport, below]);
  return (
    <div ref={container}>
      <Markdown text={text} isStreaming={isStreaming} offersApply={offersApply} onFormatted={onFormatted} />
    </div>
  );
}

/** Models start at any level and skip some, so a heading's level is how deep it lies among the others. */
function nestHeadings(container: HTMLElement, below: number): void {
  let outline: string[] = [];
  for (const heading of container.querySelectorAll('h1, h2, h3, h4, h5, h6')) {
    outline = [...outline.filter((tagName) => tagName < heading.tagName), heading.tagName];
    heading.setAttribute('aria-level', String(outline.length + below));
  }
}
