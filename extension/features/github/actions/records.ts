import * as z from 'zod';
import { hasFailed, type JobSummary, type RunSummary } from '../../../../shared/github-actions';
import { oneLine } from '../../../core/text';
import { nameOf } from '../checkouts/addresses';
import { call } from '../connection/replies';
import type { Connection, Repository } from '../parts';
import type { Target } from './target';

const label = z.string().transform((text) => oneLine(text, 200));
/** These two are said outside the fence, so they can hold no sentence. */
const word = z.string().regex(/^\w{1,40}$/);
const commit = z.string().regex(/^[\da-f]{40,64}$/);
const progress = { status: word.nullable(), conclusion: word.nullable() };

export const runRecord = z.object({
  id: z.int(),
  run_attempt: z.int().default(1),
  name: label.nullish(),
  path: label,
  display_title: label,
  head_branch: label.nullable(),
  head_sha: commit,
  event: word,
  created_at: z.iso.datetime({ offset: true }),
  ...progress,
});
export type Run = z.infer<typeof runRecord>;

export const jobRecord = z.object({
  id: z.int(),
  run_id: z.int(),
  run_attempt: z.int().optional(),
  name: label,
  head_sha: commit,
  steps: z.array(z.object({ number: z.int(), name: label, started_at: z.string().nullish(), ...progress })).default([]),
  ...progress,
});
export type Job = z.infer<typeof jobRecord>;

function stateOf({ status, conclusion }: Pick<Job, 'status' | 'conclusion'>): string {
  return conclusion ?? status ?? 'unknown';
}

/** A job that runs out of time has no failed step, only the one that was cancelled. */
export function failedStepsOf(job: Job): Job['steps'] {
  const failed = job.steps.filter((step) => hasFailed({ state: stateOf(step) }));
  return failed.length > 0 ? failed : job.steps.filter(({ conclusion }) => conclusion === 'cancelled').slice(0, 1);
}

/** The job, once it is certain that it belongs to the run and the attempt that were named with it. */
export async function fetchJob(
  connection: Connection,
  { repository, runId, attempt }: Target,
  id: number,
): Promise<Job> {
  const route = 'GET /repos/{owner}/{repo}/actions/jobs/{job_id}';
  const job = await call(connection, route, { ...repository, job_id: id }, jobRecord);
  if (runId !== undefined && runId !== job.run_id)
    throw new Error(`Job ${id} belongs to run ${job.run_id}, not to run ${runId}.`);
  if (attempt !== undefined && attempt !== (job.run_attempt ?? attempt))
    throw new Error(`Job ${id} belongs to attempt ${job.run_attempt}, not to attempt ${attempt}.`);
  return job;
}

/** Links are made here and not taken from a reply, so that they lead only to the configured GitHub. */
export function runsPageOf({ webOrigin }: Connection, repository: Repository): string {
  return `${webOrigin}/${nameOf(repository)}/actions/runs`;
}

export function summarizeRun(run: Run, runsPage: string): RunSummary {
  return {
    id: run.id,
    attempt: run.run_attempt,
    state: stateOf(run),
    workflow: run.name || run.path,
    title: run.display_title,
    branch: run.head_branch ?? undefined,
    commit: run.head_sha,
    event: run.event,
    createdAt: run.created_at,
    url: `${runsPage}/${run.id}/attempts/${run.run_attempt}`,
  };
}

export function summarizeJob(job: Job, runsPage: string): JobSummary {
  return {
    id: job.id,
    state: stateOf(job),
    name: job.name,
    url: `${runsPage}/${job.run_id}/job/${job.id}`,
    failedSteps: failedStepsOf(job).map((step) => ({ number: step.number, name: step.name, state: stateOf(step) })),
  };
}
