import { messageOf } from '../../../../../shared/errors';
import { nameOf } from '../../checkouts/addresses';
import { GitHubError } from '../../connection/errors';
import { checkLines, readChecks, type Check } from './checks';
import { readConversation } from './conversation';
import { readGuidance, type Guidance } from './guidance';
import { passage, type Line } from './passages';
import { numbered } from './patch';
import { targetOf, whyPatchless, type ChangedFile, type Pull, type Snapshot } from './pull';
import { PullExtension } from './pull-extension';
import type { Reading } from './target';

export const SECTIONS = ['description', 'guidance', 'files', 'patches', 'conversation', 'checks'] as const;
export type SectionName = (typeof SECTIONS)[number];

export interface Section {
  name: SectionName;
  /** Absent when it could not be read. */
  lines?: Line[];
}

export interface Evidence {
  sections: Section[];
  guidance?: Guidance;
  checks?: Check[];
  isEnriched: boolean;
}

/** The conversation and the checks need permissions of their own, so a review goes on without them. */
export async function readEvidence(
  reading: Reading,
  snapshot: Snapshot,
  names: readonly SectionName[],
  path: string | undefined,
): Promise<Evidence> {
  const { parts, context, diagnostics } = reading;
  const { pull } = snapshot;
  const files = snapshot.files.filter(({ filename }) => !path || `${filename}/`.startsWith(path.replace(/\/?$/, '/')));
  if (path && files.length === 0) throw new Error('No listed file of the pull request has that path. See its files.');
  if (pull.changed_files > snapshot.files.length) {
    const message = `GitHub lists only ${snapshot.files.length} of the ${pull.changed_files} changed files. The others were not read, and take no comments.`;
    diagnostics.push({ code: 'files-unlisted', message });
  }
  async function optional<Value>(name: SectionName, read: () => Promise<Value>): Promise<Value | undefined> {
    try {
      return names.includes(name) ? await read() : undefined;
    } catch (error) {
      if (!(error instanceof GitHubError) || names.length === 1) throw error;
      diagnostics.push({ code: 'section-unreadable', message: `The ${name} could not be read. ${messageOf(error)}` });
      return undefined;
    }
  }

  const [guidance, conversation, checks] = await Promise.all([
    names.includes('guidance') ? readGuidance(reading, snapshot) : undefined,
    optional('conversation', () => readConversation(reading, targetOf(pull))),
    optional('checks', () => readChecks(reading, pull)),
  ]);
  const enrichment = checks && (await new PullExtension(parts, context, diagnostics).checks(targetOf(pull)));
  const linesOf: Record<SectionName, () => Line[] | undefined> = {
    description: () => description(pull),
    guidance: () => guidance?.guides.flatMap(({ kind, label, text }) => passage(`### ${label} (${kind})`, text)),
    files: () => files.map((file) => ({ text: fileLine(file) })),
    patches: () => files.flatMap(patchLines),
    conversation: () => conversation,
    checks: () => checks && checkLines(checks, enrichment),
  };
  const sections = names.map((name) => ({ name, lines: linesOf[name]() }));
  return { sections, guidance, checks, isEnriched: enrichment !== undefined };
}

function description({ title, body, user, head, base }: Pull): Line[] {
  const from = `${head.repo ? nameOf(head.repo) : 'a deleted fork'}:${head.ref}`;
  return passage(
    `### ${title}`,
    `By ${user?.login ?? 'a deleted account'}, from ${from} into ${base.ref}\n\n${body ?? ''}`.trim(),
  );
}

function fileLine(file: ChangedFile): string {
  const { filename, previous_filename: from, status, additions, deletions } = file;
  const facts = [from ? `${status} from ${from}` : status, `+${additions} -${deletions}`, whyPatchless(file)];
  return `${filename} (${facts.filter(Boolean).join(', ')})`;
}

function patchLines(file: ChangedFile): Line[] {
  const heading = `### ${file.filename}`;
  const lines = file.hunks.flatMap(({ header, digest, lines }) => [
    `${header} [hunk ${digest}]`,
    ...lines.map(numbered),
  ]);
  return [{ text: `### ${fileLine(file)}` }, ...lines.map((text) => ({ text, heading }))];
}
