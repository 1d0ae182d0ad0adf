import type { ContextItem, ContextQuery } from '../../core/context-source';
import type { Feature } from '../../core/feature';
import { head } from '../../core/text';
import { locate } from '../../core/workspace/paths';
import type { Workspace } from '../../core/workspace/workspace';
import { FILE_NAME, InstructionFiles, type Instructions } from './instruction-files';

const KEY_PREFIX = 'instructions:';

export function instructionsFeature(workspace: Workspace, maxCharacters: () => number): Feature {
  const files = new InstructionFiles(workspace);

  async function provide(query: ContextQuery): Promise<ContextItem[]> {
    if (!workspace.isTrusted() || query.scope?.kind === 'file') return [];
    const known = query.knownKeys
      .filter((key) => key.startsWith(KEY_PREFIX))
      .map((key) => key.slice(KEY_PREFIX.length));
    const found = await files.applyingTo([...query.files, ...known]);
    const share = fairShare(found, maxCharacters());
    const gone = known.filter((uri) => !found.some(({ file }) => file.uri === uri));
    return [...found.map((instructions) => itemFor(instructions, share)), ...gone.map(withdrawal)];
  }

  function withdrawal(uri: string): ContextItem {
    const path = locate(workspace, uri)?.path ?? uri;
    return { key: KEY_PREFIX + uri, text: `The instructions from ${path} were removed and no longer apply.` };
  }

  return { contextSources: [provide], disposables: [workspace.watch(FILE_NAME, () => files.forget())] };
}

/** The length to which the longest texts are cut so that all fit. No file can crowd out another. */
function fairShare(found: Instructions[], limit: number): number {
  const lengths = found.map(({ text }) => text.length).toSorted((a, b) => a - b);
  let left = limit;
  for (const [index, length] of lengths.entries()) {
    const share = Math.floor(left / (lengths.length - index));
    if (length > share) return share;
    left -= length;
  }
  return Infinity;
}

function itemFor({ file, text, problem }: Instructions, share: number): ContextItem {
  const key = KEY_PREFIX + file.uri;
  if (problem) {
    const warning = `The instructions in ${file.path} were not loaded. ${problem}`;
    return { key, text: warning, warning };
  }
  const folder = file.path.slice(0, -FILE_NAME.length);
  const scope = folder ? `for files under ${folder} (they outrank those from folders above)` : 'for the workspace';
  const heading = `Instructions from ${file.path}, ${scope}:`;
  if (text.length <= share) return { key, text: `${heading}\n\n${text}` };
  const cut = `${file.path} was cut to ${share} of its ${text.length} characters`;
  return {
    key,
    text: `${heading}\n\n${head(text, share)}\n\n[${cut}. Read the file for the rest.]`,
    warning: `${cut}. The limit is the setting outrigger.instructions.maxCharacters.`,
  };
}
