import * as z from 'zod';
import type { CheckSummary } from '../../../../../shared/github-review-context';
import { lastCharacters } from '../../../../core/readable-text';
import { oneLine } from '../../../../core/text';
import { readList } from '../../connection/replies';
import { passage, type Line } from './passages';
import type { Pull } from './pull';
import type { Enrichment } from './pull-extension';
import type { Reading } from './target';

const MOST_OF_A_KIND = 300;
const LOG_CHARACTERS = 4000;
const STATE_ORDER: CheckSummary['state'][] = ['failed', 'pending', 'passed', 'skipped'];

const text = z.string().nullish();
const run = z.object({
  name: z.string(),
  status: z.string(),
  conclusion: text,
  html_url: text,
  output: z.object({ title: text }).nullish(),
});
const status = z.object({ context: z.string(), state: z.string(), description: text, target_url: text });

export interface Check extends CheckSummary {
  detail: string;
}

/** The check runs and commit statuses of HEAD, failures first. */
export async function readChecks({ connection, diagnostics }: Reading, { base, head }: Pull): Promise<Check[]> {
  const list = <Item>(page: string, items: z.ZodType<Item[]>) =>
    readList(
      connection,
      `GET /repos/{owner}/{repo}/commits/{ref}/${page}`,
      { ...base.repo, ref: head.sha },
      items,
      MOST_OF_A_KIND,
    );
  const [runs, statuses] = await Promise.all([
    list(
      'check-runs',
      z.object({ check_runs: z.array(run) }).transform((reply) => reply.check_runs),
    ),
    list(
      'status',
      z.object({ statuses: z.array(status) }).transform((reply) => reply.statuses),
    ),
  ]);
  if (runs.isTruncated || statuses.isTruncated) {
    diagnostics.push({ code: 'list-truncated', message: `Only ${MOST_OF_A_KIND} checks of each kind were read.` });
  }
  return [
    ...runs.items.map((one) => checkOf(one.name, one.conclusion ?? one.status, [one.output?.title, one.html_url])),
    ...statuses.items.map((one) => checkOf(one.context, one.state, [one.description, one.target_url])),
  ].toSorted((one, other) => STATE_ORDER.indexOf(one.state) - STATE_ORDER.indexOf(other.state));
}

function checkOf(name: string, outcome: string, more: (string | null | undefined)[]): Check {
  const detail = oneLine([outcome, ...more].filter(Boolean).join(' · '), 500);
  return { name: oneLine(name, 100), state: stateOf(outcome), detail };
}

function stateOf(outcome: string): Check['state'] {
  if (outcome === 'success') return 'passed';
  if (['skipped', 'neutral'].includes(outcome)) return 'skipped';
  return ['queued', 'in_progress', 'waiting', 'requested', 'pending'].includes(outcome) ? 'pending' : 'failed';
}

export function checkLines(checks: Check[], enrichment: Enrichment | undefined): Line[] {
  const lines = checks.map(({ name, detail }) => ({ text: `${name}: ${detail}` }));
  if (!enrichment) return lines;
  const from = '### From the GitHub Pull Requests extension';
  const { approvalsNeeded, currentApprovals, areChangesRequested } = enrichment.reviewRequirements;
  const changes = areChangesRequested ? 'Changes are requested.' : 'No changes are requested.';
  return [
    ...lines,
    ...passage(`${from}: review requirements`, `${currentApprovals} of ${approvalsNeeded} approvals. ${changes}`),
    ...enrichment.statusChecks.flatMap(({ context, logs }) =>
      logs
        ? passage(`${from}: the end of the log of ${oneLine(context, 100)}`, lastCharacters(logs, LOG_CHARACTERS))
        : [],
    ),
  ];
}
