import { useMemo, type ReactNode } from 'react';
import { hasFailed, type Carried, type Stateful } from '../../../../shared/github-actions';
import { Icon } from '../../../components/icon';
import { Note } from '../../../components/note';
import { useWholeText } from '../../../components/use-whole-text';
import type { ToolCardProps } from '../../../shell/slots';
import './actions.css';

const STATES: Record<string, { icon: string; word: string }> = {
  success: { icon: 'pass', word: 'Passed' },
  failure: { icon: 'error', word: 'Failed' },
  timed_out: { icon: 'error', word: 'Timed out' },
  startup_failure: { icon: 'error', word: 'Did not start' },
  cancelled: { icon: 'stop-circle', word: 'Cancelled' },
  skipped: { icon: 'circle-slash', word: 'Skipped' },
  action_required: { icon: 'warning', word: 'Action required' },
  in_progress: { icon: 'play-circle', word: 'In progress' },
};

export function stateWord({ state }: Stateful): string {
  return STATES[state]?.word ?? state.replace(/^./, (letter) => letter.toUpperCase()).replaceAll('_', ' ');
}

interface FrameProps<Data> extends Pick<ToolCardProps, 'chatId' | 'card'> {
  children(data: Data): ReactNode;
}

/** Loads a card's data, and puts its notes below it. */
export function Frame<Data extends { notes: string[] }>({ chatId, card, children }: FrameProps<Data>): ReactNode {
  const carried = card.data as Carried<Data>;
  const { text, problem } = useWholeText(chatId, 'blob' in carried ? carried.blob : undefined);
  const loaded = useMemo(() => (text ? (JSON.parse(text) as Data) : undefined), [text]);
  const data = 'inline' in carried ? carried.inline : loaded;
  if (problem) return <Note kind="warning">This card could not be loaded. {problem}</Note>;
  if (!data) return <p className="quiet-line">Loading…</p>;
  return (
    <div className="actions-card">
      {children(data)}
      {data.notes.map((note) => (
        <Note key={note} kind="info">
          {note}
        </Note>
      ))}
    </div>
  );
}

interface HeadlineProps {
  of: Stateful & { url: string };
  name: string;
  facts?: (string | false | undefined)[];
}

/** A run or a job: its state, its name as a link to GitHub, and what tells it from others. */
export function Headline({ of, name, facts = [] }: HeadlineProps): ReactNode {
  const tone = hasFailed(of) ? 'failed' : of.state === 'success' ? 'passed' : 'other';
  return (
    <div className={`actions-headline actions-${tone}`}>
      <Icon name={STATES[of.state]?.icon ?? 'circle-large'} />
      <div>
        <a href={of.url} title={of.url} rel="noreferrer">
          {name}
        </a>{' '}
        <span className="actions-facts">{[stateWord(of), ...facts].filter(Boolean).join(' · ')}</span>
      </div>
    </div>
  );
}

export function shortCommit(commit: string): string {
  return commit.slice(0, 7);
}
