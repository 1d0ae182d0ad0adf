import { messageOf } from '../../../../shared/errors';
import { diffTexts, type TextDiff } from '../../../core/edits/hunks';
import { gitBlobHash } from '../../../core/git-hash';
import { inParallel } from '../../../core/in-parallel';
import { oneLine } from '../../../core/text';
import type { ToolContext } from '../../../core/tool';
import { reachPath } from '../../../core/workspace/access';
import type { Baseline, BaselineFile } from '../../../core/workspace/baseline';
import { decodeText } from '../../../core/workspace/encoding';
import type { WorkspacePath } from '../../../core/workspace/paths';
import { isLikelySecret } from '../../../core/workspace/secrets';
import { unsavedText } from '../../../core/workspace/text-file';
import type { FileStat, Workspace } from '../../../core/workspace/workspace';

// In a virtual workspace, each read can be a download.
const MOST_READS = 300;
const MOST_BYTES = 16 * 2 ** 20;
const LARGEST_FILE = 2 ** 20;
/** Half of what GitHub allows in an hour without a sign-in. */
const MOST_BASELINE_READS = 30;

const OVER_LIMIT = 'over the reading limit';
const TOO_LARGE = 'over 1 MiB';
const SECRET = 'may hold secrets, so not shown';
const UNSAVED_ELSEWHERE: Finding = { state: 'uncertain', remark: 'its editor holds no text to compare' };

export interface Sides {
  workspace: Workspace;
  baseline: Baseline;
  context: Pick<ToolContext, 'scope' | 'signal'>;
}

export interface Candidate {
  place: WorkspacePath;
  before?: BaselineFile;
  isPresent: boolean;
  stat?: FileStat;
}

export interface Finding {
  state: 'create' | 'edit' | 'delete' | 'same' | 'uncertain';
  remark?: string;
  /** Why its content was not inspected. */
  obstacle?: string;
  diff?: TextDiff;
  isUnsaved?: boolean;
}

/** Compares contents, in the order given, for as long as its allowance lasts. */
export class Inspector {
  private readonly left = { reads: MOST_READS, bytes: MOST_BYTES, baselineReads: MOST_BASELINE_READS };

  constructor(private readonly sides: Sides) {}

  async inspect(candidates: Candidate[]): Promise<(Finding & { path: string })[]> {
    const { workspace, context } = this.sides;
    const findings: (Finding & { path: string })[] = [];
    await inParallel([...candidates.entries()], async ([position, candidate]) => {
      context.signal.throwIfAborted();
      const { path, uri } = candidate.place;
      const known = { state: stateBySize(candidate) };
      const found = await this.compare(candidate, known).catch((error: unknown) => ({
        obstacle: oneLine(messageOf(error), 200),
      }));
      findings[position] = { path, ...known, isUnsaved: workspace.hasUnsavedChanges(uri), ...found };
    });
    context.signal.throwIfAborted();
    return findings;
  }

  /** Keeps `known` up to date, so that what was learnt outlasts a failure. */
  private async compare(candidate: Candidate, known: Pick<Finding, 'state'>): Promise<Partial<Finding>> {
    const { workspace, context } = this.sides;
    const { place, before, isPresent, stat } = candidate;
    const unsaved = unsavedText(workspace, place.uri);
    const isSavedText = isPresent && unsaved === undefined;
    if (isSavedText) this.spendRead(stat);
    if (!isSavedText && before) this.spendBaselineRead(before);
    let isSecret = false;
    await reachPath(workspace, { scope: context.scope, caution: () => void (isSecret = true) }, place.path, 'read');

    const bytes = isSavedText ? await workspace.read(place.uri) : undefined;
    if (bytes && before) {
      known.state = (await gitBlobHash(bytes)) === before.hash ? 'same' : 'edit';
      if (known.state === 'same') return workspace.hasUnsavedChanges(place.uri) ? UNSAVED_ELSEWHERE : {};
    }
    const after = bytes ? await decodeText(workspace, place.uri, bytes) : (unsaved ?? '');
    if (after === undefined) return { remark: 'binary' };
    if (isSecret && known.state !== 'uncertain') return { remark: SECRET };

    if (isSavedText && before) this.spendBaselineRead(before);
    const old = before ? await decodeText(workspace, place.uri, await this.sides.baseline.read(before)) : '';
    if (unsaved !== undefined && before) known.state = old === unsaved ? 'same' : 'edit';
    if (old === undefined) return { remark: 'binary' };
    if (isSecret || [old, after].some((text) => isLikelySecret(place.path, text))) return { remark: SECRET };
    const diff = diffTexts(old, after);
    const isInvisible = known.state === 'edit' && diff.hunks.length === 0;
    return isInvisible ? { remark: 'only its line endings or encoding' } : { diff };
  }

  private spendRead(stat: FileStat | undefined): void {
    if (stat && stat.size > LARGEST_FILE) throw new Error(TOO_LARGE);
    if (this.left.reads === 0) throw new Error(OVER_LIMIT);
    if (!stat) throw new Error('its size could not be read');
    if (stat.size > this.left.bytes) throw new Error(OVER_LIMIT);
    this.left.reads--;
    this.left.bytes -= stat.size;
  }

  private spendBaselineRead({ size = 0 }: BaselineFile): void {
    if (size > LARGEST_FILE) throw new Error(TOO_LARGE);
    if (this.left.baselineReads === 0) throw new Error(OVER_LIMIT);
    this.left.baselineReads--;
  }
}

function stateBySize({ before, isPresent, stat }: Candidate): Finding['state'] {
  if (!before) return 'create';
  if (!isPresent) return 'delete';
  return stat && before.size !== undefined && stat.size !== before.size ? 'edit' : 'uncertain';
}
