import type { ReactNode } from 'react';

export interface Bars {
  /** Chooses their colour. */
  kind: string;
  spans: { start: number; end: number }[];
}

const WIDTH = 1000;

/** Bars on a scale from 0 to `whole`. Those of one kind are one path, however many they are. Later kinds lie on top. */
export function Track({ whole, bars }: { whole: number; bars: Bars[] }): ReactNode {
  const x = (value: number) => ((WIDTH * value) / (whole || 1)).toFixed(2);
  return (
    <svg className="timeline-track" viewBox={`0 0 ${WIDTH} 1`} preserveAspectRatio="none" aria-hidden="true">
      {bars.map(({ kind, spans }) => (
        <path
          key={kind}
          className={`timeline-${kind}`}
          d={spans.map(({ start, end }) => `M${x(start)} 0H${x(end)}V1H${x(start)}Z`).join('')}
        />
      ))}
    </svg>
  );
}

/** A bar from the start of the scale. Zero has none. */
export function amount(kind: string, value: number = 0): Bars {
  return { kind, spans: value > 0 ? [{ start: 0, end: value }] : [] };
}
