import { useEffect, useState, type ReactNode } from 'react';
import { exactCount } from '../../../shared/amounts';
import type { Result } from '../../../shared/contract';
import { messageOf } from '../../../shared/errors';
import type { SubagentCardData, SubagentLine } from '../../../shared/subagents';
import { callStates } from '../../components/call-states';
import { Icon } from '../../components/icon';
import { rpc } from '../../shell/rpc';
import type { ToolCardProps } from '../../shell/slots';
import './subagents.css';

export function SubagentCard({ chatId, card }: ToolCardProps): ReactNode {
  const { task, calls, callCount, transcript } = card.data as SubagentCardData;
  const stored = useStoredLines(chatId, transcript);
  const { lines, omitted } = stored && 'lines' in stored ? stored : { lines: calls, omitted: callCount - calls.length };
  return (
    <div className="subagent" role="group" aria-label="Subagent">
      <p className="subagent-task">{task}</p>
      {omitted > 0 && <p className="quiet-line">{exactCount(omitted)} earlier</p>}
      {lines.length > 0 && (
        <ol>
          {lines.map((line, position) => (
            <Line key={omitted + position} {...line} />
          ))}
        </ol>
      )}
      {stored && 'problem' in stored && <p className="quiet-line">The rest could not be loaded. {stored.problem}</p>}
    </div>
  );
}

function Line({ text, state, summary }: SubagentLine): ReactNode {
  const shown = state ? callStates[state] : { icon: 'comment', text: 'Message' };
  return (
    <li className="quiet-line" data-state={state}>
      <Icon name={shown.icon} />
      <span className="visually-hidden">{shown.text}: </span>
      <span className="line-text">{summary ? `${text} · ${summary}` : text}</span>
    </li>
  );
}

type Stored = Result<'subagents/lines'> | { problem: string };

function useStoredLines(chatId: string, transcript: string | undefined): Stored | undefined {
  const [stored, setStored] = useState<Stored>();
  useEffect(() => {
    if (!transcript) return;
    rpc
      .request('subagents/lines', { chatId, transcript })
      .then(setStored, (error: unknown) => setStored({ problem: messageOf(error) }));
  }, [chatId, transcript]);
  return stored;
}
