import type { Repository } from './repository';
import { type Call, type GitHubAnswer, NOT_FOUND, ok, paged, perRepository, refusal, type Routes } from './route';

interface JobSeed {
  name: string;
  /** A conclusion, or the status of a job that has not ended. By default `success`. */
  state?: string;
  /** The conclusion of each, by name. Step N starts N minutes after 10:00 on 5 January 2026. */
  steps?: Record<string, string>;
  log?: string | Uint8Array;
  isExpired?: boolean;
}

export interface RunSeed {
  title?: string;
  workflow?: { name: string; file: string };
  branch?: string;
  /** The jobs of each attempt. */
  attempts: JobSeed[][];
}

interface Job extends JobSeed {
  id: number;
  url: string;
}

export interface Run extends Required<RunSeed> {
  id: number;
  url: string;
  commit: string;
  attempts: Job[][];
}

const UNFINISHED = new Set(['queued', 'in_progress']);

/** The newest first. */
const runsOf = perRepository((): Run[] => []);
/** As on GitHub, they outgrow 32 bits. */
let lastId = 21_000_000_000;

/** The run is at the head of its branch. */
export function addRun(repository: Repository, seed: RunSeed): Run {
  const { title = 'Change the app', workflow = { name: 'CI', file: 'ci.yml' }, branch = 'main' } = seed;
  const id = ++lastId;
  const url = `${repository.htmlUrl}/actions/runs/${id}`;
  const attempts = seed.attempts.map((jobs) =>
    jobs.map((job) => ({ ...job, id: ++lastId, url: `${url}/job/${lastId}` })),
  );
  const run = { id, url, title, workflow, branch, commit: repository.head(branch)!, attempts };
  runsOf(repository).unshift(run);
  return run;
}

function progress(state = 'success'): { status: string; conclusion: string | null } {
  return UNFINISHED.has(state) ? { status: state, conclusion: null } : { status: 'completed', conclusion: state };
}

function workflowsOf(repository: Repository) {
  const names = new Map(
    runsOf(repository)
      .toReversed()
      .map(({ workflow }) => [workflow.file, workflow.name]),
  );
  return [...names].map(([file, name], index) => ({ id: index + 1, name, path: `.github/workflows/${file}` }));
}

function runReply(run: Run, attempt = run.attempts.length) {
  const states = run.attempts[attempt - 1]!.map(({ state }) => state ?? 'success');
  const hasFailed = states.length === 0 || states.some((state) => ['failure', 'timed_out'].includes(state));
  return {
    id: run.id,
    name: run.workflow.name,
    path: `.github/workflows/${run.workflow.file}`,
    display_title: run.title,
    run_attempt: attempt,
    head_branch: run.branch,
    head_sha: run.commit,
    event: 'push',
    html_url: run.url,
    created_at: '2026-01-05T10:00:00Z',
    ...progress(states.find((state) => UNFINISHED.has(state)) ?? (hasFailed ? 'failure' : 'success')),
  };
}

function jobReply(run: Run, job: Job) {
  return {
    id: job.id,
    run_id: run.id,
    run_attempt: run.attempts.findIndex((jobs) => jobs.includes(job)) + 1,
    name: job.name,
    head_sha: run.commit,
    html_url: job.url,
    ...progress(job.state),
    steps: Object.entries(job.steps ?? {}).map(([name, state], index) => ({
      name,
      number: index + 1,
      started_at: new Date(Date.UTC(2026, 0, 5, 10, index + 1)).toISOString(),
      ...progress(state),
    })),
  };
}

function listRuns(call: Call, runs: Run[]): GitHubAnswer {
  const { branch, status, event, head_sha } = call.params;
  const fits = (wanted: string | undefined, ...values: unknown[]) => wanted === undefined || values.includes(wanted);
  const found = runs
    .map((run) => runReply(run))
    .filter((run) => fits(branch, run.head_branch) && fits(status, run.status, run.conclusion))
    .filter((run) => fits(event, run.event) && fits(head_sha, run.head_sha));
  const reachable = (branch ?? status ?? event ?? head_sha) ? found.slice(0, 1000) : found;
  return paged(call, reachable, (page) => ({ total_count: found.length, workflow_runs: page }));
}

function withAttempt({ repository, params }: Call, answer: (run: Run, attempt: number) => GitHubAnswer): GitHubAnswer {
  const run = runsOf(repository).find(({ id }) => id === Number(params.run_id));
  const attempt = Number(params.attempt_number ?? run?.attempts.length);
  return run?.attempts[attempt - 1] ? answer(run, attempt) : NOT_FOUND;
}

function withJob({ repository, params }: Call, answer: (run: Run, job: Job) => GitHubAnswer): GitHubAnswer {
  for (const run of runsOf(repository)) {
    const job = run.attempts.flat().find(({ id }) => id === Number(params.job_id));
    if (job) return answer(run, job);
  }
  return NOT_FOUND;
}

const getRun = (call: Call) => withAttempt(call, (run, attempt) => ok(runReply(run, attempt)));

export const actionsRoutes: Routes = {
  'actions/list-repo-workflows'(call) {
    const all = workflowsOf(call.repository);
    return paged(call, all, (workflows) => ({ total_count: all.length, workflows }));
  },
  'actions/list-workflow-runs-for-repo': (call) => listRuns(call, runsOf(call.repository)),
  'actions/list-workflow-runs'(call) {
    const wanted = call.params.workflow_id;
    const found = workflowsOf(call.repository).find(
      ({ id, path }) => `${id}` === wanted || path.endsWith(`/${wanted}`),
    );
    const runs = runsOf(call.repository).filter(({ workflow }) => found?.path.endsWith(`/${workflow.file}`));
    return found ? listRuns(call, runs) : NOT_FOUND;
  },
  'actions/get-workflow-run': getRun,
  'actions/get-workflow-run-attempt': getRun,
  'actions/list-jobs-for-workflow-run-attempt': (call) =>
    withAttempt(call, (run, attempt) => {
      const all = run.attempts[attempt - 1]!;
      return paged(call, all, (page) => ({ total_count: all.length, jobs: page.map((job) => jobReply(run, job)) }));
    }),
  'actions/get-job-for-workflow-run': (call) => withJob(call, (run, job) => ok(jobReply(run, job))),
  'actions/download-job-logs-for-workflow-run': (call) =>
    withJob(call, (_, { log, isExpired }) => {
      if (!call.user) return refusal(403, 'Must have admin rights to Repository.');
      if (isExpired) return { ...refusal(410, 'Server Error'), isUndescribed: true };
      if (log === undefined) return NOT_FOUND;
      return { status: 302, headers: { location: call.signedUrl({ status: 200, body: Buffer.from(log) }) } };
    }),
};
