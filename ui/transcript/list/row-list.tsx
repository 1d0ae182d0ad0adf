import { useLayoutEffect, useRef, useState, type ReactNode } from 'react';
import { useStore } from 'zustand';
import { Icon } from '../../components/icon';
import { StatusLine } from '../rows/status-line';
import { UserMessage } from '../rows/user-message';
import { useOutgoing, useView } from '../view';
import { RowArticle } from './row-article';
import { useVirtualRows } from './use-virtual-rows';

export function RowList(): ReactNode {
  const { follower } = useView();
  const scroller = useRef<HTMLDivElement>(null);
  const footer = useRef<HTMLDivElement>(null);
  const [focused, setFocused] = useState<number>();

  useLayoutEffect(() => {
    if (!scroller.current || !footer.current) return undefined;
    const detach = follower.attach(scroller.current);
    const sizes = new ResizeObserver(follower.settle);
    sizes.observe(scroller.current);
    sizes.observe(footer.current);
    return () => {
      sizes.disconnect();
      detach();
    };
  }, [follower]);

  const virtualizer = useVirtualRows(scroller, focused);

  function jumpToLatest(): void {
    follower.resume();
    // The button is about to go, and would take the focus with it.
    scroller.current?.focus({ preventScroll: true });
  }

  return (
    <>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- It scrolls, so keys must reach it. */}
      <div ref={scroller} className="transcript-scroller" role="region" aria-label="Transcript" tabIndex={0}>
        <div ref={virtualizer.containerRef} className="feed" role="feed" aria-label="Messages">
          {virtualizer.getVirtualItems().map(({ index }) => (
            <RowArticle key={index} index={index} measure={virtualizer.measureElement} onFocus={setFocused} />
          ))}
        </div>
        <div ref={footer} className="transcript-footer">
          <Outgoing />
          <StatusLine />
        </div>
      </div>
      <JumpToLatest onClick={jumpToLatest} />
    </>
  );
}

function Outgoing(): ReactNode {
  const outgoing = useOutgoing();
  return (
    outgoing && (
      <div className="row row-user">
        <UserMessage row={outgoing} />
      </div>
    )
  );
}

function JumpToLatest({ onClick }: { onClick(): void }): ReactNode {
  const isAway = useStore(useView().follower.store, (state) => state.isAway);
  return (
    isAway && (
      <button
        type="button"
        className="jump-to-latest"
        aria-label="Jump to latest"
        title="Jump to latest"
        onClick={onClick}
      >
        <Icon name="arrow-down" />
      </button>
    )
  );
}
