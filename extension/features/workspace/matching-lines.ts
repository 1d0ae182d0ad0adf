import { splitLines } from '../../core/workspace/lines';
import { Pace } from '../../core/workspace/pace';
import { isLikelySecret } from '../../core/workspace/secrets';
import { MAX_EDIT_BYTES, NotTextError, readSavedText, unsavedText } from '../../core/workspace/text-file';
import type { WalkedEntry } from '../../core/workspace/walk';
import type { Workspace } from '../../core/workspace/workspace';
import type { Coverage } from './coverage';
import type { Note } from './files-to-search';
import { readCells, showCells } from './notebook/cells';
import { isNotebook } from './notebook/is-notebook';
import { needleFinder, type LinePattern } from './patterns';
import { TIME_LIMIT_SECONDS } from './scope';

/** Reads overlap because each may be a round trip to another machine. */
const READ_AHEAD = 16;
const EXCERPT_CHARACTERS = 240;

interface Reading {
  path: string;
  text: string;
  note?: Note;
}

/** Yields `path:line: text` for each line that matches. */
export async function* matchingLines(
  workspace: Workspace,
  files: AsyncIterable<WalkedEntry | Note>,
  pattern: LinePattern,
  coverage: Coverage,
  signal: AbortSignal,
): AsyncGenerator<string> {
  const pace = new Pace(signal);
  const finder = needleFinder(pattern.needles);
  const deadline = performance.now() + TIME_LIMIT_SECONDS * 1000;
  for await (const { path, text, note } of readAhead(workspace, files)) {
    if (pace.isDue()) await pace.rest();
    if (performance.now() > deadline) return coverage.truncate(`after ${TIME_LIMIT_SECONDS} seconds`);
    note?.(coverage);
    if (!finder.test(text)) continue;
    const lines = splitLines(text);
    if (lines.some((line) => line.length > pattern.maxLength)) {
      coverage.skip(path, `all but the first ${pattern.maxLength} characters of long lines`);
    }
    for (const [index, line] of lines.entries()) {
      if (!finder.test(line)) continue;
      if (pace.isDue()) await pace.rest();
      const column = pattern.find(line.slice(0, pattern.maxLength));
      if (column !== -1) yield `${path}:${index + 1}: ${excerpt(line, column)}`;
    }
  }
}

async function* readAhead(workspace: Workspace, files: AsyncIterable<WalkedEntry | Note>): AsyncGenerator<Reading> {
  const readings: (Reading | Promise<Reading>)[] = [];
  for await (const next of files) {
    readings.push(typeof next === 'function' ? { path: '', text: '', note: next } : read(workspace, next));
    if (readings.length === READ_AHEAD) yield* readings.splice(0, 1);
  }
  yield* readings;
}

async function read(workspace: Workspace, file: WalkedEntry): Promise<Reading> {
  const { path } = file;
  const skipping = (reason: string, text = ''): Reading => ({
    path,
    text,
    note: (coverage) => coverage.skip(path, reason),
  });
  try {
    const text = unsavedText(workspace, file.uri) ?? (await readSavedText(workspace, file, MAX_EDIT_BYTES))?.text ?? '';
    if (isLikelySecret(path, text)) return skipping('may hold secrets');
    // A notebook is searched as it is read, so that the line numbers agree.
    const cells = isNotebook(file) ? readCells(text) : undefined;
    return cells ? skipping('outputs and metadata of notebooks', showCells(cells, 'numbered')) : { path, text };
  } catch (error) {
    return skipping(error instanceof NotTextError ? error.reason : 'unreadable');
  }
}

function excerpt(line: string, column: number): string {
  if (line.length <= EXCERPT_CHARACTERS) return line;
  const start = Math.max(0, column - EXCERPT_CHARACTERS / 4);
  const end = start + EXCERPT_CHARACTERS;
  return `${start > 0 ? '…' : ''}${line.slice(start, end).toWellFormed()}${end < line.length ? '…' : ''}`;
}
