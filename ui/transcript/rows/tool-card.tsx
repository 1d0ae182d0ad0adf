import { createElement, useEffect, useState, type ReactNode } from 'react';
import type { Activity } from '../../../shared/chats';
import type { ToolRow } from '../../../shared/rows';
import { Icon } from '../../components/icon';
import { features } from '../../features';
import { Boundary } from '../../shell/boundary';
import { useChat } from '../../shell/chat-store';
import type { RowProps, ToolCardProps } from '../../shell/slots';
import { useExpanded } from '../view';
import { Approval } from './approval';
import { DetailsToggle } from './details-toggle';
import { ToolDetails } from './tool-details';

const states: Record<ToolRow['state'], { icon: string; text: string }> = {
  queued: { icon: 'circle-large', text: 'Queued' },
  waiting: { icon: 'shield', text: 'Needs your approval' },
  running: { icon: 'circle-small-filled', text: 'Running' },
  completed: { icon: 'check', text: 'Done' },
  failed: { icon: 'error', text: 'Failed' },
  denied: { icon: 'circle-slash', text: 'Denied' },
  cancelled: { icon: 'debug-stop', text: 'Cancelled' },
};

const ANSWERED_ELSEWHERE = new Set<Activity['kind'] | undefined>(['elsewhere', 'read-only']);

export function ToolCard({ chatId, index, row }: RowProps<ToolRow>): ReactNode {
  const [isOpen, toggle] = useExpanded(index);
  const [isCardShown, setCardShown] = useState(false);
  const isWaiting = row.state === 'waiting';
  const isAnsweredHere = useChat(({ chat }) => isWaiting && !ANSWERED_ELSEWHERE.has(chat?.activity.kind));
  const isUnclipped = isOpen || isWaiting || row.state === 'failed';
  const { icon, text } = states[row.state];
  return (
    <div className={`tool tool-${row.state}`}>
      <div className="quiet-line">
        <span className={row.state === 'running' ? 'tool-state working' : 'tool-state'}>
          <Icon name={icon} />
          <span className="visually-hidden">{text}: </span>
        </span>
        <h2 className={isUnclipped ? 'row-title line-text' : 'row-title line-text line-clipped'} data-findable>
          <span className="tool-title">{row.title}</span>{' '}
          {row.summary && <span className="tool-summary">{row.summary}</span>}
        </h2>
        {row.milliseconds !== undefined && <span className="tool-time">{formatDuration(row.milliseconds)}</span>}
        <DetailsToggle isOpen={isOpen} onToggle={toggle} />
      </div>
      <ChangeFooter chatId={chatId} index={index} row={row} />
      {(isOpen || isWaiting) && (
        <div className="tool-body">
          {row.card && (
            <Boundary name="This card">
              <CardBody chatId={chatId} index={index} row={row} card={row.card} />
              <Presence report={setCardShown} />
            </Boundary>
          )}
          {isOpen && <ToolDetails chatId={chatId} index={index} row={row} />}
          {isAnsweredHere && <Approval chatId={chatId} index={index} row={row} canAllow={!row.card || isCardShown} />}
        </div>
      )}
    </div>
  );
}

function ChangeFooter(props: RowProps<ToolRow>): ReactNode {
  const { changeId } = props.row;
  const footer = changeId && features.find(({ changeFooter }) => changeFooter)?.changeFooter;
  if (!footer) return null;
  return (
    <div className="tool-footer">
      <Boundary name="This change">{createElement(footer, { ...props, changeId })}</Boundary>
    </div>
  );
}

function CardBody(props: ToolCardProps): ReactNode {
  const { kind } = props.card;
  const body = features.map(({ toolCards }) => toolCards?.[kind]).find(Boolean);
  if (!body) throw new Error(`No feature draws "${kind}" cards.`);
  return createElement(body, props);
}

/** Beside a card in its boundary, this is mounted only while that card has loaded and not failed. */
function Presence({ report }: { report(isShown: boolean): void }): ReactNode {
  useEffect(() => {
    report(true);
    return () => report(false);
  }, [report]);
  return null;
}

function formatDuration(milliseconds: number): string {
  if (milliseconds < 1000) return `${Math.round(milliseconds)} ms`;
  if (milliseconds < 60_000) return `${(milliseconds / 1000).toFixed(1)} s`;
  const seconds = Math.round(milliseconds / 1000);
  return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}
