import type { Card } from '../../../../shared/cards';
import type { Carried, JobSummary, RunSummary } from '../../../../shared/github-actions';
import { estimateTokens } from '../../../../shared/tokens';
import type { Blobs, ToolContext } from '../../../core/tool';
import { markUntrusted } from '../../../core/untrusted';

const INLINE_CHARACTERS = 6000;
/** For what a result says about its list, and the fence around it. */
const FRAME_TOKENS = 250;

export async function cardOf<Data>(kind: string, data: Data, blobs: Blobs): Promise<Card> {
  const json = JSON.stringify(data);
  const carried: Carried<Data> = json.length <= INLINE_CHARACTERS ? { inline: data } : { blob: await blobs.put(json) };
  return { kind, data: carried };
}

/** Whoever can open a pull request can write the names of runs, jobs and steps, as well as logs. */
export function fenced(lines: string[]): string {
  return markUntrusted(lines.join('\n'), 'GitHub Actions');
}

/** The tokens that are left for evidence beside `text`. */
export function roomBeside(text: string, { maxResultTokens = Infinity }: ToolContext): number {
  return maxResultTokens - estimateTokens(text) - FRAME_TOKENS;
}

/** The `usual` size of a page, or less for a model that has no room for it. */
export function pageSize(usual: number, tokensEach: number, context: ToolContext): number {
  return Math.max(Math.min(usual, Math.floor(roomBeside('', context) / tokensEach)), 1);
}

/** Such as "Jobs 31 to 60 of 75." */
export function placeInList(noun: string, page: number, perPage: number, shown: number, total: number): string {
  const before = (page - 1) * perPage;
  return `${noun} ${before + 1} to ${before + shown} of ${total}.`;
}

export function nextPage(page: number, perPage: number): string {
  return `For more, call again with page ${page + 1} and perPage ${perPage}.`;
}

export function describeRun({
  id,
  attempt,
  state,
  workflow,
  title,
  branch,
  commit,
  event,
  createdAt,
}: RunSummary): string {
  const origin = [event, branch && `on ${branch}`, `at ${commit}`].filter(Boolean).join(' ');
  return `runId ${id}, attempt ${attempt}, ${state}: ${workflow}, "${title}" (${origin}, ${createdAt})`;
}

export function describeJob({ id, state, name, failedSteps }: JobSummary): string[] {
  return [
    `jobId ${id}, ${state}: ${name}`,
    ...failedSteps.map((step) => `  step ${step.number}, ${step.state}: ${step.name}`),
  ];
}
