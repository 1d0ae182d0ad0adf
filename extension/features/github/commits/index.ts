import * as z from 'zod';
import type { Tool } from '../../../core/tool';
import type { OpenGit } from '../checkouts/clone';
import type { GitHubParts } from '../parts';

/** The rules of `git check-ref-format --branch`. */
const BAD_BRANCH = /[\p{Cc} ~^:?*[\\]|\.\.|@\{|\/[/.]|\.lock(\/|$)|^[-/.]|[/.]$|^(@|HEAD)$|^refs\//u;

const repository = z.string().optional().describe('OWNER/REPO, where the workspace has several');
const branch = z
  .string()
  .min(1)
  .max(240)
  .refine((name) => !BAD_BRANCH.test(name), 'Give a valid Git branch name, without refs/heads/');
const expectedHead = z
  .string()
  .toLowerCase()
  .regex(/^[\da-f]{40}$/, 'Give all 40 characters of the commit’s hash, as github/status does');

const statusInput = z.object({ repository, branch: branch.optional().describe('Another branch to give the HEAD of') });
export type StatusInput = z.infer<typeof statusInput>;

const branchInput = z.object({
  repository,
  branch: branch.describe('The new branch'),
  expectedHead: expectedHead.describe('The HEAD to start from'),
  from: branch.optional().describe('The branch with that HEAD. By default the workspace’s'),
});
export type BranchInput = z.infer<typeof branchInput>;

const commitInput = z.object({
  branch,
  expectedHead: expectedHead.describe('The branch’s HEAD, from the last result'),
  message: z.string().trim().min(1).max(10_000),
  paths: z
    .array(z.string())
    .min(1)
    .max(100)
    .describe('Saved files, relative to the workspace. A missing one is deleted'),
});
export type CommitInput = z.infer<typeof commitInput>;

const pullInput = z.object({
  repository,
  head: branch.describe('The branch with the changes'),
  base: branch.optional().describe('By default the default branch'),
  title: z.string().trim().min(1).max(256),
  body: z.string().max(65_536).optional().describe('Markdown'),
  draft: z.boolean().optional(),
});
export type PullInput = z.infer<typeof pullInput>;

export function commitTools(parts: GitHubParts, openGit?: OpenGit): Tool[] {
  const write = { specialty: 'github', effect: 'write' } as const;
  const status: Tool<StatusInput> = {
    name: 'github/status',
    specialty: 'github',
    effect: 'read',
    description: 'Read the current and default branch of the workspace’s GitHub repository, and the exact HEAD.',
    schema: statusInput,
    prepare: async (input) => ({
      title: 'Check the branch on GitHub',
      run: async ({ signal }) => (await import('./status')).reportStatus(parts, input, signal),
    }),
  };
  const createBranch: Tool<BranchInput> = {
    ...write,
    name: 'github/create_branch',
    description: 'Create a branch on GitHub from an expected HEAD. The workspace does not switch to it.',
    schema: branchInput,
    prepare: async (input, { signal }) => (await import('./create-branch')).prepareBranch(parts, input, signal),
  };
  const commitChanges: Tool<CommitInput> = {
    ...write,
    name: 'github/commit_changes',
    description:
      'Commit the listed workspace files, whole, to a branch on GitHub. Returns the new HEAD for the next commit. Fails if the branch has moved.',
    schema: commitInput,
    prepare: async (input, context) => (await import('./commit')).prepareCommit(parts, input, context, openGit),
  };
  const createPullRequest: Tool<PullInput> = {
    ...write,
    name: 'github/create_pull_request',
    description: 'Open a draft or ready pull request from a branch on GitHub.',
    schema: pullInput,
    prepare: async (input, context) => (await import('./create-pull')).preparePull(parts, input, context),
  };
  return [status, createBranch, commitChanges, createPullRequest];
}
