import type { ReactNode } from 'react';
import { compactCount, counted } from '../../../shared/amounts';
import type { Lane, Stretch, TurnTimeline } from '../../../shared/timeline';
import { formatDuration } from '../../components/duration';
import { amount, legible, Track, type Bars } from './track';
import { lengthOf, shareOf } from './wording';

const LANE_NAMES: [Lane, string][] = [
  ['model', 'Model'],
  ['tool', 'Tools'],
  ['user', 'Waiting for you'],
  ['retry', 'Waiting to retry'],
];

/** One lane for each use of time, on the turn's own clock. `marked` is picked out in all of them. */
export function TimeLanes({ turn, marked }: { turn: TurnTimeline; marked?: Stretch }): ReactNode {
  const { stretches, milliseconds } = turn;
  const rest = milliseconds - lengthOf(stretches);
  const figure = (length: number) => [formatDuration(length), shareOf(length, milliseconds)];
  return (
    <section>
      <h3>Time</h3>
      <dl className="timeline-lanes">
        {LANE_NAMES.map(([kind, name]) => {
          const spans = stretches.filter(({ lane }) => lane === kind);
          if (kind === 'retry' && spans.length === 0) return null;
          const bars = [
            { kind, spans: legible(spans, milliseconds) },
            { kind: 'marked', spans: marked ? [marked] : [] },
          ];
          return <Line key={kind} name={name} figures={figure(lengthOf(spans))} whole={milliseconds} bars={bars} />;
        })}
        {rest > milliseconds / 100 && (
          <Line
            name="Between steps"
            figures={figure(rest)}
            whole={milliseconds}
            bars={[{ kind: 'rest', spans: legible(gapsIn(turn), milliseconds) }]}
          />
        )}
      </dl>
    </section>
  );
}

export function TokenBars({ turn: { tokens, unreported } }: { turn: TurnTimeline }): ReactNode {
  const { input, cached, output, results } = tokens;
  const fresh = input === undefined ? undefined : Math.max(input - (cached ?? 0), 0);
  const total = (input ?? 0) + (output ?? 0);
  const whole = Math.max(total, results ?? 0);
  const line = (name: string, kind: string, count: number | undefined) =>
    count !== undefined && (
      <Line
        name={name}
        figures={[compactCount(count), shareOf(count, total)]}
        whole={whole}
        bars={[amount(kind, count)]}
      />
    );
  return (
    <section>
      <h3>Tokens</h3>
      <dl className="timeline-lanes">
        {line('Cached input', 'rest', cached || undefined)}
        {line(cached ? 'New input' : 'Input', 'model', fresh)}
        {line('Output', 'model', output)}
        {results !== undefined && (
          <Line
            name="Tool results"
            figures={[`≈${compactCount(results)}`]}
            whole={whole}
            bars={[amount('tool', results)]}
          />
        )}
      </dl>
      {unreported > 0 && <p className="timeline-quiet">No full report came for {counted(unreported, 'request')}.</p>}
    </section>
  );
}

interface LineProps {
  name: string;
  /** The amount, and its share. */
  figures: string[];
  whole: number;
  bars: Bars[];
}

function Line({ name, figures: [figure, share], whole, bars }: LineProps): ReactNode {
  return (
    <div>
      <dt>{name}</dt>
      <dd>
        <Track whole={whole} bars={bars} />
        <span className="timeline-figure">{figure}</span> <span className="timeline-share">{share}</span>
      </dd>
    </div>
  );
}

function gapsIn({ stretches, milliseconds }: TurnTimeline): Bars['spans'] {
  return [0, ...stretches.map(({ end }) => end)]
    .map((start, position) => ({ start, end: stretches[position]?.start ?? milliseconds }))
    .filter(({ start, end }) => end > start);
}
