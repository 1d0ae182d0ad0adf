import { messageOf } from '../../../../shared/errors';
import { decodeLeniently } from '../../../core/workspace/encoding';
import { addRules, isIgnored, rulesInside, type IgnoreRules } from '../../../core/workspace/ignore-rules';
import { pathIn, type WorkspacePath } from '../../../core/workspace/paths';
import { MAX_EDIT_BYTES, readSavedText } from '../../../core/workspace/text-file';
import type { Git } from '../checkouts/clone';
import type { Stage } from './staging';
import { kindOf } from './trees';

const RULES = '.gitignore';

/** Those of one folder's files that Git ignores. A search's rules differ: they start at the folder, and obey `.ignore`. */
export async function ignoredAmong(stage: Stage, places: WorkspacePath[], git?: Git): Promise<WorkspacePath[]> {
  if (places.length === 0) return [];
  const above = stage.prefix.split('/').filter(Boolean);
  const texts = new Map<string, string>();

  async function rulesIn(folder: string[]): Promise<string> {
    const segments = [...folder, RULES];
    if (folder.length >= above.length) {
      const file = pathIn(stage.workspace, places[0]!.folder, segments.slice(above.length));
      return (await readSavedText(stage.workspace, file, MAX_EDIT_BYTES))?.text ?? '';
    }
    const entry = await stage.trees.find(stage.parent, segments);
    if (entry?.path !== segments.join('/') || kindOf(entry) !== 'file') return '';
    return decodeLeniently(await stage.trees.bytesOf(entry.sha, MAX_EDIT_BYTES));
  }

  async function isCovered(segments: string[]): Promise<boolean> {
    let rules: IgnoreRules = [];
    for (let depth = 0; depth < segments.length; depth++) {
      const [folder, child] = [segments.slice(0, depth), segments.slice(0, depth + 1)];
      const path = [...folder, RULES].join('/');
      try {
        if (!texts.has(path)) texts.set(path, await rulesIn(folder));
      } catch (error) {
        throw new Error(`${path} could not be read, so nothing was committed. ${messageOf(error)}`, { cause: error });
      }
      rules = addRules(rules, depth, texts.get(path)!);
      if (isIgnored(rules, child, child.length < segments.length)) return true;
      rules = rulesInside(rules, child);
    }
    return false;
  }

  // Only Git knows a clone's further rules, such as the user's own.
  const pathspecs = places.map(({ segments }) => `:(literal)${segments.join('/')}`);
  const listing = ['ls-files', '-z', '--cached', '--others', '--ignored', '--exclude-standard', '--', ...pathspecs];
  const listed = new Set((await git?.output(listing))?.split('\0'));
  const ignored: WorkspacePath[] = [];
  for (const place of places) {
    if (listed.has(place.segments.join('/')) || (await isCovered([...above, ...place.segments]))) ignored.push(place);
  }
  return ignored;
}
