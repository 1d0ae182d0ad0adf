import * as z from 'zod';
import type { Tool } from '../../../core/tool';
import type { GitHubParts } from '../parts';
import { DEFAULT_LINES, MOST_LINES, MOST_PER_PAGE } from './limits';

const STATUSES = [
  'completed',
  'success',
  'failure',
  'cancelled',
  'timed_out',
  'skipped',
  'neutral',
  'stale',
  'action_required',
  'in_progress',
  'queued',
  'requested',
  'waiting',
  'pending',
] as const;

const number = z.int().min(1);
const name = z.string().trim().min(1).max(255);
const repository = z.string().optional().describe('OWNER/REPO. By default the workspace’s');
const paging = { page: number.optional(), perPage: number.max(MOST_PER_PAGE).optional() };

const runsInput = z.object({
  repository,
  branch: name.optional(),
  workflow: name.or(number).optional().describe('Its file name, its name or its ID'),
  status: z.enum(STATUSES).optional(),
  event: name.optional().describe('Such as push or pull_request'),
  commit: z
    .string()
    .regex(/^[\da-f]{40}$/i, 'GitHub finds runs only by a commit’s full 40-character hash')
    .optional(),
  ...paging,
});
export type RunsInput = z.infer<typeof runsInput>;

const runInput = z.object({
  url: z.string().optional().describe('The address of a run, an attempt or a job'),
  repository,
  runId: number.optional(),
  attempt: number.optional().describe('By default the address’s, or else the latest'),
  ...paging,
});
export type RunInput = z.infer<typeof runInput>;

const logInput = z.object({
  url: z.string().optional().describe('The address of a job'),
  repository,
  jobId: number.optional(),
  query: z
    .string()
    .max(500)
    .regex(/^[^\r\n]*$/, 'A query is looked for within one line')
    .optional()
    .describe('Literal text, in any case. Gives only the lines that hold it'),
  startLine: number.optional(),
  maxLines: number.max(MOST_LINES).optional().describe(`Default ${DEFAULT_LINES}`),
  timestamps: z.boolean().optional().describe('Keep the time at the start of each line'),
});
export type LogInput = z.infer<typeof logInput>;

/** Whether a tool is neither switched off, nor denied, nor set to always ask. */
export type IsUnrestricted = (tool: Tool, chatId: string) => Promise<boolean>;

export function actionsTools(parts: GitHubParts, isUnrestricted: IsUnrestricted): Tool[] {
  const common = { specialty: 'github-actions', effect: 'read' } as const;
  const listRuns: Tool<RunsInput> = {
    ...common,
    name: 'github_actions/list_runs',
    description: 'List the CI workflow runs of a GitHub repository, newest first.',
    schema: runsInput,
    prepare: async (input, { signal }) => (await import('./list-runs')).prepareRunList(parts, input, signal),
  };
  const readJobLog: Tool<LogInput> = {
    ...common,
    name: 'github_actions/read_job_log',
    description:
      'Read numbered lines of a finished GitHub Actions job’s log, by default its end. Find an error with query, then read around it with startLine and maxLines.',
    schema: logInput,
    prepare: async (input, { signal }) => (await import('./read-job-log')).prepareLogRead(parts, input, signal),
  };
  const inspectRun: Tool<RunInput> = {
    ...common,
    name: 'github_actions/inspect_run',
    description:
      'Find out why a CI run on GitHub Actions failed: one attempt with a page of its jobs, the failed steps and the log around the first failures.',
    schema: runInput,
    async prepare(input, { signal, chatId }) {
      const mayReadLogs = () => isUnrestricted(readJobLog, chatId);
      return (await import('./inspect-run')).prepareInspection(parts, input, mayReadLogs, signal);
    },
  };
  return [listRuns, inspectRun, readJobLog];
}
