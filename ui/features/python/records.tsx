import type { ReactNode } from 'react';
import { counted, exactCount } from '../../../shared/amounts';
import type { RecordTable } from '../../../shared/python';
import { Part } from './part';

const NUMBER_OR_BLANK = /^(-?\d+(\.\d+)?(e[-+]?\d+)?)?$/i;

export function Records({ table }: { table: RecordTable }): ReactNode {
  const { columns, rows } = table;
  const name = `${table.name || 'Records'}, ${describeSize(table)}`;
  if (columns.length === 0) return <p className="python-caption">{name}</p>;
  const classes = columns.map((_, column) =>
    rows.every((cells) => NUMBER_OR_BLANK.test(cells[column] ?? '')) ? 'python-number' : undefined,
  );
  return (
    <Part name={name}>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- It scrolls, so keys must reach it. */}
      <div className="python-records" role="group" aria-label={table.name || 'Records'} tabIndex={0}>
        <table aria-label={name}>
          <thead>
            <tr>
              {columns.map((heading, column) => (
                <th key={column} scope="col" className={classes[column]}>
                  {heading.trim() ? <div>{heading}</div> : <span className="visually-hidden">Unnamed</span>}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((cells, position) => (
              <tr key={position}>
                {columns.map((_, column) => (
                  <td key={column} className={classes[column]}>
                    <div>{cells[column]}</div>
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Part>
  );
}

/** Such as "3 rows", or "first 50 of 1,200 rows, first 12 of 14 columns". */
function describeSize({ rows, columns, omittedRows, omittedColumns }: RecordTable): string {
  const height = omittedRows > 0 ? firstOf(rows.length, omittedRows, 'row') : counted(rows.length, 'row');
  return omittedColumns > 0 ? `${height}, ${firstOf(columns.length, omittedColumns, 'column')}` : height;
}

function firstOf(shown: number, omitted: number, noun: string): string {
  return `first ${exactCount(shown)} of ${counted(shown + omitted, noun)}`;
}
