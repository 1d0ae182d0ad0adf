import { counted } from '../../../../shared/amounts';
import { isObject, objectIn } from '../../../core/json';
import { oneLine } from '../../../core/text';

export interface Cell {
  type: string;
  source: string;
  outputCount: number;
}

/** Undefined unless the text is a notebook of format 4. */
export function readCells(text: string): Cell[] | undefined {
  const { cells } = objectIn(text);
  if (!Array.isArray(cells)) return undefined;
  const read = cells.map(readCell);
  return read.every((cell) => cell !== undefined) ? read : undefined;
}

/** The cells as one text. Numbers are for the model: in a diff, one new cell would change all that follow. */
export function showCells(cells: Cell[], style: 'numbered' | 'plain'): string {
  const shown = cells.map(({ type, source, outputCount }, index) => {
    const name = style === 'numbered' ? `cell ${index + 1}: ${type}` : `${type} cell`;
    const outputs = outputCount > 0 ? `, ${counted(outputCount, 'output')} not shown` : '';
    return `--- ${name}${outputs} ---\n${source && `${source}\n`}`;
  });
  return shown.join('');
}

function readCell(cell: unknown): Cell | undefined {
  if (!isObject(cell) || typeof cell.cell_type !== 'string') return undefined;
  const pieces = [cell.source].flat();
  if (!pieces.every((piece) => typeof piece === 'string')) return undefined;
  const outputCount = Array.isArray(cell.outputs) ? cell.outputs.length : 0;
  return { type: oneLine(cell.cell_type, 20), source: pieces.join(''), outputCount };
}
