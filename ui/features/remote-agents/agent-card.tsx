import type { ReactNode } from 'react';
import type { AgentCardData } from '../../../shared/agents';
import { counted } from '../../../shared/amounts';
import { Icon } from '../../components/icon';
import { IconButton } from '../../components/icon-button';
import { reportProblem } from '../../shell/problems';
import { rpc } from '../../shell/rpc';
import type { ToolCardProps } from '../../shell/slots';
import './agents.css';

export function AgentCard({ chatId, row, card, isOpen }: ToolCardProps): ReactNode {
  const { origin, message, files, withheld, answer, returned = [] } = card.data as AgentCardData;
  const showsRequest = isOpen || row.state === 'waiting';
  const save = (name: string, blob: string) =>
    rpc.request('agents/save-file', { chatId, name, blob }).catch(reportProblem);
  return (
    <div className="agent-card">
      {showsRequest && <p className="agent-quiet">To {origin}</p>}
      {showsRequest && message && <p className="agent-text">{message}</p>}
      {showsRequest && files.length > 0 && (
        <ul aria-label="Files to send">
          {files.map(({ name, bytes }, position) => (
            <li key={position}>
              <Icon name="file" />
              <span>
                {name} <span className="agent-quiet">{counted(bytes, 'byte')}</span>
              </span>
            </li>
          ))}
        </ul>
      )}
      {withheld.map((cause, position) => (
        <p key={position} className="agent-quiet">
          Not sent: {cause}
        </p>
      ))}
      {answer && <p className="agent-text">{answer}</p>}
      {returned.length > 0 && (
        <ul aria-label="Returned files">
          {returned.map(({ name, blob, problem }, position) => (
            <li key={position}>
              <Icon name={problem ? 'warning' : 'file'} />
              <span>
                {name} {problem && <span className="agent-quiet">{problem}</span>}
              </span>
              <IconButton icon="save-as" label={`Save ${name} as…`} onClick={() => save(name, blob)} />
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
