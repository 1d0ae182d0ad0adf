import { createElement, useEffect, useState, type ReactNode } from 'react';
import type { Card } from '../../../shared/cards';
import type { Activity } from '../../../shared/chats';
import type { ToolRow } from '../../../shared/rows';
import { callStates } from '../../components/call-states';
import { formatDuration } from '../../components/duration';
import { Icon } from '../../components/icon';
import { features } from '../../features';
import { Boundary } from '../../shell/boundary';
import { useChat } from '../../shell/chat-store';
import type { RowProps, ToolCardKind, ToolCardProps } from '../../shell/slots';
import { useExpanded } from '../view';
import { Approval } from './approval';
import { DetailsToggle } from './details-toggle';
import { Footprint, FootprintDetails } from './footprint';
import { ResultImages } from './result-images';
import { ToolDetails } from './tool-details';

const ANSWERED_ELSEWHERE = new Set<Activity['kind'] | undefined>(['elsewhere', 'read-only']);

export function ToolCard({ chatId, index, row }: RowProps<ToolRow>): ReactNode {
  const [isOpen, toggle] = useExpanded(index, false, row.showsResult);
  const [isCardShown, setCardShown] = useState(false);
  const isWaiting = row.state === 'waiting';
  const isAnsweredHere = useChat(({ chat }) => isWaiting && !ANSWERED_ELSEWHERE.has(chat?.activity.kind));
  const kind = row.card && kindOf(row.card);
  const hasBody = isOpen || isWaiting || kind?.isShown?.(row);
  const isUnclipped =
    isOpen || (hasBody && row.state !== 'running') || row.state === 'failed' || kind?.speaksToUser || kind?.wraps;
  const Controls = kind?.Approval ?? Approval;
  const { icon, text } = kind?.mark?.(row) ?? callStates[row.state];
  return (
    <div className={`tool tool-${row.state}`}>
      {/* The toggle covers the heading, so only the whole line can have the tooltip. */}
      <div className="quiet-line" title={isUnclipped ? undefined : [row.title, row.summary].filter(Boolean).join('\n')}>
        <span className={row.state === 'running' ? 'tool-state working' : 'tool-state'}>
          <Icon name={icon} />
          <span className="visually-hidden">{text}: </span>
        </span>
        <h2 className={isUnclipped ? 'row-title line-text' : 'row-title line-text line-clipped'} data-findable>
          <span className="tool-title">{row.title}</span>{' '}
          {row.summary && <span className="tool-summary">{row.summary}</span>}
        </h2>
        {row.automatic && !kind?.speaksToUser && <span className="tool-time">Automatic</span>}
        {!kind?.speaksToUser && <Footprint row={row} />}
        {row.milliseconds !== undefined && !kind?.speaksToUser && (
          <span className="tool-time tool-duration">{formatDuration(row.milliseconds)}</span>
        )}
        <DetailsToggle isOpen={isOpen} onToggle={toggle} />
      </div>
      <ChangeFooter chatId={chatId} index={index} row={row} />
      {hasBody && (
        <div className="tool-body">
          {row.card && (
            <Boundary name="This card">
              <CardBody chatId={chatId} index={index} row={row} card={row.card} isOpen={isOpen} />
              <Presence report={setCardShown} />
            </Boundary>
          )}
          {isOpen && (
            <ToolDetails chatId={chatId} index={index} row={row} isFolded={kind?.coversResult && !row.showsResult} />
          )}
          {isOpen && <FootprintDetails row={row} />}
          {isAnsweredHere && (
            <Boundary key={row.timesAsked} name="These controls">
              <Controls chatId={chatId} index={index} row={row} canAllow={!row.card || isCardShown} />
            </Boundary>
          )}
        </div>
      )}
      {!kind?.showsImages && <ResultImages chatId={chatId} index={index} row={row} />}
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

function kindOf({ kind }: Card): ToolCardKind | undefined {
  return features.map(({ toolCards }) => toolCards?.[kind]).find(Boolean);
}

function CardBody(props: ToolCardProps): ReactNode {
  const body = kindOf(props.card)?.Body;
  if (!body) throw new Error(`No feature draws "${props.card.kind}" cards.`);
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
