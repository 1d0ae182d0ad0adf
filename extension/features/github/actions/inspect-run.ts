import * as z from 'zod';
import { messageOf } from '../../../../shared/errors';
import { hasFailed, type JobSummary, type RunCardData } from '../../../../shared/github-actions';
import type { PreparedCall, ToolContext, ToolOutput } from '../../../core/tool';
import { nameOf } from '../checkouts/addresses';
import { call, readPage } from '../connection/replies';
import type { Connection, GitHubParts, Repository } from '../parts';
import { excerptOf, formatLine } from './excerpt';
import type { RunInput } from './index';
import { downloadLog, TRUNCATED } from './job-log';
import { firstError, withoutTimestamp } from './log-text';
import { cardOf, describeJob, describeRun, fenced, nextPage, pageSize, placeInList, roomBeside } from './output';
import {
  failedStepsOf,
  fetchJob,
  jobRecord,
  runRecord,
  runsPageOf,
  summarizeJob,
  summarizeRun,
  type Job,
  type Run,
} from './records';
import { targetOf, type Target } from './target';

const USUAL_PAGE = 50;
const TOKENS_OF_A_JOB = 80;
const MOST_EXCERPTS = 3;
const LINES_BEFORE = 20;
const LINES_AFTER = 2;
const EXCERPT_LINE_CHARACTERS = 300;
const FEWEST_EXCERPT_TOKENS = 100;
const NOTE_TOKENS = 100;

const RUN = 'GET /repos/{owner}/{repo}/actions/runs/{run_id}';
const ATTEMPT = `${RUN}/attempts/{attempt_number}`;
const jobList = z.object({ total_count: z.int(), jobs: z.array(jobRecord) });

type FailureExcerpt = NonNullable<JobSummary['excerpt']>;

export async function prepareInspection(
  parts: GitHubParts,
  input: RunInput,
  mayReadLogs: () => Promise<boolean>,
  signal: AbortSignal,
): Promise<PreparedCall> {
  const target = await targetOf(parts, input, signal);
  const { repository, runId, jobId } = target;
  if (runId === undefined && jobId === undefined)
    throw new Error('Give runId, or the address of a run or a job. github_actions_list_runs finds runs.');
  return {
    title: `Inspect ${runId === undefined ? `the run of job ${jobId}` : `run ${runId}`} in ${nameOf(repository)}`,
    run: async (context) =>
      inspect(await parts.connect('read', context.signal), target, input, await mayReadLogs(), context),
  };
}

async function inspect(
  connection: Connection,
  target: Target,
  input: RunInput,
  mayReadLogs: boolean,
  context: ToolContext,
): Promise<ToolOutput> {
  const { repository, jobId } = target;
  const { page = 1, perPage = pageSize(USUAL_PAGE, TOKENS_OF_A_JOB, context) } = input;
  const chosen = jobId === undefined ? undefined : await fetchJob(connection, target, jobId);
  const { record, latestAttempt } = await fetchAttempt(connection, target, chosen);
  const place = { ...repository, run_id: record.id, attempt_number: record.run_attempt, page, per_page: perPage };
  const { reply, hasMore } = await readPage(connection, `${ATTEMPT}/jobs`, place, jobList);

  const runsPage = runsPageOf(connection, repository);
  const run = summarizeRun(record, runsPage);
  // The job of the address comes first, whatever page it is on.
  const records = chosen ? [chosen, ...reply.jobs.filter(({ id }) => id !== chosen.id)] : reply.jobs;
  const jobs = records.map((job) => summarizeJob(job, runsPage));
  const failed = jobs.filter(hasFailed);
  const notes = [
    run.attempt < latestAttempt &&
      `This is attempt ${run.attempt}. The run was repeated, and its latest attempt is ${latestAttempt}.`,
    record.status !== 'completed' && 'The run has not finished.',
    reply.total_count === 0 &&
      `This attempt has no jobs.${hasFailed(run) ? ' Its workflow file may be invalid: the run’s page says why.' : ''}`,
    reply.total_count > 0 && reply.jobs.length === 0 && `Page ${page} is empty. The jobs number ${reply.total_count}.`,
    reply.jobs.length > 0 &&
      reply.jobs.length < reply.total_count &&
      `${placeInList('Jobs', page, perPage, reply.jobs.length, reply.total_count)} Other pages may hold failures.`,
    failed.length > MOST_EXCERPTS && `Only the first ${MOST_EXCERPTS} failed jobs get an excerpt.`,
  ].filter((note) => note !== false);
  const write = () =>
    [
      `Repository ${nameOf(repository)}, runId ${run.id}, attempt ${run.attempt} of ${latestAttempt}, commit ${run.commit}: ${run.state}.`,
      ...(chosen ? [`The address names jobId ${chosen.id}, which is listed first.`] : []),
      ...notes,
      ...(hasMore ? [nextPage(page, perPage)] : []),
      ...jobs.flatMap(({ id, excerpt }) => (excerpt?.note ? [`jobId ${id}: ${excerpt.note}`] : [])),
      fenced([
        describeRun(run),
        ...jobs.flatMap((job) => [...describeJob(job), ...(job.excerpt?.lines.map(formatLine) ?? [])]),
      ]),
    ].join('\n');

  const excerpted = failed.slice(0, MOST_EXCERPTS);
  const tokens = roomBeside(write(), context) / excerpted.length - NOTE_TOKENS;
  await Promise.all(
    excerpted.map(async (job) => {
      job.excerpt = mayReadLogs
        ? await excerptOfFailure(connection, repository, records[jobs.indexOf(job)]!, tokens, context.signal)
        : { lines: [], note: 'No excerpt: the user has restricted github_actions/read_job_log.' };
    }),
  );
  context.signal.throwIfAborted();
  const data = { repository: nameOf(repository), run, latestAttempt, jobs, notes };
  return {
    content: write(),
    summary: `Attempt ${run.attempt}: ${run.state.replaceAll('_', ' ')}`,
    card: await cardOf<RunCardData>('github-run', data, context.blobs),
  };
}

