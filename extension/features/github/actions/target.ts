import { isSameRepository, parseAddress, parseRepository } from '../checkouts/addresses';
import { chooseRepository } from '../checkouts/choose';
import type { GitHubParts, Repository } from '../parts';

interface Ids {
  runId?: number;
  attempt?: number;
  jobId?: number;
}

export interface Target extends Ids {
  repository: Repository;
}

const ID = String.raw`[1-9]\d{0,14}`;
const PAGES = [
  `actions/runs/(?<runId>${ID})(/attempts/(?<attempt>${ID}))?(/job/(?<jobId>${ID})|/workflow|/usage)?`,
  // A check's own page. A job and its check have one ID.
  `runs/(?<jobId>${ID})`,
].map((page) => new RegExp(`^${page}$`));

/** What a call is about, from its address, its other arguments or both. Contacts nothing. */
export async function targetOf(
  parts: GitHubParts,
  { url, repository, ...given }: Ids & { url?: string; repository?: string },
  signal: AbortSignal,
): Promise<Target> {
  const ids: Ids = { runId: given.runId, attempt: given.attempt, jobId: given.jobId };
  if (!url?.trim()) return { repository: await chooseRepository(parts, repository, signal), ...ids };

  const { owner, repo, page, query } = parseAddress(url, parts.server());
  const path = page.at(-1) === 'checks' ? `runs/${query.get('check_run_id')}` : page.join('/');
  const named = PAGES.map((pattern) => pattern.exec(path)?.groups).find(Boolean);
  if (!named) throw new Error('Give the address of a run or a job, such as …/actions/runs/RUN_ID/job/JOB_ID.');
  if (repository?.trim() && !isSameRepository({ owner, repo }, parseRepository(repository, parts.server())))
    throw disagreement('repository');
  for (const key of ['runId', 'attempt', 'jobId'] as const) {
    if (!named[key]) continue;
    if (ids[key] !== undefined && ids[key] !== Number(named[key])) throw disagreement(key);
    ids[key] = Number(named[key]);
  }
  return { repository: { owner, repo }, ...ids };
}

function disagreement(argument: string): Error {
  return new Error(`The address and ${argument} disagree. Give only one of them.`);
}
