import * as z from 'zod';
import { messageOf } from '../../../../../shared/errors';
import { parseJson } from '../../../../core/json';
import { oneLine } from '../../../../core/text';
import type { ToolContext } from '../../../../core/tool';
import { repositoryNamed } from '../../checkouts/addresses';
import type { ReviewParts } from '../parts';
import type { Diagnostic } from './diagnostic';
import { parsePullAddress } from './pull-address';
import type { Target } from './pull';

const SOURCE = 'extension:github.vscode-pull-request-github';
const PREFIX = 'extension/github-pull-request_';

/** Each by its present name, then its earlier one. */
const FINDERS = [
  { via: 'extension-visible', names: ['pullRequestInViewport', 'openPullRequest'] },
  { via: 'extension-active', names: ['currentActivePullRequest', 'activePullRequest'] },
] as const;

/** VS Code asks the user before a finder runs. */
const FINDER_WAIT_MS = 60_000;
const CHECKS_WAIT_MS = 20_000;

const text = z.string().optional().catch(undefined);
const identity = z.object({
  url: text,
  html_url: text,
  owner: text,
  repo: text,
  number: z.int().positive().optional().catch(undefined),
});

const enrichment = z.object({
  statusChecks: z.array(z.object({ context: z.string(), logs: text })),
  reviewRequirements: z.object({
    approvalsNeeded: z.number(),
    currentApprovals: z.number(),
    areChangesRequested: z.boolean(),
  }),
});
export type Enrichment = z.infer<typeof enrichment>;

/** The public tools of the GitHub Pull Requests extension. What goes wrong with them becomes a diagnostic. */
export class PullExtension {
  constructor(
    private readonly parts: ReviewParts,
    private readonly context: ToolContext,
    private readonly diagnostics: Diagnostic[],
  ) {}

  async findTarget(): Promise<{ target: Target; via: (typeof FINDERS)[number]['via'] } | undefined> {
    for (const { via, names } of FINDERS) {
      const answer = await this.call(names, {}, FINDER_WAIT_MS);
      if (!answer) continue;
      const target = this.targetIn(answer.json);
      if (target) return { target, via };
      const lack = answer.json ? 'did not give both a repository on this GitHub and a number' : 'has no pull request';
      this.diagnostics.push({ code: 'extension-no-identity', message: `${answer.name} ${lack}.` });
    }
    return undefined;
  }

  async checks({ owner, repo, number }: Target): Promise<Enrichment | undefined> {
    const input = { pullRequestNumber: number, repo: { owner, name: repo } };
    const answer = await this.call(['pullRequestStatusChecks'], input, CHECKS_WAIT_MS);
    if (!answer) return undefined;
    const { data } = enrichment.safeParse(answer.json);
    if (!data) this.diagnostics.push({ code: 'extension-failed', message: `${answer.name} gave an unknown result.` });
    return data;
  }

  /** Only from what the extension itself said: a number alone may belong to any repository. */
  private targetIn(json: unknown): Target | undefined {
    const { url, html_url: address = url, owner, repo, number } = identity.safeParse(json).data ?? {};
    try {
      if (address) return parsePullAddress(address, this.parts.server());
    } catch {
      return undefined;
    }
    const repository = owner && repo && repositoryNamed(`${owner}/${repo}`);
    return repository && number ? { ...repository, number } : undefined;
  }

  /** Among the tools that the agent is offered, so the allowlist and the user's switches hold. */
  private async call(names: readonly string[], input: object, waitMs: number) {
    const { parts, context, diagnostics } = this;
    const { tools } = await parts.chats.capabilities();
    const tool = tools.find((one) => one.source === SOURCE && names.some((name) => one.name === PREFIX + name));
    if (!tool) return undefined;
    const { name } = tool;
    try {
      const { rule } = await parts.permissions.standingOf(tool, context.chatId);
      const prepared = rule === 'deny' ? undefined : await tool.prepare(input, context);
      if (
        !prepared ||
        (rule === 'ask' && !(await context.ask({ title: prepared.title, card: prepared.card })).allowed)
      ) {
        diagnostics.push({ code: 'extension-skipped', message: `The user has denied ${name}.` });
        return undefined;
      }
      const signal = AbortSignal.any([context.signal, AbortSignal.timeout(waitMs)]);
      const { content, outcome } = await prepared.run({ ...context, signal });
      if (outcome) throw new Error(outcome === 'failed' ? 'It failed.' : 'It was cancelled.');
      // The result is one object, within a fence.
      return { name, json: parseJson(content.slice(content.indexOf('{'), content.lastIndexOf('}') + 1)) };
    } catch (error) {
      context.signal.throwIfAborted();
      diagnostics.push({ code: 'extension-failed', message: `${name}: ${oneLine(messageOf(error), 200)}` });
      return undefined;
    }
  }
}
