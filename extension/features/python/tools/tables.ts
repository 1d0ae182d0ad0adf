import type { RecordTable } from '../../../../shared/python';
import { oneLine } from '../../../core/text';
import type { Emitted } from '../interpreter';

const MOST_TABLES = 8;
const MOST_ROWS = 50;
const MOST_COLUMNS = 12;
const CELL_CHARACTERS = 120;
/** Of all the tables of a card, which travels with its row. */
const CARD_CHARACTERS = 12_000;

type Fields = Map<string, unknown>;

/** One table for each name, so that records emitted one by one read like a list of them. */
export function tablesOf(emitted: Emitted[]): RecordTable[] {
  const groups = new Map<string | undefined, unknown[]>();
  for (const { name, value } of emitted) {
    const values = groups.get(name) ?? groups.set(name, []).get(name)!;
    for (const each of Array.isArray(value) ? value : [value]) values.push(each);
  }
  const shown = [...groups].slice(0, MOST_TABLES);
  return shown.map(([name, values]) => tableOf(name, values.map(fieldsOf), CARD_CHARACTERS / shown.length));
}

function tableOf(name: string | undefined, records: Fields[], room: number): RecordTable {
  const allKeys = [...new Set(records.flatMap((fields) => [...fields.keys()]))];
  const keys = allKeys.slice(0, MOST_COLUMNS);
  const rows: string[][] = [];
  for (const fields of records.slice(0, MOST_ROWS)) {
    const row = keys.map((key) => cellOf(fields.get(key)));
    room -= JSON.stringify(row).length;
    if (room < 0 && rows.length > 0) break;
    rows.push(row);
  }
  return {
    name: name && oneLine(name, CELL_CHARACTERS),
    columns: keys.map(cellOf),
    rows,
    omittedRows: records.length - rows.length,
    omittedColumns: allKeys.length - keys.length,
  };
}

function fieldsOf(value: unknown): Fields {
  if (Array.isArray(value)) return new Map(value.map((cell, position) => [String(position), cell]));
  return new Map(typeof value === 'object' && value !== null ? Object.entries(value) : [['value', value]]);
}

function cellOf(value: unknown): string {
  if (value === undefined) return '';
  return oneLine(typeof value === 'string' ? value : JSON.stringify(value), CELL_CHARACTERS);
}
