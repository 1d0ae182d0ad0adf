import { inParallel } from '../../../core/in-parallel';
import type { BaselineFile, BaselineInventory } from '../../../core/workspace/baseline';
import { HIDING_FILE } from '../../../core/workspace/hidden-files';
import { pathIn, type WorkspacePath } from '../../../core/workspace/paths';
import type { Entry } from '../../../core/workspace/workspace';
import { Inspector, type Candidate, type Finding, type Sides } from './inspector';
import { foldersAbove, takeInventory } from './inventory';

const MOST_SIZED = 5000;
const WAS_HIDDEN = `not shown, since a deleted ${HIDING_FILE} may cover it`;
const BEHIND_LINK: Finding = { state: 'uncertain', remark: 'may lie behind a symbolic link' };

export interface Comparison {
  baseline: { count: number; isComplete: boolean };
  current: { count: number; unlisted: Map<string, string> };
  /** Those that are known to have been touched come first. */
  findings: (Finding & { path: string })[];
}

/** `touched` holds the URIs that are likely to differ. They get the limited reads first. */
export async function compareWithBaseline(
  sides: Sides,
  start: WorkspacePath,
  touched: Set<string>,
): Promise<Comparison> {
  const { workspace, baseline, context } = sides;
  const base = await baseline.list(start.segments);
  const submodules = new Set([...base.files].filter(([, { kind }]) => kind === 'submodule').map(([path]) => path));
  const live = await takeInventory(workspace, start, submodules, context.signal);
  const isObserved = (path: string) => !foldersAbove(path).some((folder) => live.unlisted.has(folder));
  const baseFiles = [...base.files.keys()].filter((path) => !live.hides(path));
  const wasHidden = underLostRules(sides, start, base);

  const findings: Comparison['findings'] = [];
  const candidates: Candidate[] = [];
  for (const path of [...new Set([...live.files.keys(), ...baseFiles.filter(isObserved)])].toSorted()) {
    const [before, now] = [base.files.get(path), live.files.get(path)];
    const isBehindLink = foldersAbove(path).some((folder) => base.files.get(folder)?.kind === 'link');
    const finding = isBehindLink ? BEHIND_LINK : judgeByKind(before, now, base.isComplete);
    if (finding) findings.push({ path, ...finding });
    else if (!now && (await wasHidden(path))) findings.push({ path, state: 'delete', remark: WAS_HIDDEN });
    else candidates.push({ place: pathIn(workspace, start.folder, path.split('/')), before, isPresent: Boolean(now) });
  }

  const isTouched = ({ place }: Candidate) => touched.has(place.uri);
  const ordered = candidates.toSorted((a, b) => Number(isTouched(b)) - Number(isTouched(a)));
  await inParallel(ordered.filter(({ isPresent }) => isPresent).slice(0, MOST_SIZED), async (candidate) => {
    context.signal.throwIfAborted();
    candidate.stat = await workspace.stat(candidate.place.uri).catch(() => undefined);
  });
  const rank = (one: Candidate) => (isTouched(one) ? 0 : one.stat && one.stat.size === one.before?.size ? 2 : 1);
  const newest = ({ stat }: Candidate) => stat?.modifiedAt ?? 0;
  ordered.sort((a, b) => rank(a) - rank(b) || (rank(a) === 2 ? newest(b) - newest(a) : 0));

  return {
    baseline: { count: baseFiles.length, isComplete: base.isComplete },
    current: { count: live.files.size, unlisted: live.unlisted },
    findings: [...(await new Inspector(sides).inspect(ordered)), ...findings],
  };
}

/** Undefined where the content decides, or can be shown. */
function judgeByKind(
  before: BaselineFile | undefined,
  now: Entry | undefined,
  isBaseWhole: boolean,
): Finding | undefined {
  if (!before && !isBaseWhole) return { state: 'uncertain', remark: 'the baseline’s inventory may have missed it' };
  if (before?.kind === 'submodule') return { state: 'uncertain', remark: 'submodule, not compared' };
  // A provider may show a link as a file, follow it, or leave it out.
  if (before?.kind === 'link') {
    return { state: 'uncertain', remark: `symbolic link, ${now ? 'not compared' : 'not listed here'}` };
  }
  if (now?.isLink) return { state: before ? 'edit' : 'create', remark: 'now a symbolic link' };
  if (now?.kind === 'other') return { state: 'uncertain', remark: 'not a regular file' };
  return undefined;
}

/** A folder's own rules go with it when it is deleted, and its diff must not show what they hid. */
function underLostRules(
  { workspace, baseline }: Sides,
  start: WorkspacePath,
  base: BaselineInventory,
): (path: string) => Promise<boolean> {
  const known = new Map<string, boolean>();
  async function hasLostRules(folder: string): Promise<boolean> {
    const segments = [...folder.split('/').filter(Boolean), HIDING_FILE];
    const { files } = segments.length > start.segments.length ? base : await baseline.list(segments);
    return files.has(segments.join('/')) && !(await workspace.stat(workspace.join(start.folder.uri, segments)));
  }
  return async (path) => {
    for (const folder of foldersAbove(path)) {
      if (!known.has(folder)) known.set(folder, await hasLostRules(folder));
      if (known.get(folder)) return true;
    }
    return false;
  };
}
