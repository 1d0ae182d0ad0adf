import { counted } from '../../../../shared/amounts';
import type { CommitCardData } from '../../../../shared/github-commits';
import { storeProposal } from '../../../core/edits/proposal';
import type { PreparedCall, ToolContext } from '../../../core/tool';
import type { WorkspacePath } from '../../../core/workspace/paths';
import { nameOf } from '../checkouts/addresses';
import type { OpenGit } from '../checkouts/clone';
import type { Checkout, GitHubParts } from '../parts';
import type { CommitInput } from '.';
import { conversionIn, trustsModes } from './clone-conversion';
import { ignoredAmong } from './ignored';
import { readLocalFiles, type LocalFile } from './local-files';
import { findMounted, memoryOf, whatStayed } from './mounted';
import { assertHead } from './moved-head';
import { publish } from './publish';
import {
  assertCanPush,
  defaultBranchCaution,
  editorPageOf,
  forWriting,
  openRemote,
  pageOf,
  unlessMissing,
} from './remote';
import { stageFile, withMovedModes, type Stage, type Staged } from './staging';
import { Trees } from './trees';

const DEADLINE_MS = 10 * 60_000;
const VERBS: Record<string, string> = { create: 'added', edit: 'modified', delete: 'deleted' };

export async function prepareCommit(
  parts: GitHubParts,
  input: CommitInput,
  context: ToolContext,
  openGit?: OpenGit,
): Promise<PreparedCall> {
  const { workspace } = parts;
  const { signal, caution } = context;
  const { branch, expectedHead: parent, message } = input;
  const locals = await readLocalFiles(workspace, input.paths, context);
  const checkout = await checkoutOf(parts, locals, signal);
  const remote = await openRemote(parts, checkout, signal);
  assertCanPush(remote);
  const mounted = await findMounted(parts, remote);
  await assertHead(remote, branch, parent);

  const git = checkout.kind === 'clone' ? await openGit?.(checkout.folder.uri, signal) : undefined;
  const inFolder = locals.map(({ place }) => place.segments.join('/'));
  const convert = git && (await conversionIn(git, inFolder));
  const trees = new Trees(remote);
  const hasModes = git !== undefined && (await trustsModes(git));
  const stage: Stage = { workspace, trees, parent, prefix: checkout.prefix, convert, hasModes };
  const staged: Staged[] = [];
  const unchanged: string[] = [];
  const added: WorkspacePath[] = [];
  for (const local of locals) {
    const file = await stageFile(stage, local);
    if (file) staged.push(file);
    else unchanged.push(local.place.path);
    if (file && !file.replaces) added.push(local.place);
  }
  if (staged.length === 0) throw new Error(`Nothing to commit: ${branch} already has these files as they are.`);
  const files = hasModes ? staged : withMovedModes(staged);
  const ignored = (await ignoredAmong(stage, added, git)).map(({ path }) => path);

  const { committed } = memoryOf(parts);
  const versionOf = (path: string, file?: { mode: string; sha: string }) =>
    `${checkout.folder.uri} ${path} ${file?.mode} ${file?.sha}`;
  const foreign = files.filter(({ path, replaces }) => !committed.has(versionOf(path, replaces)));
  const loss = mounted.origin === parent ? undefined : await describeLoss(trees, mounted.origin, foreign, branch);
  if (loss) caution(loss);
  if (branch === remote.defaultBranch) caution(defaultBranchCaution(branch));
  if (ignored.length > 0) caution(`Git’s ignore rules cover ${namesOf(ignored)}, which the branch lacks so far.`);

  const repository = nameOf(remote.repository);
  const notes = unchanged.length > 0 ? [`Left out, since the branch has them already: ${namesOf(unchanged)}.`] : [];
  const { data: diff } = await storeProposal(
    files.map(({ shown }) => shown),
    context.blobs,
  );
  const data: CommitCardData = { repository, branch, parent, message, diff, notes };
  return {
    title: `Commit ${counted(files.length, 'file')} to ${branch}`,
    card: { kind: 'github-commit', data },
    deadlineMs: DEADLINE_MS,
    async run(running) {
      const sha = await publish(await forWriting(parts, remote, running.signal), input, files);
      for (const { path, mode, blob } of files) committed.add(versionOf(path, blob && { mode, sha: blob.sha }));
      const commit = { sha, url: pageOf(remote, `commit/${sha}`), editorUrl: editorPageOf(remote, branch) };
      const lines = [
        `Committed to ${branch} in ${repository}: ${commit.url}`,
        `HEAD: ${sha}`,
        ...files.map(describeFile),
        ...notes,
        loss && `The user accepted this risk: ${loss}`,
        whatStayed(remote, mounted, branch),
      ];
      return {
        content: lines.filter(Boolean).join('\n'),
        summary: sha.slice(0, 7),
        card: { kind: 'github-commit', data: { ...data, commit } },
      };
    },
  };
}

async function checkoutOf(parts: GitHubParts, files: LocalFile[], signal: AbortSignal): Promise<Checkout> {
  const [uri, ...others] = new Set(files.map(({ place }) => place.folder.uri));
  if (others.length > 0) throw new Error('These files are in several workspace folders. Make one commit for each.');
  const checkout = (await parts.checkouts(signal)).find(({ folder }) => folder.uri === uri);
  if (!checkout) throw new Error(`These files are in no repository on ${parts.server().webOrigin}.`);
  return checkout;
}

/** Files are committed whole, so one that is older than the branch's would undo what happened to it since. */
async function describeLoss(
  trees: Trees,
  origin: string | undefined,
  files: Staged[],
  branch: string,
): Promise<string | undefined> {
  if (files.length === 0) return undefined;
  if (!origin || !(await unlessMissing(trees.find(origin, files[0]!.path.split('/')).then(() => true)))) {
    return `The workspace’s files come from a commit that is not on GitHub, so they may undo work on ${branch}. Check the diff.`;
  }
  const changed: string[] = [];
  for (const { path, mode, replaces, shown } of files) {
    const loaded = await trees.find(origin, path.split('/'));
    const undoesMode = loaded?.mode !== replaces?.mode && mode !== replaces?.mode;
    if (loaded?.sha !== replaces?.sha || undoesMode) changed.push(shown.path);
  }
  if (changed.length === 0) return undefined;
  return `This may undo others’ work: ${branch} has changes that the workspace never loaded, in ${namesOf(changed)}. Check the diff.`;
}

function describeFile({ shown: { action, path, added, removed, binarySize } }: Staged): string {
  return `${VERBS[action]} ${path} (${binarySize === undefined ? `+${added} -${removed}` : 'binary'})`;
}

function namesOf(paths: string[]): string {
  return paths.slice(0, 3).join(', ') + (paths.length > 3 ? ` and ${paths.length - 3} more` : '');
}
