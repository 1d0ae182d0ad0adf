import { lstat, open } from 'node:fs/promises';
import type { ToolContext } from '../../../core/tool';
import { cautionOfSecret } from '../../../core/workspace/access';
import { hidingRulesAbove, type HidingRule } from '../../../core/workspace/hidden-files';
import type { WorkspacePath } from '../../../core/workspace/paths';
import { isLikelySecret } from '../../../core/workspace/secrets';
import type { Workspace } from '../../../core/workspace/workspace';
import type { InertGit } from './inert-git.node';

const OPENING_BYTES = 4096;

/** By URI, those that `.outriggerignore` hides, each with the outermost hidden place. They need not exist any more. */
export async function hiddenAmong(workspace: Workspace, files: WorkspacePath[]): Promise<Map<string, string[]>> {
  const rulesByFolder = new Map<string, HidingRule[]>();
  const hidden = new Map<string, string[]>();
  for (const file of files) {
    const parent = file.segments.slice(0, -1).join('/');
    const rules = rulesByFolder.get(parent) ?? (await hidingRulesAbove(workspace, file));
    rulesByFolder.set(parent, rules);
    if (rules.length === 0) continue;
    // Git names a repository within this one as it does a file.
    const isFolder = (await workspace.stat(file.uri))?.kind === 'folder';
    const isHidden = (segments: string[]) =>
      rules.some((hides) => hides(segments, isFolder || segments.length < file.segments.length));
    if (!isHidden(file.segments)) continue;
    hidden.set(file.uri, file.segments.map((_, depth) => file.segments.slice(0, depth + 1)).find(isHidden)!);
  }
  return hidden;
}

/** Makes the call ask if it would show the text of a likely secret, as reading that file would. */
export async function cautionOfSecrets(context: ToolContext, files: WorkspacePath[]): Promise<void> {
  for (const file of files) {
    context.signal.throwIfAborted();
    if (isLikelySecret(file.path, await openingOf(new URL(file.uri)).catch(() => ''))) cautionOfSecret(context, file);
  }
}

/** A key may be in no file any more, and still in what Git prints. */
export async function cautionOfKeys(context: ToolContext, git: InertGit, args: string[]): Promise<void> {
  const { stdout: text = '', code = 0 } = await git.output(args).then(
    (stdout) => ({ stdout, code: 0 }),
    (error: { stdout?: string; code?: unknown }) => error,
  );
  if (text.match(/-----BEGIN .*/g)?.some((line) => isLikelySecret('', line))) {
    context.caution('This would show a private key, and the model’s server gets all that the agent reads.');
  } else if (typeof code !== 'number') {
    // Git was cut off, and the model would be given the very end.
    context.caution('This shows too much to be checked for private keys.');
  }
}

async function openingOf(file: URL): Promise<string> {
  if (!(await lstat(file)).isFile()) return '';
  const handle = await open(file);
  try {
    const { buffer, bytesRead } = await handle.read(Buffer.alloc(OPENING_BYTES));
    return buffer.toString('utf8', 0, bytesRead);
  } finally {
    await handle.close();
  }
}
