import { posix } from 'node:path';
import type { GitEntry } from './git-objects';
import { base64Lines, commitReply, EMPTY, rawAnswer, repositoryReply } from './replies';
import { type Call, NOT_FOUND, ok, paged, refusal, type Routes } from './route';

const LARGEST_INLINE_FILE = 2 ** 20;
const MOST_COMPARED_FILES = 300;

function contentReply({ path, sha, size = 0, type, mode }: GitEntry): object {
  const kind = { '120000': 'symlink', '160000': 'submodule' }[mode] ?? (type === 'tree' ? 'dir' : 'file');
  return { type: kind, name: posix.basename(path), path, sha, size };
}

export const reposRoutes: Routes = {
  'repos/get'({ repository, user }) {
    const permissions = user && { admin: false, pull: true, push: !repository.readOnlyUsers.has(user.login) };
    return ok({ ...repositoryReply(repository), permissions });
  },

  'repos/list-branches'(call) {
    const { refs, protectedBranches } = call.repository;
    const branches = [...refs].sort().flatMap(([ref, sha]) => {
      const name = /^refs\/heads\/(.+)/.exec(ref)?.[1];
      return name ? [{ name, commit: { sha }, protected: protectedBranches.has(name) }] : [];
    });
    return paged(call, branches);
  },

  'repos/get-branch'({ repository, params: { branch: name = '' } }) {
    const sha = repository.head(name);
    if (!sha) return refusal(404, 'Branch not found');
    return ok({ name, commit: commitReply(repository, sha), protected: repository.protectedBranches.has(name) });
  },

  'repos/list-commits'(call) {
    const { repository, params } = call;
    if (repository.refs.size === 0) return EMPTY;
    const head = repository.resolve(params.sha);
    if (!head) return NOT_FOUND;
    return paged(call, repository.git.history(head), (page) => page.map((sha) => commitReply(repository, sha)));
  },

  'repos/get-commit'({ repository, params }) {
    if (repository.refs.size === 0) return EMPTY;
    const sha = repository.resolve(params.ref);
    if (!sha) return refusal(422, `No commit found for SHA: ${params.ref}`);
    const files = repository.git.diff(repository.git.commit(sha).parents[0], sha);
    return ok({ ...commitReply(repository, sha), files });
  },

  'repos/compare-commits-with-basehead'({ repository, params: { basehead = '' } }) {
    const [base, head] = basehead.split('...').map((name) => repository.resolve(name));
    const mergeBase = base && head && repository.git.mergeBase(base, head);
    if (!mergeBase) return NOT_FOUND;
    const [ahead, behind] = [repository.commitsBetween(base, head), repository.commitsBetween(head, base)];
    const [ifAhead, ifNot] = behind.length > 0 ? ['diverged', 'behind'] : ['ahead', 'identical'];
    return ok({
      status: ahead.length > 0 ? ifAhead : ifNot,
      ahead_by: ahead.length,
      behind_by: behind.length,
      total_commits: ahead.length,
      base_commit: commitReply(repository, base),
      merge_base_commit: commitReply(repository, mergeBase),
      commits: ahead.map((sha) => commitReply(repository, sha)),
      files: repository.git.diff(mergeBase, head).slice(0, MOST_COMPARED_FILES),
    });
  },

  'repos/get-content'(call: Call) {
    const { repository, params } = call;
    if (repository.refs.size === 0) return refusal(404, 'This repository is empty.');
    const commit = repository.resolve(params.ref);
    if (!commit) return refusal(404, `No commit found for the ref ${params.ref}`);
    const entries = repository.git.entries(commit, true);
    const inside = entries.filter(({ path }) => posix.dirname(path) === (params.path || '.'));
    if (inside.length > 0) return ok(inside.map(contentReply));

    const entry = entries.find(({ path }) => path === params.path);
    if (!entry) return NOT_FOUND;
    if (entry.type === 'commit') return ok(contentReply(entry));
    const bytes = repository.git.blob(entry.sha);
    if (entry.mode === '120000') return ok({ ...contentReply(entry), target: `${bytes}` });
    const isInline = bytes.length <= LARGEST_INLINE_FILE;
    const content = isInline ? { encoding: 'base64', content: base64Lines(bytes) } : { encoding: 'none', content: '' };
    return rawAnswer(call, bytes) ?? ok({ ...contentReply(entry), ...content });
  },

  'users/get-authenticated': ({ user }) => ok({ login: user?.login, type: 'User', user_view_type: 'public' }),
};
