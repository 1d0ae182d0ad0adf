import type { ReactNode } from 'react';

export interface Bars {
  /** Chooses their colour. */
  kind: string;
  spans: Span[];
}

interface Span {
  start: number;
  end: number;
  /** From 0 to 1. By default it fills the track. */
  height?: number;
}

const WIDTH = 1000;
const COLUMNS = 60;

/** Bars on a scale from 0 to `whole`. Those of one kind are one path, however many they are. Later kinds lie on top. */
export function Track({ whole, bars }: { whole: number; bars: Bars[] }): ReactNode {
  const x = (value: number) => ((WIDTH * value) / (whole || 1)).toFixed(2);
  return (
    <svg className="timeline-track" viewBox={`0 0 ${WIDTH} 1`} preserveAspectRatio="none" aria-hidden="true">
      {bars.map(({ kind, spans }) => (
        <path
          key={kind}
          className={`timeline-${kind}`}
          d={spans
            .map(({ start, end, height = 1 }) => `M${x(start)} 1V${(1 - height).toFixed(2)}H${x(end)}V1Z`)
            .join('')}
        />
      ))}
    </svg>
  );
}

/** A bar from the start of the scale. Zero has none. */
export function amount(kind: string, value: number = 0): Bars {
  return { kind, spans: value > 0 ? [{ start: 0, end: value }] : [] };
}

/** Too many spans would blur into a full track, so they become columns as high as the share that they cover. */
export function legible(spans: Span[], whole: number): Span[] {
  if (spans.length <= COLUMNS / 2) return spans;
  const width = whole / COLUMNS;
  return Array.from({ length: COLUMNS }, (_, column) => {
    const [from, to] = [column * width, (column + 1) * width];
    const covered = spans.reduce(
      (sum, { start, end }) => sum + Math.max(Math.min(end, to) - Math.max(start, from), 0),
      0,
    );
    return { start: from, end: to, height: covered / width };
  }).filter(({ height }) => height > 0);
}
