import type { LogCardData } from '../../../../shared/github-actions';
import type { PreparedCall, ToolContext, ToolOutput } from '../../../core/tool';
import { oneLine } from '../../../core/text';
import { nameOf } from '../checkouts/addresses';
import type { Connection, GitHubParts, Repository } from '../parts';
import { excerptOf, formatLine, type Excerpt } from './excerpt';
import type { LogInput } from './index';
import { downloadLog, TRUNCATED, type JobLog } from './job-log';
import { withoutTimestamp } from './log-text';
import { cardOf, describeJob, fenced, roomBeside } from './output';
import { fetchJob, runsPageOf, summarizeJob, type Job } from './records';
import { targetOf } from './target';

export async function prepareLogRead(parts: GitHubParts, input: LogInput, signal: AbortSignal): Promise<PreparedCall> {
  const target = await targetOf(parts, input, signal);
  const { repository, jobId } = target;
  if (jobId === undefined)
    throw new Error('Give jobId, or the address of a job. github_actions_inspect_run lists the jobs of a run.');
  const log = `the log of job ${jobId} in ${nameOf(repository)}`;
  return {
    title: input.query ? `Search ${log} for “${oneLine(input.query, 60)}”` : `Read ${log}`,
    async run(context) {
      const connection = await parts.connect('read', context.signal);
      return readLog(connection, repository, await fetchJob(connection, target, jobId), input, context);
    },
  };
}

async function readLog(
  connection: Connection,
  repository: Repository,
  job: Job,
  input: LogInput,
  context: ToolContext,
): Promise<ToolOutput> {
  const { query, startLine, maxLines, timestamps } = input;
  const log = await downloadLog(connection, repository, job, context.signal);
  if (startLine !== undefined && startLine > Math.max(log.lines.length, 1)) {
    const end = log.isTruncated ? `${TRUNCATED} That ends` : 'The log ends';
    throw new Error(`${end} at line ${log.lines.length}, before startLine ${startLine}.`);
  }
  const summary = summarizeJob(job, runsPageOf(connection, repository));
  const identity = {
    repository: nameOf(repository),
    runId: job.run_id,
    attempt: job.run_attempt,
    commit: job.head_sha,
  };
  const heading = `Repository ${identity.repository}, runId ${job.run_id}, attempt ${job.run_attempt ?? 'unknown'}, jobId ${job.id}, commit ${job.head_sha}.`;
  const tokens = roomBeside([heading, ...describeJob(summary)].join('\n'), context);
  const excerpt = excerptOf(timestamps ? log.lines : log.lines.map(withoutTimestamp), {
    query,
    startLine,
    maxLines,
    tokens,
  });
  const { lines } = excerpt;

  const extent = extentOf(excerpt, log, input);
  const notes = [
    `${extent}.`,
    ...(log.isTruncated ? [`${TRUNCATED} Its real end was neither read nor searched.`] : []),
  ];
  const content = [
    heading,
    ...notes,
    ...waysOn(excerpt, input),
    fenced([...describeJob(summary), ...lines.map(formatLine)]),
  ];
  return {
    content: content.join('\n'),
    summary: extent,
    card: await cardOf<LogCardData>('github-log', { ...identity, job: summary, lines, notes }, context.blobs),
  };
}

function extentOf({ lines, matchCount }: Excerpt, log: JobLog, { startLine = 1 }: LogInput): string {
  const total = log.lines.length;
  if (total === 0) return 'The log was downloaded, and is empty';
  const downloaded = log.isTruncated ? ' downloaded' : '';
  if (matchCount === undefined) return `Lines ${lines[0]!.number} to ${lines.at(-1)!.number} of ${total}${downloaded}`;
  const searched = `in${downloaded} lines ${startLine} to ${total}`;
  if (matchCount === 0) return `No match ${searched}`;
  const shown = lines.length < matchCount ? `${lines.length} of ` : '';
  return `${shown}${matchCount} matching ${matchCount === 1 ? 'line' : 'lines'} ${searched}`;
}

function waysOn({ lines, nextStartLine, isFull }: Excerpt, { query, startLine }: LogInput): string[] {
  const isTail = !query && startLine === undefined;
  const before = (lines[0]?.number ?? 1) - 1;
  const earlier = Math.min(before, lines.length);
  return [
    isFull && 'The excerpt was cut at its size limit.',
    nextStartLine !== undefined && `Continue with startLine ${nextStartLine}${query ? ' and the same query' : ''}.`,
    isTail && before > 0 && `For the lines before, use startLine ${before - earlier + 1} and maxLines ${earlier}.`,
    lines.some(({ window }) => window) &&
      'A line with columns was cut, counting UTF-16 units. A query moves the window.',
  ].filter((sentence) => sentence !== false);
}
