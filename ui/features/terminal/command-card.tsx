import { useEffect, useState, type ReactNode } from 'react';
import type { CommandCardData } from '../../../shared/commands';
import type { ToolRow } from '../../../shared/rows';
import { Icon } from '../../components/icon';
import { Note } from '../../components/note';
import { Output } from '../../components/output';
import type { ToolCardProps } from '../../shell/slots';
import { Blocked } from './blocked';
import { CommandText } from './command-text';
import './command.css';
import { useDraft } from './drafts';

const GLIMPSE_LINES = 8;

export function CommandCard({ chatId, index, row, card, isOpen }: ToolCardProps): ReactNode {
  const data = card.data as CommandCardData;
  const [{ command: edited }] = useDraft(chatId, index);
  const isWaiting = row.state === 'waiting';
  const isWhole = isOpen || isWaiting;
  const output = isOpen ? data.output : data.output?.split('\n').slice(-GLIMPSE_LINES).join('\n');
  return (
    <div className="command">
      {isWhole && data.reason && <p className="command-reason">{data.reason}</p>}
      {isWhole && !(isWaiting && edited !== undefined) && (
        <pre className="command-box" role="group" aria-label="Command">
          <CommandText text={data.command} />
        </pre>
      )}
      {isWhole && data.detail && <Output label="Details" text={data.detail} />}
      {output && (isOpen || row.state !== 'completed') && <Output label="Output" text={output} followsEnd />}
      {(isWhole || row.state === 'running') && <Facts data={data} row={row} />}
      {data.warning && <Note kind="warning">{data.warning}</Note>}
      {data.blocked && (
        <Blocked chatId={chatId} index={index} blocked={data.blocked} canRepeat={row.tool !== 'terminal/start'} />
      )}
    </div>
  );
}

function Facts({ data, row }: { data: CommandCardData; row: ToolRow }): ReactNode {
  const { cwd, exitCode, isEdited, startedAt, timeoutSeconds } = data;
  const [icon, confinement] = confinementOf(data);
  return (
    <ul className="command-facts">
      <li>
        <Icon name="folder" />
        <span>In {cwd === '.' ? 'the workspace folder' : <CommandText text={cwd} />}</span>
      </li>
      <li>
        <Icon name={icon} />
        <span>{confinement}</span>
      </li>
      {row.allowedBy && <li>{row.allowedBy === 'rule' ? 'Allowed by a rule' : 'Allowed by Auto'}</li>}
      {isEdited && <li>Edited by you</li>}
      {exitCode !== undefined && <li>Exit code {exitCode}</li>}
      {row.state === 'running' && startedAt !== undefined && <Elapsed since={startedAt} limit={timeoutSeconds} />}
    </ul>
  );
}

function confinementOf({ sandbox, onlyReads, whyUnsandboxed = '' }: CommandCardData): [icon: string, text: string] {
  if (onlyReads) return ['eye', 'Only reads'];
  if (sandbox === 'off') return ['unlock', `Not sandboxed. ${whyUnsandboxed}`];
  return sandbox === 'on' ? ['lock', 'Sandboxed, no network'] : ['globe', 'Sandboxed, with network'];
}

/** A remote host's clock may be ahead of this one. */
function Elapsed({ since, limit }: { since: number; limit?: number }): ReactNode {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  return (
    <li>
      {Math.max(Math.floor((now - since) / 1000), 0)} s{limit !== undefined && ` of ${limit} s`}
    </li>
  );
}
