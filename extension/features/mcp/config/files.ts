import { decodeMarked } from '../../../core/workspace/encoding';
import { normalizeLineEndings } from '../../../core/workspace/lines';
import type { Workspace } from '../../../core/workspace/workspace';

const MOST_BYTES = 256 * 1024;
const ASSIGNMENT =
  /^[ \t]*(?:export[ \t]+)?([\w.-]+)[ \t]*(?:=|:(?=[ \t]))[ \t]*(?:"((?:\\.|[^"\\])*)"|'([^']*)'|`([^`]*)`(?=[ \t]*(?:#|$))|(.*))/gm;

/** Undefined when nothing is there. */
export async function readText(workspace: Workspace, uri: string): Promise<string | undefined> {
  const stat = await workspace.stat(uri);
  if (!stat) return undefined;
  if (stat.kind !== 'file') throw new Error('It is not a regular file.');
  if (stat.size > MOST_BYTES) throw new Error(`It is over the limit of ${MOST_BYTES / 1024} KiB.`);
  const text = decodeMarked(await workspace.read(uri));
  if (text === undefined) throw new Error('It is neither UTF-8 nor UTF-16. Save it as UTF-8.');
  return normalizeLineEndings(text);
}

export function parseEnvFile(text: string): Record<string, string> {
  const unescape = (_: string, character: string) => (character === 'n' ? '\n' : character);
  return Object.fromEntries(
    [...text.matchAll(ASSIGNMENT)].map(([, name, escaped, literal, ticked, bare]) => [
      name,
      escaped?.replace(/\\([n"\\])/g, unescape) ?? literal ?? ticked ?? bare!.replace(/(^|\s)#.*/, '').trim(),
    ]),
  );
}
