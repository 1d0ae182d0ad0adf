import { messageOf } from '../../../shared/errors';
import { Serial } from '../serial';
import type { ToolContext } from '../tool';
import { confirmPath } from '../workspace/resolve-path';
import { MAX_EDIT_BYTES, MAX_READ_BYTES, readTextFile, type TextFile } from '../workspace/text-file';
import type { Workspace } from '../workspace/workspace';
import { encodeChange, type EncodedChange, type FileChange } from './file-change';
import { writeChange, type Undo } from './write-change';

type Context = Pick<ToolContext, 'signal' | 'blobs' | 'journal'>;

const transactions = new Serial();

/**
 * Applies every change or none, one transaction at a time. Returns the files as they now are,
 * which save actions can make different from what was asked.
 */
export function applyChanges(workspace: Workspace, changes: FileChange[], context: Context): Promise<TextFile[]> {
  const { signal } = context;
  return new Promise((resolve, reject) => {
    // Stop may end the wait for another transaction, but never this one's own writing.
    const leave = () => reject(signal.reason);
    signal.addEventListener('abort', leave);
    const start = () => {
      signal.removeEventListener('abort', leave);
      return transact(workspace, changes, context);
    };
    transactions.run(start).then(resolve, reject);
  });
}

async function transact(workspace: Workspace, changes: FileChange[], context: Context): Promise<TextFile[]> {
  context.signal.throwIfAborted();
  if (new Set(changes.map(({ file }) => file.uri)).size < changes.length) throw new Error('A file is changed twice.');
  const encoded: EncodedChange[] = [];
  for (const change of changes) {
    encoded.push(await encodeChange(workspace, { ...change, before: await readUnchanged(workspace, change) }));
  }
  await journal(encoded, context);
  context.signal.throwIfAborted();

  const undos: Undo[] = [];
  try {
    const results: TextFile[] = [];
    for (const change of encoded) results.push(await applyChange(workspace, change, undos, context));
    return results;
  } catch (error) {
    throw new Error(`${messageOf(error)} ${await rollBack(undos)}`, { cause: error });
  }
}

async function applyChange(
  workspace: Workspace,
  change: EncodedChange,
  undos: Undo[],
  context: Context,
): Promise<TextFile> {
  const { file, text, newBytes } = change;
  // Storing the journal took time, in which the user may have typed.
  const before = await readUnchanged(workspace, change);
  await writeChange(workspace, { ...change, before }, undos).catch((error) => {
    throw new Error(`Could not write ${file.path}: ${messageOf(error).replace(/\.?$/, '.')}`, { cause: error });
  });
  const result = await readTextFile(workspace, file, MAX_READ_BYTES);
  if (!result?.bytes || (result.text !== text && result.version === before?.version)) {
    throw new Error(`The change to ${file.path} did not last. A save action or another program undid it.`);
  }
  if (result.text !== text) await journal([{ ...change, oldBytes: newBytes, newBytes: result.bytes }], context);
  return result;
}

async function readUnchanged(workspace: Workspace, { file, before }: FileChange): Promise<TextFile | undefined> {
  await confirmPath(workspace, file);
  const current = await readTextFile(workspace, file, MAX_EDIT_BYTES);
  if (current?.version === before?.version) return current;
  throw new Error(`${file.path} changed after this edit was proposed. Read it again, then redo the edit.`);
}

async function journal(changes: EncodedChange[], context: Context): Promise<void> {
  const entries = changes.map(async ({ file, oldBytes, newBytes }) => ({
    uri: file.uri,
    before: oldBytes && (await context.blobs.put(oldBytes)),
    after: await context.blobs.put(newBytes),
  }));
  await context.journal(await Promise.all(entries));
}

/** Returns a sentence on the state that the files are left in. */
async function rollBack(undos: Undo[]): Promise<string> {
  const problems: string[] = [];
  for (const { path, run } of undos.toReversed()) {
    await run().catch((error) => problems.push(`${path} could not be restored (${messageOf(error)}).`));
  }
  return problems.length > 0 ? `${problems.join(' ')} Tell the user.` : 'The edit was not applied.';
}
