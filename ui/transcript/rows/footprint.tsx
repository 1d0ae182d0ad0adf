import type { ReactNode } from 'react';
import { compactCount, exactCount } from '../../../shared/amounts';
import type { ToolRow } from '../../../shared/rows';
import { useShowsTokens } from '../../shell/chat-store';

/** What a finished call adds to the model's context, for its one line. */
export function Footprint({ row }: { row: ToolRow }): ReactNode {
  const { argumentTokens = 0, resultTokens } = row;
  if (!useShowsTokens() || resultTokens === undefined) return null;
  return (
    <span className="tool-time tool-tokens">
      ≈{compactCount(argumentTokens + resultTokens)}
      <span className="visually-hidden"> tokens</span>
    </span>
  );
}

export function FootprintDetails({ row }: { row: ToolRow }): ReactNode {
  if (!useShowsTokens() || row.resultTokens === undefined) return null;
  return <p className="tool-footprint">{inFull(row, row.resultTokens)}</p>;
}

function inFull({ argumentTokens }: ToolRow, resultTokens: number): string {
  const input = argumentTokens === undefined ? '' : `≈${exactCount(argumentTokens)} tokens of input and `;
  return `In the context: ${input}≈${exactCount(resultTokens)} tokens of result`;
}
