import { createStore, type StoreApi } from 'zustand';

/** Fractional heights and zoom leave a scroller this many pixels short of its end. */
const END_SLACK = 2;

/** Keeps a scroller at its end until the reader leaves it, and again once the reader returns. */
export interface Follower {
  store: StoreApi<{ isFollowing: boolean; isAway: boolean }>;
  /** Returns a function that lets go of the scroller. */
  attach(scroller: HTMLElement): () => void;
  /** To be called whenever the content or the scroller has changed size. */
  settle(): void;
  pause(): void;
  resume(): void;
}

export function createFollower(): Follower {
  const store = createStore(() => ({ isFollowing: true, isAway: false }));
  let scroller: HTMLElement | undefined;
  /** Where the scroller was left. Any other position in a scroll event is the reader's doing. */
  let knownTop = 0;

  function update(isFollowing: boolean): void {
    const isAway = !isFollowing && scroller !== undefined && !isAtEnd(scroller);
    const state = store.getState();
    if (state.isFollowing !== isFollowing || state.isAway !== isAway) store.setState({ isFollowing, isAway });
  }

  function settle(): void {
    if (!scroller) return;
    if (store.getState().isFollowing) {
      if (!isAtEnd(scroller, 0.5)) scroller.scrollTop = scroller.scrollHeight;
      knownTop = scroller.scrollTop;
    } else {
      // With nothing to scroll, the reader would have no way back to the end.
      update(scroller.scrollHeight <= scroller.clientHeight);
    }
  }

  function onScroll(event: Event): void {
    if (!scroller || event.target !== scroller) return;
    const moved = scroller.scrollTop - knownTop;
    knownTop = scroller.scrollTop;
    if (moved === 0) return;
    update(isAtEnd(scroller) || (moved > 0 && store.getState().isFollowing));
  }

  // A smooth scroll starts with a pixel or two, which following would undo before it counted as leaving.
  function onWheel({ deltaX, deltaY, ctrlKey }: WheelEvent): void {
    if (!scroller || ctrlKey || Math.abs(deltaY) <= Math.abs(deltaX)) return;
    update(
      deltaY < 0 ? scroller.scrollTop === 0 && isAtEnd(scroller) : store.getState().isFollowing || isAtEnd(scroller),
    );
  }

  return {
    store,
    settle,
    pause: () => update(false),
    resume() {
      update(true);
      settle();
    },
    attach(element) {
      scroller = element;
      // Capturing hears of the reader's scroll before the virtualizer does, whose reaction calls `settle`.
      element.addEventListener('scroll', onScroll, { capture: true, passive: true });
      element.addEventListener('wheel', onWheel, { passive: true });
      return () => {
        scroller = undefined;
        element.removeEventListener('scroll', onScroll, { capture: true });
        element.removeEventListener('wheel', onWheel);
      };
    },
  };
}

function isAtEnd({ scrollHeight, scrollTop, clientHeight }: HTMLElement, slack = END_SLACK): boolean {
  return scrollHeight - scrollTop - clientHeight <= slack;
}
