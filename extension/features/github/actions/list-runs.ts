import * as z from 'zod';
import type { RunsCardData } from '../../../../shared/github-actions';
import { oneLine } from '../../../core/text';
import type { PreparedCall, ToolContext, ToolOutput } from '../../../core/tool';
import { nameOf } from '../checkouts/addresses';
import { chooseRepository } from '../checkouts/choose';
import { readList, readPage } from '../connection/replies';
import type { Connection, GitHubParts, Repository } from '../parts';
import type { RunsInput } from './index';
import { cardOf, describeRun, fenced, nextPage, pageSize, placeInList } from './output';
import { runRecord, runsPageOf, summarizeRun } from './records';

const USUAL_PAGE = 20;
const TOKENS_OF_A_RUN = 120;
/** GitHub gives no more of a filtered list. */
const MOST_FILTERED = 1000;
const MOST_WORKFLOWS = 500;

const runList = z.object({ total_count: z.int(), workflow_runs: z.array(runRecord) });
const workflowList = z
  .object({ workflows: z.array(z.object({ id: z.int(), name: z.string(), path: z.string() })) })
  .transform(({ workflows }) => workflows);

export async function prepareRunList(parts: GitHubParts, input: RunsInput, signal: AbortSignal): Promise<PreparedCall> {
  const repository = await chooseRepository(parts, input.repository, signal);
  return {
    title: `List the runs of ${nameOf(repository)}`,
    run: async (context) => listRuns(await parts.connect('read', context.signal), repository, input, context),
  };
}

async function listRuns(
  connection: Connection,
  repository: Repository,
  input: RunsInput,
  context: ToolContext,
): Promise<ToolOutput> {
  const {
    branch,
    workflow,
    status,
    event,
    commit,
    page = 1,
    perPage = pageSize(USUAL_PAGE, TOKENS_OF_A_RUN, context),
  } = input;
  const workflowId = workflow && (await identify(connection, repository, String(workflow)));
  const filters = { branch, status, event, head_sha: commit?.toLowerCase() };
  const { reply, hasMore } = await readPage(
    connection,
    `GET /repos/{owner}/{repo}/actions${workflowId ? '/workflows/{workflow_id}' : ''}/runs`,
    { ...repository, workflow_id: workflowId, ...filters, page, per_page: perPage },
    runList,
  );
  const total = reply.total_count;
  const runs = reply.workflow_runs.map((run) => summarizeRun(run, runsPageOf(connection, repository)));
  const asked = Object.entries({ branch, workflow, status, event, commit }).filter(([, value]) => value !== undefined);
  const kind = asked.length > 0 ? ` with ${asked.map((filter) => filter.join(' ')).join(', ')}` : '';

  const notes: string[] = [];
  if (total === 0) notes.push(`There are no runs${kind}.`);
  else if (runs.length === 0) notes.push(`Page ${page} is empty. The runs${kind} number ${total}.`);
  else notes.push(placeInList(`Runs${kind && `${kind}:`}`, page, perPage, runs.length, total));
  if (!hasMore && total > MOST_FILTERED && Object.values(filters).some(Boolean))
    notes.push(`GitHub lists only the first ${MOST_FILTERED} runs of a filter. Narrow it to see others.`);
  const content = [
    `Repository ${nameOf(repository)}.`,
    ...notes,
    hasMore && nextPage(page, perPage),
    runs.length > 0 && fenced(runs.map(describeRun)),
  ];
  return {
    content: content.filter(Boolean).join('\n'),
    summary: total === 0 ? 'No runs' : `${runs.length} of ${total}`,
    card: await cardOf<RunsCardData>('github-runs', { runs, notes }, context.blobs),
  };
}

/** GitHub knows a workflow by its ID or its file's name, and people know it by the name that it shows. */
async function identify(connection: Connection, repository: Repository, workflow: string): Promise<string | number> {
  const id = /^\d+$/.exec(workflow) ?? /(?<=^|^\.github\/workflows\/)[^/]+\.ya?ml$/.exec(workflow);
  if (id) return id[0];
  const route = 'GET /repos/{owner}/{repo}/actions/workflows';
  const { items, isTruncated } = await readList(connection, route, { ...repository }, workflowList, MOST_WORKFLOWS);
  const named = items.filter(({ name }) => name.toLowerCase() === workflow.toLowerCase());
  if (named.length === 1) return named[0]!.id;
  if (items.length === 0) throw new Error(`${nameOf(repository)} has no workflows.`);
  const among = isTruncated ? ` among the first ${MOST_WORKFLOWS}` : '';
  const problem = named.length > 1 ? 'Several workflows have that name' : `No workflow${among} has that name`;
  const choices = (named.length > 1 ? named : items)
    .slice(0, USUAL_PAGE)
    .map(({ name, path }) => oneLine(`${path}: ${name}`, 200));
  throw new Error(`${problem}. Give its file, such as one of these.\n${fenced(choices)}`);
}
