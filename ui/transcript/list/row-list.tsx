import { useEffect, useLayoutEffect, useRef, type FocusEvent, type ReactNode } from 'react';
import { useStore } from 'zustand';
import { Icon } from '../../components/icon';
import { useStatusInView } from '../../shell/status-in-view';
import { handleFeedKey } from '../keys/feed-keys';
import { focusLatest, focusRow, rowOf } from '../keys/focus';
import { keepFocusInRow } from '../keys/keep-focus';
import { FeedEntrance } from '../keys/tab-stop';
import { StatusLine } from '../rows/status-line';
import { OutgoingMessage } from '../rows/user-message';
import { useOutgoing, useView } from '../view';
import { RowArticle } from './row-article';

export function RowList({ takesFocus }: { takesFocus: boolean }): ReactNode {
  const view = useView();
  const { viewport } = view;
  const scroller = useRef<HTMLDivElement>(null);
  const feed = useRef<HTMLDivElement>(null);
  const stopKeepingFocus = useRef<() => void>(undefined);
  const mounted = useStore(viewport.store, (state) => state.mounted);

  useLayoutEffect(() => viewport.attach(scroller.current!, feed.current!), [viewport]);
  useLayoutEffect(() => viewport.update());
  useEffect(() => {
    if (takesFocus && document.activeElement === document.body) void focusLatest(view);
  }, [takesFocus, view]);

  function onFocus({ target }: FocusEvent): void {
    stopKeepingFocus.current = keepFocusInRow(target);
    viewport.setFocused(rowOf(target));
  }

  function onBlur({ relatedTarget }: FocusEvent): void {
    stopKeepingFocus.current?.();
    // Without a target the focus has left the page, and will come back to the same row.
    if (relatedTarget && !relatedTarget.closest('.transcript')) viewport.setFocused(undefined);
  }

  return (
    <>
      <JumpToLatest />
      <FeedEntrance side="before" />
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- The feed's keys work anywhere in it. */}
      <div
        ref={scroller}
        className="transcript-scroller"
        role="region"
        aria-label="Transcript"
        tabIndex={-1}
        onKeyDown={(event) => handleFeedKey(event, view)}
        onFocus={onFocus}
        onBlur={onBlur}
      >
        <ReadOn label="Earlier messages" index={(mounted[0] ?? 0) - 1} />
        <div ref={feed} className="feed" role="feed" aria-label="Messages" aria-busy={mounted.length === 0}>
          {mounted.map((index) => (
            <RowArticle key={index} index={index} />
          ))}
        </div>
        <ReadOn label="Later messages" index={(mounted.at(-1) ?? Infinity) + 1} />
        <Footer />
      </div>
      <FeedEntrance side="after" />
    </>
  );
}

/** More rows mount as a screen reader scrolls or moves the focus. One that does neither finds this after the last. */
function ReadOn({ label, index }: { label: string; index: number }): ReactNode {
  const view = useView();
  const exists = useStore(view.rows.store, ({ rowCount }) => index >= 0 && index < rowCount);
  return (
    <div className="read-on">
      {exists && (
        <button type="button" className="visually-hidden" tabIndex={-1} onClick={() => focusRow(view, index)}>
          {label}
        </button>
      )}
    </div>
  );
}

function Footer(): ReactNode {
  const outgoing = useOutgoing();
  const isAway = useStore(useView().viewport.store, (state) => state.isAway);
  useEffect(() => {
    useStatusInView.setState(!isAway, true);
    return () => useStatusInView.setState(false, true);
  }, [isAway]);
  return (
    <div className="transcript-footer">
      {outgoing && <OutgoingMessage {...outgoing} />}
      <StatusLine />
    </div>
  );
}

function JumpToLatest(): ReactNode {
  const view = useView();
  const isAway = useStore(view.viewport.store, (state) => state.isAway);
  return (
    isAway && (
      <button
        type="button"
        className="jump-to-latest"
        aria-label="Jump to latest"
        title="Jump to latest"
        onClick={() => focusLatest(view)}
      >
        <Icon name="arrow-down" />
      </button>
    )
  );
}
