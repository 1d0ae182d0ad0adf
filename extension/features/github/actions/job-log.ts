import { GitHubError, HOW_TO_SIGN_IN } from '../connection/errors';
import { isInBrowser } from '../connection/redirects';
import type { Connection, Repository } from '../parts';
import { MOST_LOG_BYTES } from './limits';
import { readableLines } from './log-text';
import type { Job } from './records';

export interface JobLog {
  lines: string[];
  /** The log goes on beyond the download, whose last line may be incomplete. */
  isTruncated: boolean;
}

export const TRUNCATED: string = `The log is larger than ${MOST_LOG_BYTES / 2 ** 20} MiB, and only that much of its start was downloaded.`;

/** Rejects with the reason why there is no log to read. */
export async function downloadLog(
  connection: Connection,
  repository: Repository,
  job: Job,
  signal: AbortSignal,
): Promise<JobLog> {
  if (job.status !== 'completed')
    throw new Error(`Job ${job.id} has not finished: its status is ${job.status}. Its log can be read once it has.`);
  if (job.conclusion === 'skipped') throw new Error(`Job ${job.id} was skipped, so it has no log.`);
  const route = 'GET /repos/{owner}/{repo}/actions/jobs/{job_id}/logs';
  const { url } = connection.request.endpoint(route, { ...repository, job_id: job.id });
  const { bytes, isTruncated } = await connection.download(url, MOST_LOG_BYTES).catch((error: unknown) => {
    throw error instanceof GitHubError ? explained(error, connection, job) : error;
  });
  // As a stream, the decoder holds back a character that the cap has split.
  const text = new TextDecoder().decode(bytes, { stream: isTruncated });
  return { lines: await readableLines(text, signal), isTruncated };
}

/** The job itself was just read, so a refusal is about its log, and not about the repository or the network. */
function explained(error: GitHubError, { host, isSignedIn }: Connection, { id }: Job): GitHubError {
  const log = `The log of job ${id}`;
  const saying = (message: string) => new GitHubError(error.kind, message, error.status, error.said);
  if (error.kind === 'sign-in' && !isSignedIn)
    return saying(`${log} needs a sign-in, as logs do even in a public repository. ${HOW_TO_SIGN_IN}`);
  if (error.kind === 'not-found') {
    const advice = isSignedIn ? '' : ` It may also need a sign-in. ${HOW_TO_SIGN_IN}`;
    return saying(`${log} is not on ${host}: it has expired or was deleted, or the job never started.${advice}`);
  }
  if (error.status === 410) return saying(`${log} has expired or was deleted.`);
  const inBrowser =
    error.kind === 'unreachable' && isInBrowser
      ? ' A browser also fails like this when it blocks the redirect to the log’s host. Then read the log on GitHub, or use VS Code on the desktop.'
      : '';
  return saying(`${log} could not be downloaded. ${error.message}${inBrowser}`);
}
