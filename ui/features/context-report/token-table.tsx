import { useState, type ReactNode } from 'react';
import { exactCount } from '../../../shared/amounts';
import type { ContextLine } from '../../../shared/contract/context';
import { Icon } from '../../components/icon';

export interface TableLine extends ContextLine {
  /** Names its colour in the bar. */
  swatch?: string;
  isExact?: boolean;
}

export function TokenTable({ heading, lines }: { heading: string; lines: TableLine[] }): ReactNode {
  return (
    <table className="context-table" aria-label={heading}>
      <thead>
        <tr>
          <th scope="col">{heading}</th>
          <th scope="col">Tokens</th>
        </tr>
      </thead>
      {lines.map((line) => (
        <Part key={line.name} line={line} />
      ))}
    </table>
  );
}

function Part({ line }: { line: TableLine }): ReactNode {
  const { name, swatch, items = [] } = line;
  const [isOpen, setOpen] = useState(false);
  return (
    <tbody>
      <tr>
        <th scope="row">
          <span className="context-name">
            {swatch && <span className={`context-swatch context-swatch-${swatch}`} />}
            {items.length === 0 ? (
              name
            ) : (
              <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
                {name} <Icon name={isOpen ? 'chevron-down' : 'chevron-right'} />
              </button>
            )}
          </span>
        </th>
        <Tokens line={line} />
      </tr>
      {isOpen &&
        items.map((item, index) => (
          <tr key={index} className="context-item">
            <th scope="row">{item.name}</th>
            <Tokens line={item} />
          </tr>
        ))}
    </tbody>
  );
}

function Tokens({ line: { tokens, isExact } }: { line: TableLine }): ReactNode {
  return <td>{tokens !== undefined && `${isExact ? '' : '≈'}${exactCount(tokens)}`}</td>;
}
