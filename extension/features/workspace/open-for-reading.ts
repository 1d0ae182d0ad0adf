import type { ToolContext } from '../../core/tool';
import { cautionOfSecret, holdsSecret, reachPath } from '../../core/workspace/access';
import type { WorkspacePath } from '../../core/workspace/paths';
import { MAX_READ_BYTES, readTextFile, type TextFile } from '../../core/workspace/text-file';
import type { Workspace } from '../../core/workspace/workspace';
import { missingFile, nearPath } from './near-name';

/** Shorter than anyone takes to answer a card. */
const FRESH_MS = 100;

export interface Reading {
  file: WorkspacePath;
  /** Whether the file was found under a name that differs a little from the one asked for. */
  isNear: boolean;
  read(): Promise<TextFile>;
}

/** Only its text shows that a file is a secret, so it is read while the call is prepared. Most calls need no more. */
export async function openForReading(workspace: Workspace, path: string, context: ToolContext): Promise<Reading> {
  const exact = await look(workspace, path, context);
  const near = exact.found === undefined ? await nearPath(workspace, context, exact.file) : undefined;
  const { file, found, isSecret } = near ? await look(workspace, near, context) : exact;
  if (isSecret) cautionOfSecret(context, file);
  const lookedAt = performance.now();
  return {
    file,
    isNear: near !== undefined,
    async read() {
      if (found && !isSecret && performance.now() - lookedAt < FRESH_MS) return unlessFailed(found);
      // While the card waited, the user may have taken something out of the file, or hidden it.
      const now = await look(workspace, near ?? path, context);
      if (now.file.uri !== file.uri || (now.isSecret && !isSecret)) {
        throw new Error(`${file.path} changed while this call waited. Call again.`);
      }
      if (!now.found) throw await missingFile(workspace, context, file);
      return unlessFailed(now.found);
    },
  };
}

async function look(workspace: Workspace, path: string, context: ToolContext) {
  const file = await reachPath(workspace, context, path, 'look');
  // A failure is kept for the run, so that its card has a title.
  const found = await readTextFile(workspace, file, MAX_READ_BYTES).catch((failure: unknown) => ({ failure }));
  const isSecret = found !== undefined && 'text' in found && holdsSecret(workspace, path, file, found.text);
  return { file, found, isSecret };
}

function unlessFailed(found: TextFile | { failure: unknown }): TextFile {
  if ('failure' in found) throw found.failure;
  return found;
}
