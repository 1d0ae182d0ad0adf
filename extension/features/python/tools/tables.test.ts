import { expect, test } from 'vitest';
import { tablesOf } from './tables';

test('records make one table for each name, whether they come in a list or one by one', () => {
  const tables = tablesOf([
    { name: 'sales', value: [{ city: 'Oslo', total: 3 }] },
    { value: 42 },
    { name: 'sales', value: { city: 'Rome', tags: ['a'], total: null } },
  ]);
  expect(tables).toMatchObject([
    {
      name: 'sales',
      columns: ['city', 'total', 'tags'],
      rows: [
        ['Oslo', '3', ''],
        ['Rome', 'null', '["a"]'],
      ],
    },
    { name: undefined, columns: ['value'], rows: [['42']] },
  ]);
});

test('a large table is cut to fit a card, and says by how much', () => {
  const record = Object.fromEntries(Array.from({ length: 30 }, (_, column) => [`c${column}`, 'x'.repeat(500)]));
  const [table] = tablesOf([{ value: Array.from({ length: 1000 }, () => record) }]);
  expect(JSON.stringify(table).length).toBeLessThan(13_000);
  expect([table.rows.length + table.omittedRows, table.columns.length + table.omittedColumns]).toEqual([1000, 30]);
});
