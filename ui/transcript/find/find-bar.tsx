import { useEffect, useEffectEvent, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { useStore } from 'zustand';
import '../../components/fields.css';
import { exactCount } from '../../../shared/amounts';
import { IconButton } from '../../components/icon-button';
import { pressedKey } from '../../components/keys';
import { Note } from '../../components/note';
import { focusWhenMounted, rowOf } from '../keys/focus';
import { OpenAll } from '../rows/omission';
import { useView } from '../view';
import { countOf, createSearch, positionOf, type Results } from './search';
import { highlightMatches, showMatch, type Sighting } from './show-match';
import './find-bar.css';

const TYPING_PAUSE_MS = 150;
const LONGEST_QUERY = 1000;

interface FindBarProps {
  query: string;
  /** Whenever this changes, the field takes the focus. */
  requests: number;
  onChange(query: string): void;
  onClose(): void;
}

export function FindBar({ query, requests, onChange, onClose }: FindBarProps): ReactNode {
  const view = useView();
  const [search] = useState(() => createSearch(view));
  const { results, problem } = useStore(search.store);
  const sighting = useSighting(results);
  const [isComposing, setComposing] = useState(false);
  const field = useRef<HTMLInputElement>(null);
  const opener = useRef<HTMLElement>(null);
  const typingPause = useRef<ReturnType<typeof setTimeout>>(undefined);

  useEffect(() => {
    const { activeElement } = document;
    if (activeElement instanceof HTMLElement && !activeElement.closest('.find-bar')) opener.current = activeElement;
    field.current?.focus();
    field.current?.select();
  }, [requests]);

  useEffect(() => {
    if (!isComposing) typingPause.current = setTimeout(() => search.find(query), TYPING_PAUSE_MS);
    return () => clearTimeout(typingPause.current);
  }, [search, query, isComposing]);

  function step(direction: 1 | -1): void {
    clearTimeout(typingPause.current);
    void search.step(query, direction);
  }

  /** A reader who came from a message reads on at the match. Anyone else goes back to where they were. */
  function close(): void {
    const from = opener.current?.isConnected && opener.current !== document.body ? opener.current : null;
    const row = results?.current?.row;
    if (from && (row === undefined || rowOf(from) === undefined)) from.focus({ preventScroll: true });
    else void focusWhenMounted(view, row ?? view.viewport.readingRow());
    onClose();
  }

  const closeFromElsewhere = useEffectEvent((event: globalThis.KeyboardEvent) => {
    if (pressedKey({ nativeEvent: event }) !== 'Escape' || event.defaultPrevented || event.repeat) return;
    if (document.querySelector('dialog[open]')) return;
    event.preventDefault();
    event.stopPropagation();
    onClose();
  });

  // The body hears Escape after whatever else it could close, and before the composer stops the agent for it.
  useEffect(() => {
    document.body.addEventListener('keydown', closeFromElsewhere);
    return () => document.body.removeEventListener('keydown', closeFromElsewhere);
  }, []);

  function onKeyDown(event: KeyboardEvent): void {
    const key = pressedKey(event);
    if (key === 'Escape') close();
    else if (key === 'Enter' && event.target === field.current) step(event.shiftKey ? -1 : 1);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  const isStuck = !results?.current || undefined;
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- Escape works from any of its controls.
    <div className="find-bar" role="search" aria-label="Find in chat" onKeyDown={onKeyDown}>
      <input
        ref={field}
        type="text"
        className="text-input"
        aria-label="Find"
        placeholder="Find"
        spellCheck={false}
        maxLength={LONGEST_QUERY}
        value={query}
        onChange={({ target }) => onChange(target.value)}
        onCompositionStart={() => setComposing(true)}
        onCompositionEnd={() => setComposing(false)}
      />
      <span className={results && isStuck ? 'find-count find-none' : 'find-count'} role="status">
        {results && describe(results)}
      </span>
      <div className="find-buttons">
        <IconButton
          icon="arrow-up"
          label="Earlier match"
          title="Earlier match (Enter)"
          aria-disabled={isStuck}
          onClick={() => step(1)}
        />
        <IconButton
          icon="arrow-down"
          label="Later match"
          title="Later match (Shift+Enter)"
          aria-disabled={isStuck}
          onClick={() => step(-1)}
        />
        <IconButton icon="close" label="Close find" title="Close (Escape)" onClick={close} />
      </div>
      <div className="find-note" aria-live="polite">
        {sighting && <SightingNote sighting={sighting} />}
      </div>
      {problem && <Note kind="error">The chat could not be searched. {problem}</Note>}
    </div>
  );
}

/** Shows the current match, and says where it was found. */
function useSighting(results: Results | undefined): Sighting | undefined {
  const view = useView();
  const [sighting, setSighting] = useState<Sighting>();
  useEffect(() => {
    if (!results?.current) return undefined;
    void showMatch(view, results.query, results.current).then(setSighting);
    return highlightMatches(results.query, results.current);
  }, [view, results]);
  return results?.current && sighting;
}

function SightingNote({ sighting }: { sighting: Sighting }): ReactNode {
  if (sighting.kind === 'drawn') return <span className="visually-hidden">{sighting.excerpt}</span>;
  return (
    <p>
      {sighting.kind === 'omitted' ? 'This match is beyond the preview.' : 'This match is in the Markdown source.'}{' '}
      <OpenAll index={sighting.row} />
    </p>
  );
}

function describe(results: Results): string {
  if (!results.current) return 'No results';
  const [position, total] = [positionOf(results, results.current) + 1, countOf(results)];
  return `${exactCount(position)} of ${exactCount(total)}${results.hasMore ? '+' : ''}`;
}
