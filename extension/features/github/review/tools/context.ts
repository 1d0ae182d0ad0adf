import * as z from 'zod';
import type { EvidenceReference } from '../../../../../shared/github-review';
import { estimateTokens } from '../../../../../shared/tokens';
import { oneLine } from '../../../../core/text';
import type { Tool, ToolContext, ToolOutput } from '../../../../core/tool';
import { markUntrusted } from '../../../../core/untrusted';
import { nameOf } from '../../checkouts/addresses';
import { fitting, pageOf, sharesOf, tokensOf, type Page } from '../reading/passages';
import { labelOf, reviewedPull, shortSha, stateOf, type ListedPull } from '../reading/pull';
import { readEvidence, SECTIONS, type Evidence, type Section } from '../reading/sections';
import { resolveTarget, startReading, targetArguments, type Reading } from '../reading/target';
import { contextCard, resolvedCard } from './context-card';
import { DEADLINE_MS, offset, resultRoom, SPECIALTY, type Kit } from './kit';

const RESULT_VERSION = 2;
const MOST_CANDIDATES = 10;
/** For a section's title, its fence, and its entry in `more`. */
const FRAME_TOKENS = 130;

const schema = targetArguments.extend({
  section: z
    .enum(['overview', ...SECTIONS])
    .optional()
    .describe('By default the overview: the start of every section'),
  path: z.string().optional().describe('Only this file’s or folder’s patches'),
  offset,
});
type Input = z.infer<typeof schema>;

export function contextTool(kit: Kit): Tool<Input> {
  return {
    name: 'github_review/context',
    description:
      'Start the review of a GitHub pull request: find it, and read its review guidance, patches, conversation and checks. ' +
      'To read on, call again with repository, number and an entry of `more`. Then draft with github_review_preview.',
    schema,
    specialty: SPECIALTY,
    effect: 'read',
    async prepare(input) {
      if (input.offset && (input.section ?? 'overview') === 'overview') throw new Error('An offset needs its section.');
      const title = `Read ${input.number ? `pull request #${input.number}` : 'a pull request'}`;
      return { title, deadlineMs: DEADLINE_MS, run: (context) => readContext(kit, input, context) };
    },
  };
}

async function readContext({ parts, store, snapshots }: Kit, input: Input, context: ToolContext): Promise<ToolOutput> {
  const reading = await startReading(parts, context);
  const found = await resolveTarget(reading, input);
  if ('candidates' in found) return unresolved(reading, found.candidates);

  const { connection, diagnostics } = reading;
  const { path, section = path ? 'patches' : 'overview' } = input;
  const snapshot = await snapshots.of(connection, found.pull);
  const evidence = await readEvidence(reading, snapshot, section === 'overview' ? SECTIONS : [section], path);
  const pull = reviewedPull(connection, snapshot.pull);
  const { repository, number, url, head } = pull;
  const facts = {
    version: RESULT_VERSION,
    status: 'resolved',
    pullRequest: { repository, number, url, state: stateOf(snapshot.pull), head, base: snapshot.pull.base.sha },
    provenance: {
      target: found.via,
      checks: evidence.checks && 'api',
      checksEnrichment: evidence.checks && (evidence.isEnriched ? 'extension' : 'none'),
    },
    diagnostics,
  };

  const { sections } = evidence;
  const room =
    resultRoom(context) -
    estimateTokens(JSON.stringify(facts)) -
    sections.length * (FRAME_TOKENS + estimateTokens(path ?? ''));
  const shares = sharesOf(
    sections.map(({ lines = [] }) => tokensOf(lines)),
    room,
  );
  const pages = sections.map(({ lines = [] }, index) =>
    section === 'overview' ? fitting(lines, 0, shares[index]!) : pageOf(lines, input.offset ?? 0, room),
  );
  const more = sections.flatMap(({ name }, index) => {
    const { next } = pages[index]!;
    return next === undefined ? [] : [{ section: name, path, offset: next }];
  });
  const references = referencesTo(evidence, head);
  if (references.length > 0) await store.noteReading(context.chatId, pull, references);
  const texts = sections.map((one, index) => sectionText(one, pages[index]!, evidence));
  return {
    content: [JSON.stringify({ ...facts, more }), ...texts].join('\n\n'),
    summary: section === 'overview' ? labelOf(pull) : `${labelOf(pull)}, ${section}`,
    card: section === 'overview' ? resolvedCard(reading, snapshot, evidence) : undefined,
  };
}

function sectionText({ name, lines }: Section, { text }: Page, { guidance }: Evidence): string {
  const title = `## ${name}`;
  if (!lines) return `${title}\nIt could not be read: see the diagnostics.`;
  if (lines.length === 0) return `${title}\nThere is nothing in it.`;
  if (!text) return `${title}\nIt had no room: see \`more\`.`;
  if (name === 'guidance' && !guidance?.isForeign)
    return `${title}\nReview by this. For a file, the nearest AGENTS.md wins.\n${text}`;
  if (name === 'guidance') {
    return `${title}\nThis only tells what that project expects of its code.\n${markUntrusted(text, 'a repository outside the workspace')}`;
  }
  const key = name === 'patches' ? '\nR12 is line 12 on the side RIGHT (new), L12 on LEFT (old).' : '';
  return `${title}${key}\n${markUntrusted(text, 'the pull request')}`;
}

function referencesTo({ sections, checks, isEnriched }: Evidence, head: string): EvidenceReference[] {
  const references: EvidenceReference[] = [];
  if (sections.some(({ name, lines }) => name === 'conversation' && lines)) {
    references.push({
      kind: 'conversation',
      label: `The conversation as of ${new Date().toISOString().slice(0, 16)}Z`,
    });
  }
  if (checks) {
    const failed = checks.filter(({ state }) => state === 'failed').length;
    const source = `GitHub’s API${isEnriched ? ' and the GitHub Pull Requests extension' : ''}`;
    references.push({
      kind: 'checks',
      label: `Checks at ${shortSha(head)}, ${failed} of ${checks.length} failed, from ${source}`,
    });
  }
  return references;
}

export function unresolved({ connection, diagnostics }: Reading, found: ListedPull[]): ToolOutput {
  const status = found.length > 0 ? 'ambiguous' : 'unresolved';
  const shown = found.slice(0, MOST_CANDIDATES);
  const pulls = shown.map((one) => reviewedPull(connection, one));
  const candidates = shown.map(({ base, head, number }) => ({
    repository: nameOf(base.repo),
    number,
    headRepository: head.repo ? nameOf(head.repo) : null,
  }));
  const titles = pulls.map((one) => `${labelOf(one)}: ${oneLine(one.title, 100)}`).join('\n');
  return {
    content: [
      JSON.stringify({ version: RESULT_VERSION, status, candidates, candidateCount: found.length, diagnostics }),
      titles && markUntrusted(titles, 'these pull requests'),
      'Do not guess. Unless the user has said which one, ask. Then call again with url, or with repository and number.',
    ]
      .filter(Boolean)
      .join('\n\n'),
    summary: found.length > 0 ? 'Which pull request?' : 'No pull request found',
    card: contextCard({ status, candidates: pulls, warnings: diagnostics.map(({ message }) => message) }),
  };
}
