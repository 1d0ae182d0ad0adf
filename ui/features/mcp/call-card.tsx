import type { ReactNode } from 'react';
import type { McpCardData } from '../../../shared/mcp';
import { Facts } from '../../components/facts';
import { Note } from '../../components/note';
import { Picture } from '../../components/picture';
import { RevealedText } from '../../components/revealed-text';
import type { ToolCardProps } from '../../shell/slots';
import './mcp.css';

export function CallCard({ chatId, row, card, isOpen }: ToolCardProps): ReactNode {
  const { server, endpoint, arguments: given, isCut, progress, images = [] } = card.data as McpCardData;
  const isWaiting = row.state === 'waiting';
  return (
    <div className="mcp-call">
      {(isWaiting || isOpen) && <Facts facts={{ 'MCP server': server, Endpoint: endpoint }} />}
      {isWaiting && given.length > 0 && (
        <dl className="facts mcp-arguments">
          {given.map(([name, text], position) => (
            <div key={position}>
              <dt>
                <RevealedText text={name} />
              </dt>
              <dd>
                {/* Blank lines take no room, so they cannot push the rest out of sight. */}
                {text.split('\n').map((line, at) => (
                  <div key={at}>
                    <RevealedText text={line} />
                  </div>
                ))}
              </dd>
            </div>
          ))}
        </dl>
      )}
      {isWaiting && isCut && <Note kind="info">The arguments are cut here. “Review full context” shows more.</Note>}
      {progress && <div className="mcp-aside mcp-progress">{progress}</div>}
      {images.map((blob, position) => (
        <Picture
          key={position}
          chatId={chatId}
          blob={blob}
          label={`Image ${position + 1} from ${server} that only you see`}
        />
      ))}
    </div>
  );
}
