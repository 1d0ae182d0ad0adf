import { createHash } from 'node:crypto';
import { decodeLeniently } from '../../../core/workspace/encoding';
import { HIDING_FILE, hidingRulesAbove, readHidingRule, type HidingRule } from '../../../core/workspace/hidden-files';
import { addRules, IGNORE_FILES, isIgnored, rulesInside, type IgnoreRules } from '../../../core/workspace/ignore-rules';
import { pathIn, type WorkspacePath } from '../../../core/workspace/paths';
import { resolveLinks } from '../../../core/workspace/resolve-path';
import { isLikelySecret } from '../../../core/workspace/secrets';
import { MAX_EDIT_BYTES } from '../../../core/workspace/text-file';
import type { Workspace } from '../../../core/workspace/workspace';

/** The stores of version control. Putting a part of one back would damage it. */
const NEVER_TRACKED = new Set(['.git', '.hg', '.svn', '.jj']);
const DEPENDENCIES = new Set(['node_modules', '__pycache__', '.venv', '.pytest_cache', '.mypy_cache', '.gradle']);
/** Some projects keep source in these, so they count only where no ignore file says what is output. */
const USUAL_OUTPUT = new Set(['dist', 'build', 'out', 'target', 'coverage', 'venv', '.next', '.cache']);
const HIDES_ALL: HidingRule = () => true;

/** What is ignored and what is hidden in one folder. */
export class FolderRules {
  private constructor(
    private readonly ignoring: () => IgnoreRules,
    private readonly hiding: HidingRule[],
    /** Differs whenever the ignore rules do. Empty while there is no ignore file. */
    readonly key: string,
  ) {}

  static async above(workspace: Workspace, root: WorkspacePath): Promise<FolderRules> {
    return new FolderRules(() => [], await hidingRulesAbove(workspace, root).catch(() => [HIDES_ALL]), '');
  }

  /** The rules inside one of this folder's folders, which holds these names. */
  async inside(workspace: Workspace, folder: WorkspacePath, names: string[]): Promise<FolderRules> {
    const own = IGNORE_FILES.filter(([first = '']) => names.includes(first));
    const read = await Promise.all(own.map((file) => readRules(workspace, folder, file)));
    const texts = read.filter((text) => /^[^#\s]/m.test(text));
    const key =
      texts.length > 0
        ? createHash('sha256')
            .update(JSON.stringify([this.key, folder.uri, texts]))
            .digest('hex')
        : this.key;
    const hasHidingFile = names.some((name) => name.toLowerCase() === HIDING_FILE);
    const hides = hasHidingFile && (await readHidingRule(workspace, folder).catch(() => HIDES_ALL));

    // Most folders hold no new name, and then the patterns are never built.
    let rules: IgnoreRules | undefined;
    const build = () =>
      texts.reduce(
        (above, text) => addRules(above, folder.segments.length, text),
        rulesInside(this.ignoring(), folder.segments),
      );
    return new FolderRules(() => (rules ??= build()), hides ? [...this.hiding, hides] : this.hiding, key);
  }

  ignores(segments: string[], isFolder: boolean): boolean {
    const name = segments.at(-1)!;
    if (NEVER_TRACKED.has(name.toLowerCase()) || DEPENDENCIES.has(name)) return true;
    // The loss of an ignored `.env` is worth a line.
    if (!isFolder && isLikelySecret(name, '')) return false;
    return this.key ? isIgnored(this.ignoring(), segments, isFolder) : isFolder && USUAL_OUTPUT.has(name);
  }

  hides(segments: string[], isFolder: boolean): boolean {
    return this.hiding.some((hides) => hides(segments, isFolder));
  }
}

/** Rules that cannot be read ignore nothing, which errs toward tracking. */
async function readRules(workspace: Workspace, { folder, segments }: WorkspacePath, file: string[]): Promise<string> {
  try {
    const { uri } = await resolveLinks(workspace, pathIn(workspace, folder, [...segments, ...file]));
    const stat = await workspace.stat(uri);
    return stat?.kind === 'file' && stat.size <= MAX_EDIT_BYTES ? decodeLeniently(await workspace.read(uri)) : '';
  } catch {
    return '';
  }
}
