import { openPull, type Pull, pullsOf } from './pulls-state';
import { commitReply, repositoryReply } from './replies';
import { type Call, created, type GitHubAnswer, NOT_FOUND, ok, paged, refusal, type Routes } from './route';

export { openPull, type Pull, pullsOf };

interface NewPull {
  head: string;
  base: string;
  title?: string;
  body?: string;
  draft?: boolean;
}

const LONGEST_TITLE = 256;
export const LONGEST_BODY = 65_536;
const MOST_COMMITS = 250;

/** A route for the pull request that the path names. */
export function onPull<Body>(
  route: (pull: Pull, call: Call<Body>) => GitHubAnswer,
): (call: Call<Body>) => GitHubAnswer {
  return (call) => {
    const pull = pullsOf(call.repository)[Number(call.params.pull_number ?? call.params.issue_number) - 1];
    return pull ? route(pull, call) : NOT_FOUND;
  };
}

function pullReply(pull: Pull): object {
  const { repository, fork, number, state, htmlUrl } = pull;
  const repo = repositoryReply(repository);
  const [login, name] = (fork ?? repository.fullName).split('/');
  const forked = fork && { full_name: fork, name, owner: { login }, fork: true };
  return {
    id: number,
    number,
    html_url: htmlUrl,
    url: `${repository.apiUrl}/pulls/${number}`,
    state: state === 'open' ? 'open' : 'closed',
    merged_at: state === 'merged' ? '2024-01-02T00:00:00Z' : null,
    title: pull.title,
    body: pull.body || null,
    draft: pull.isDraft,
    user: { login: pull.author },
    head: { label: pull.headLabel, ref: pull.head, sha: pull.headSha, repo: forked ?? repo },
    base: { label: `${repository.owner}:${pull.base}`, ref: pull.base, sha: pull.baseSha, repo },
  };
}

function detailedReply(pull: Pull): object {
  const files = pull.files();
  return {
    ...pullReply(pull),
    merged: pull.state === 'merged',
    commits: pull.repository.commitsBetween(pull.baseSha, pull.headSha).length,
    comments: pull.comments.length,
    review_comments: pull.reviews.flatMap(({ comments }) => comments).length,
    changed_files: files.length,
    additions: files.reduce((sum, { additions }) => sum + additions, 0),
    deletions: files.reduce((sum, { deletions }) => sum + deletions, 0),
  };
}

function faultOf({ repository, body: { base, title, body = '' } }: Call<NewPull>, head: string): object | undefined {
  const custom = (message: string) => ({ code: 'custom', message });
  const [baseSha, headSha] = [repository.head(base), repository.head(head)];
  if (!baseSha || !headSha) return { code: 'invalid', field: baseSha ? 'head' : 'base' };
  if (!title?.trim()) return { code: 'missing_field', field: 'title' };
  if (title.length > LONGEST_TITLE) return custom(`title is too long (maximum is ${LONGEST_TITLE} characters)`);
  if (body.length > LONGEST_BODY) return custom(`body is too long (maximum is ${LONGEST_BODY} characters)`);
  const label = `${repository.owner}:${head}`;
  if (pullsOf(repository).some((pull) => pull.state === 'open' && pull.headLabel === label && pull.base === base))
    return custom(`A pull request already exists for ${label}.`);
  if (!repository.git.mergeBase(baseSha, headSha))
    return custom(`The ${head} branch has no history in common with ${base}`);
  if (repository.commitsBetween(baseSha, headSha).length === 0) return custom(`No commits between ${base} and ${head}`);
  return undefined;
}

export const pullsRoutes: Routes = {
  'pulls/create'(call: Call<NewPull>) {
    const { repository, user, body } = call;
    const isOwn = body.head.toLowerCase().startsWith(`${repository.owner.toLowerCase()}:`);
    const head = isOwn ? body.head.slice(repository.owner.length + 1) : body.head;
    const fault = faultOf(call, head);
    if (fault) return refusal(422, 'Validation Failed', { errors: [{ resource: 'PullRequest', ...fault }] });
    return created(detailedReply(openPull(repository, { ...body, head, author: user?.login, isDraft: body.draft })));
  },

  'pulls/list'(call) {
    const { state = 'open', head, base, direction = 'desc' } = call.params;
    const pulls = pullsOf(call.repository).filter(
      (pull) =>
        (state === 'all' || (state === 'open') === (pull.state === 'open')) &&
        // GitHub ignores a head that lacks its owner.
        (!head?.includes(':') || pull.headLabel === head) &&
        (!base || pull.base === base),
    );
    return paged(call, direction === 'desc' ? pulls.toReversed() : pulls, (page) => page.map(pullReply));
  },

  'pulls/get': onPull((pull) => ok(detailedReply(pull))),

  'pulls/list-files': onPull((pull, call) => paged(call, pull.files().slice(0, pull.mostFiles))),

  'pulls/list-commits': onPull(({ repository, baseSha, headSha }, call) => {
    const commits = repository.commitsBetween(baseSha, headSha).slice(0, MOST_COMMITS);
    return paged(call, commits, (page) => page.map((sha) => commitReply(repository, sha)));
  }),

  'issues/list-comments': onPull(({ comments, htmlUrl }, call) => {
    const replies = comments.map(({ author, body }, index) => ({
      id: index + 1,
      html_url: `${htmlUrl}#issuecomment-${index + 1}`,
      user: { login: author },
      body,
    }));
    return paged(call, replies);
  }),
};
