/** Fractional heights and zoom leave a scroller this many pixels short of its end. */
const END_SLACK = 2;
const REST_MS = 200;

/**
 * A scroller's position, in the coordinates of the rows' geometry. Setting `scrollTop` ends a fling or a smooth scroll,
 * so while one lasts the rows are shifted instead.
 */
export interface ScrollPosition {
  top(): number;
  isAtEnd(): boolean;
  canScroll(): boolean;
  /** Whether `takeMove` has anything to report. */
  hasMoved(): boolean;
  /** How far something else has scrolled since the last call. */
  takeMove(): number;
  /** Shows the rows from `top`, or their end. `draw` must place them `shift` pixels lower than the geometry says. */
  hold(top: number | undefined, draw: (shift: number) => void): void;
  /** Lets the next `hold` cut short a scroll in progress. */
  interrupt(): void;
}

export function trackScrollPosition(scroller: HTMLElement, onRest: () => void): ScrollPosition {
  let knownTop = scroller.scrollTop;
  let shift = 0;
  let gliding: ReturnType<typeof setTimeout> | undefined;
  const lowestTop = () => scroller.scrollHeight - scroller.clientHeight;
  const isFar = (distance: number) => distance > 2 * scroller.clientHeight;

  function interrupt(): void {
    clearTimeout(gliding);
    gliding = undefined;
  }

  function rest(): void {
    interrupt();
    onRest();
  }

  return {
    interrupt,
    top: () => (knownTop > 0 ? knownTop - shift : 0),
    isAtEnd: () => lowestTop() - scroller.scrollTop <= END_SLACK,
    canScroll: () => lowestTop() > 0,
    hasMoved: () => scroller.scrollTop !== knownTop,
    takeMove() {
      const moved = scroller.scrollTop - knownTop;
      if (moved === 0) return 0;
      knownTop = scroller.scrollTop;
      interrupt();
      if (!isFar(Math.abs(moved))) gliding = setTimeout(rest, REST_MS);
      return moved;
    },
    hold(top, draw) {
      // Near the chat's start, a shift would cut off its first rows or leave a gap above them.
      const isShifting = gliding !== undefined && top !== undefined && isFar(Math.min(top, knownTop));
      shift = isShifting ? Math.round(knownTop - top) : 0;
      draw(shift);
      const wanted = top === undefined ? lowestTop() : Math.max(0, Math.min(top + shift, lowestTop()));
      if (Math.abs(scroller.scrollTop - wanted) > 0.5) scroller.scrollTop = wanted;
      knownTop = scroller.scrollTop;
    },
  };
}
