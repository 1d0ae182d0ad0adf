import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { TimelineEntry, TurnTimeline } from '../../../shared/timeline';
import { Dialog } from '../../components/dialog';
import { IconButton } from '../../components/icon-button';
import { announce } from '../../components/live-region';
import { Note } from '../../components/note';
import { useShowsTokens } from '../../shell/chat-store';
import type { DialogProps } from '../../shell/slots';
import { EntryList } from './entry-list';
import { TimeLanes, TokenBars } from './overview';
import './timeline.css';
import { useTurn } from './use-turn';
import { entryInFull, lengthOf, tokensOf, turnInShort } from './wording';

const ORDERS = {
  'In order': () => 0,
  Slowest: (entry: TimelineEntry) => lengthOf([entry]),
  'Most tokens': (entry: TimelineEntry) => tokensOf(entry) ?? 0,
};
type Order = keyof typeof ORDERS;

export function TimelineDialog({ chatId, row: firstRow, close }: DialogProps): ReactNode {
  const [row, setRow] = useState(firstRow);
  const loaded = useTurn(chatId, row);
  if (!loaded) return null;
  const { turn, problem } = loaded;
  return (
    <Dialog title="Timeline" className="timeline-dialog" close={close}>
      <div className="dialog-content">
        {problem && <Note kind="error">{problem}</Note>}
        {!problem && !turn && <p>No turn has run here yet.</p>}
        {turn && <Heading turn={turn} show={setRow} />}
        {turn && <Picture key={turn.row} turn={turn} />}
      </div>
    </Dialog>
  );
}

function Heading({ turn, show }: { turn: TurnTimeline; show(row: number): void }): ReactNode {
  const { row, message, previous, next } = turn;
  const figures = turnInShort(turn);

  // Once for each turn, and not each time that a running one grows.
  const announced = useRef<number>(undefined);
  useEffect(() => {
    if (announced.current !== row) announce(`${message}: ${figures.join(', ')}.`);
    announced.current = row;
  });

  const step = (icon: string, label: string, to: number | undefined) => (
    <IconButton
      icon={icon}
      label={label}
      aria-disabled={to === undefined || undefined}
      onClick={() => to !== undefined && show(to)}
    />
  );
  return (
    <div className="timeline-heading">
      <div>
        <p className="timeline-message" title={message} dir="auto">
          {message}
        </p>
        <p className="timeline-quiet">{figures.join(' · ')}</p>
      </div>
      {step('chevron-left', 'Previous turn', previous)}
      {step('chevron-right', 'Next turn', next)}
    </div>
  );
}

function Picture({ turn }: { turn: TurnTimeline }): ReactNode {
  const showsTokens = useShowsTokens();
  const [order, setOrder] = useState<Order>('In order');
  // By its place in the turn, which stays while a running turn's ranking changes.
  const [chosen, setChosen] = useState<number>();
  const weightOf = ORDERS[order];
  const entries = turn.entries.toSorted((a, b) => weightOf(b) - weightOf(a));
  const active = Math.max(entries.indexOf(turn.entries[chosen ?? -1]!), 0);
  const entry = entries[active];
  const offered = (Object.keys(ORDERS) as Order[]).filter((name) => showsTokens || name !== 'Most tokens');

  function reorder(name: Order): void {
    setOrder(name);
    setChosen(undefined);
  }

  return (
    <>
      <TimeLanes turn={turn} marked={entry} />
      {showsTokens && entry && <TokenBars turn={turn} />}
      {entry && (
        <>
          <fieldset className="timeline-orders" aria-label="Order">
            {offered.map((name) => (
              <button key={name} type="button" aria-pressed={name === order} onClick={() => reorder(name)}>
                {name}
              </button>
            ))}
          </fieldset>
          <EntryList
            key={order}
            entries={entries}
            scale={
              order === 'Most tokens'
                ? { of: 'tokens', whole: weightOf(entries[0]!) }
                : { of: 'time', whole: turn.milliseconds }
            }
            active={active}
            onMove={(index) => setChosen(turn.entries.indexOf(entries[index]!))}
          />
          <p className="timeline-detail">
            {entry.label}: <span className="timeline-quiet">{entryInFull(entry, showsTokens)}</span>
          </p>
        </>
      )}
    </>
  );
}
