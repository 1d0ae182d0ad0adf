import { splitLines } from '../../core/workspace/lines';
import { Pace } from '../../core/workspace/pace';
import { isLikelySecret } from '../../core/workspace/secrets';
import { MAX_EDIT_BYTES, NotTextError, readSavedText, unsavedText } from '../../core/workspace/text-file';
import type { WalkedEntry } from '../../core/workspace/walk';
import type { Workspace } from '../../core/workspace/workspace';
import type { Coverage } from './coverage';
import { readCells, showCells } from './notebook/cells';
import { isNotebook } from './notebook/is-notebook';
import type { LinePattern } from './patterns';

/** Reads overlap because each may be a round trip to another machine. */
const READ_AHEAD = 16;
const EXCERPT_CHARACTERS = 240;

interface Reading {
  path: string;
  text: Promise<string>;
}

/** Yields `path:line: text` for each line that matches. */
export async function* matchingLines(
  workspace: Workspace,
  entries: AsyncIterable<WalkedEntry>,
  pattern: LinePattern,
  coverage: Coverage,
  signal: AbortSignal,
): AsyncGenerator<string> {
  const pace = new Pace(signal);
  for await (const { path, text } of readAhead(workspace, entries, coverage)) {
    const lines = splitLines(await text);
    if (lines.some((line) => line.length > pattern.maxLength)) {
      coverage.skip(path, `all but the first ${pattern.maxLength} characters of long lines`);
    }
    for (const [index, line] of lines.entries()) {
      if (pace.isDue()) await pace.rest();
      const column = pattern.find(line.slice(0, pattern.maxLength));
      if (column !== -1) yield `${path}:${index + 1}: ${excerpt(line, column)}`;
    }
  }
}

async function* readAhead(
  workspace: Workspace,
  entries: AsyncIterable<WalkedEntry>,
  coverage: Coverage,
): AsyncGenerator<Reading> {
  const readings: Reading[] = [];
  for await (const entry of entries) {
    if (entry.isLink) coverage.skip(entry.path, 'links');
    else if (entry.kind !== 'folder') readings.push({ path: entry.path, text: read(workspace, entry, coverage) });
    if (readings.length === READ_AHEAD) yield* readings.splice(0, 1);
  }
  yield* readings;
}

async function read(workspace: Workspace, file: WalkedEntry, coverage: Coverage): Promise<string> {
  try {
    const text = unsavedText(workspace, file.uri) ?? (await readSavedText(workspace, file, MAX_EDIT_BYTES))?.text ?? '';
    if (!isLikelySecret(file.path, text)) return searchable(file, text, coverage);
    coverage.skip(file.path, 'may hold secrets');
  } catch (error) {
    coverage.skip(file.path, error instanceof NotTextError ? error.reason : 'unreadable');
  }
  return '';
}

/** A notebook is searched as it is read, so that the line numbers agree. */
function searchable(file: WalkedEntry, text: string, coverage: Coverage): string {
  const cells = isNotebook(file) ? readCells(text) : undefined;
  if (!cells) return text;
  coverage.skip(file.path, 'outputs and metadata of notebooks');
  return showCells(cells, 'numbered');
}

function excerpt(line: string, column: number): string {
  if (line.length <= EXCERPT_CHARACTERS) return line;
  const start = Math.max(0, column - EXCERPT_CHARACTERS / 4);
  const end = start + EXCERPT_CHARACTERS;
  return `${start > 0 ? '…' : ''}${line.slice(start, end).toWellFormed()}${end < line.length ? '…' : ''}`;
}
