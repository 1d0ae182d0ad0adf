import { repositoryReply } from './replies';
import { NOT_FOUND, paged, perRepository, refusal, type Routes } from './route';

export interface CheckRun {
  commit: string;
  name: string;
  /** Absent while it runs. */
  conclusion?: 'success' | 'failure' | 'neutral' | 'cancelled' | 'skipped' | 'timed_out' | 'action_required';
  title?: string;
  summary?: string;
}

export interface CommitStatus {
  commit: string;
  context: string;
  state: 'success' | 'failure' | 'error' | 'pending';
  description?: string;
}

/** A test adds to these lists, the oldest first. */
export const checksOf = perRepository<{ runs: CheckRun[]; statuses: CommitStatus[] }>(() => ({
  runs: [],
  statuses: [],
}));

function latestOfEach<Item>(items: Item[], nameOf: (item: Item) => string): Item[] {
  return [...new Map(items.map((item) => [nameOf(item), item])).values()];
}

function combinedState(statuses: CommitStatus[]): string {
  if (statuses.some(({ state }) => state === 'failure' || state === 'error')) return 'failure';
  // Also for a commit that has no status at all.
  return statuses.length > 0 && statuses.every(({ state }) => state === 'success') ? 'success' : 'pending';
}

export const checksRoutes: Routes = {
  'checks/list-for-ref'(call) {
    const { repository, params } = call;
    const sha = repository.resolve(params.ref);
    if (!sha) return { ...refusal(422, `No commit found for SHA: ${params.ref}`), isUndescribed: true };
    const { runs } = checksOf(repository);
    const all = runs.filter(({ commit, name }) => commit === sha && name === (params.check_name ?? name));
    const replies = (params.filter === 'all' ? all : latestOfEach(all, ({ name }) => name))
      .map((run) => ({
        id: runs.indexOf(run) + 1,
        html_url: `${repository.htmlUrl}/runs/${runs.indexOf(run) + 1}`,
        head_sha: sha,
        name: run.name,
        status: run.conclusion ? 'completed' : 'in_progress',
        conclusion: run.conclusion,
        output: { title: run.title, summary: run.summary },
      }))
      .filter(({ status }) => status === (params.status ?? status));
    return paged(call, replies, (page) => ({ total_count: replies.length, check_runs: page }));
  },

  'repos/get-combined-status-for-ref'(call) {
    const { repository, params } = call;
    const sha = repository.resolve(params.ref);
    if (!sha) return NOT_FOUND;
    const all = checksOf(repository).statuses.filter(({ commit }) => commit === sha);
    const statuses = latestOfEach(all, ({ context }) => context);
    return paged(call, statuses, (page) => ({
      sha,
      state: combinedState(statuses),
      total_count: statuses.length,
      statuses: page.map(({ context, state, description }) => ({ context, state, description })),
      repository: repositoryReply(repository),
    }));
  },
};
