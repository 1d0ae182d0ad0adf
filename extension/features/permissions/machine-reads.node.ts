import { createReadStream, type Dirent } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { counted } from '../../../shared/amounts';
import type { PreparedCall, ToolContext } from '../../core/tool';
import { decodeText } from '../../core/workspace/encoding';
import { hidingRulesAbove } from '../../core/workspace/hidden-files';
import { pageOfLines, roomForLines, splitLines } from '../../core/workspace/lines';
import { pathIn } from '../../core/workspace/paths';
import type { Workspace } from '../../core/workspace/workspace';
import { askForPath, confirmMachinePath, placesOf, type MachinePath } from './machine-paths.node';

const MAX_BYTES = 256 * 1024;
const MAX_PAGE_CHARACTERS = 50_000;
const MAX_ENTRIES = 1000;

export async function prepareRead(
  workspace: Workspace,
  { path, startLine = 1 }: { path: string; startLine?: number },
  context: ToolContext,
): Promise<PreparedCall> {
  const file = await askForPath(path, context);
  return {
    title: `Read ${file.real}`,
    async run({ signal }) {
      await confirmMachinePath(workspace, file);
      const lines = splitLines(await readText(workspace, file.real, signal));
      if (startLine > Math.max(lines.length, 1)) throw new Error(`${file.real} ends at line ${lines.length}.`);
      const room = roomForLines(context.maxResultTokens, file.real);
      const { text, end } = pageOfLines(lines, startLine, lines.length, MAX_PAGE_CHARACTERS, room);
      const summary = lines.length === 0 ? 'empty' : `lines ${startLine}-${end} of ${lines.length}`;
      const more = end < lines.length && `[Truncated. Continue with startLine ${end + 1}.]`;
      return { content: [`${file.real} (${summary})`, text, more].filter(Boolean).join('\n'), summary };
    },
  };
}

export async function prepareList(
  workspace: Workspace,
  { path }: { path: string },
  context: ToolContext,
): Promise<PreparedCall> {
  const folder = await askForPath(path, context);
  return {
    title: `List ${folder.real}`,
    async run() {
      await confirmMachinePath(workspace, folder);
      const names = (await shownEntries(workspace, folder)).map(nameOf).toSorted();
      const summary = counted(names.length, 'entry', 'entries');
      const more = names.length > MAX_ENTRIES ? [`[Truncated after ${MAX_ENTRIES} entries.]`] : [];
      return { content: [`${folder.real} (${summary})`, ...names.slice(0, MAX_ENTRIES), ...more].join('\n'), summary };
    },
  };
}

async function readText(workspace: Workspace, path: string, signal: AbortSignal): Promise<string> {
  if (!(await stat(path)).isFile()) throw new Error(`${path} is not a regular file.`);
  // By what comes, not by its size: a file of the system's may claim to be empty and have no end.
  const bytes = await buffer(createReadStream(path, { end: MAX_BYTES, signal }));
  if (bytes.length > MAX_BYTES) throw new Error(`${path} is over the limit of ${MAX_BYTES / 1024} KiB.`);
  const text = await decodeText(workspace, pathToFileURL(path).href, bytes);
  if (text === undefined) throw new Error(`${path} is a binary file.`);
  return text;
}

async function shownEntries(workspace: Workspace, folder: MachinePath): Promise<Dirent[]> {
  let entries = await readdir(folder.real, { withFileTypes: true });
  for (const place of await placesOf(workspace, folder)) {
    const inside = (name: string) => [...place.segments, name];
    // Every entry has the same folders above it.
    const rules = await hidingRulesAbove(workspace, pathIn(workspace, place.folder, inside('entry')));
    entries = entries.filter((entry) => !rules.some((hides) => hides(inside(entry.name), entry.isDirectory())));
  }
  return entries;
}

function nameOf(entry: Dirent): string {
  return entry.name + (entry.isDirectory() ? '/' : entry.isSymbolicLink() ? ' (link)' : '');
}