async function fetchAttempt(
  connection: Connection,
  target: Target,
  job: Job | undefined,
): Promise<{ record: Run; latestAttempt: number }> {
  const place = { ...target.repository, run_id: job?.run_id ?? target.runId };
  const latest = await call(connection, RUN, place, runRecord);
  const latestAttempt = latest.run_attempt;
  const named = job?.run_attempt ?? target.attempt;
  if (job && named === undefined && latestAttempt > 1)
    throw new Error(
      `${connection.host} does not say which of ${latestAttempt} attempts job ${job.id} belongs to. Give attempt.`,
    );
  if (named === undefined || named === latestAttempt) return { record: latest, latestAttempt };
  if (named > latestAttempt)
    throw new Error(`Run ${latest.id} has no attempt ${named}. Its latest is ${latestAttempt}.`);
  return { record: await call(connection, ATTEMPT, { ...place, attempt_number: named }, runRecord), latestAttempt };
}

/** A log that cannot be had costs only its excerpt. */
async function excerptOfFailure(
  connection: Connection,
  repository: Repository,
  job: Job,
  tokens: number,
  signal: AbortSignal,
): Promise<FailureExcerpt> {
  if (tokens < FEWEST_EXCERPT_TOKENS) return { lines: [], note: 'No excerpt: the result has no room for one.' };
  const log = await downloadLog(connection, repository, job, signal).catch(messageOf);
  if (typeof log === 'string') return { lines: [], note: `No excerpt. ${log}` };
  if (log.lines.length === 0) return { lines: [], note: 'No excerpt: the log is empty.' };

  const error = firstError(log.lines, failedStepsOf(job)[0]?.started_at);
  if (error < 0 && log.isTruncated) return { lines: [], note: `No excerpt. ${TRUNCATED} No error is marked there.` };
  const texts = log.lines.map(withoutTimestamp);
  const endingAt = (endLine: number, maxLines: number) =>
    excerptOf(texts, { endLine, maxLines, tokens, lineCharacters: EXCERPT_LINE_CHARACTERS });
  if (error < 0)
    return { lines: endingAt(texts.length, LINES_BEFORE).lines, note: 'The log marks no error, so this is its end.' };
  const around = endingAt(error + 1 + LINES_AFTER, LINES_BEFORE + 1 + LINES_AFTER);
  // Where room is short, it goes to the error and what led to it.
  const { lines } = around.isFull ? endingAt(error + 1, LINES_BEFORE + 1) : around;
  return { lines, note: log.isTruncated ? TRUNCATED : undefined };
}
