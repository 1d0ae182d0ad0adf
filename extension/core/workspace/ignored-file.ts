import { addRules, IGNORE_FILES, isIgnored, rulesInside, type IgnoreRules } from './ignore-rules';
import { pathIn, type WorkspacePath } from './paths';
import { MAX_EDIT_BYTES, readSavedText } from './text-file';
import type { Workspace } from './workspace';

/** All the rules are read at once, because each read may be a round trip to another machine. */
export async function isIgnoredFile(workspace: Workspace, { folder, segments }: WorkspacePath): Promise<boolean> {
  const read = async (names: string[]) =>
    (await readSavedText(workspace, pathIn(workspace, folder, names), MAX_EDIT_BYTES))?.text;
  const levels = await Promise.all(
    segments.map((_, depth) => Promise.all(IGNORE_FILES.map((names) => read([...segments.slice(0, depth), ...names])))),
  );
  let rules: IgnoreRules = [];
  for (const [depth, texts] of levels.entries()) {
    for (const text of texts) if (text) rules = addRules(rules, depth, text);
    const child = segments.slice(0, depth + 1);
    if (isIgnored(rules, child, child.length < segments.length)) return true;
    rules = rulesInside(rules, child);
  }
  return false;
}
