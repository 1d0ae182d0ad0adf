import * as z from 'zod';
import { fromBase64 } from '../../../../../shared/base64';
import type { PolicySource } from '../../../../../shared/github-review';
import { activeSkill } from '../../../../core/chat/active-skill';
import { sha256 } from '../../../../core/hash';
import { oneLine } from '../../../../core/text';
import { decodeLeniently } from '../../../../core/workspace/encoding';
import { isSameRepository, nameOf } from '../../checkouts/addresses';
import { isFailure } from '../../connection/errors';
import { call } from '../../connection/replies';
import { shortSha, type Pull, type Snapshot } from './pull';
import type { Reading } from './target';

const RULES_FILE = 'AGENTS.md';
const MOST_RULE_FILES = 40;

const GENERIC_GUIDE = [
  'Work out what the change is meant to do, then check that it does that.',
  'Look first for wrong behaviour, lost data, security holes and broken callers; then for missing tests; last for clarity.',
  'Comment only on what you can show from the evidence, on the lines that cause it, and say what would go wrong.',
  'Leave out matters of taste and what others have already said. Say what you could not check.',
].join('\n');

const tree = z.object({ truncated: z.boolean(), tree: z.array(z.object({ path: z.string() })) });
const content = z
  .object({ encoding: z.literal('base64'), content: z.string() })
  .optional()
  .catch(undefined);

interface Guide extends PolicySource {
  text: string;
}

export interface Guidance {
  guides: Guide[];
  /** The files come from a repository that the user has not opened, and so has not trusted. */
  isForeign: boolean;
}

export function policyOf({ guides }: Guidance): PolicySource[] {
  return guides.map(({ kind, label, digest }) => ({ kind, label, digest }));
}

/** Files are read at the base commit and never from the workspace, which may hold the pull request's own versions. */
export async function readGuidance(reading: Reading, { pull, files }: Snapshot): Promise<Guidance> {
  const { parts, context, diagnostics } = reading;
  const changed = files.flatMap(({ filename, previous_filename: from }) => (from ? [filename, from] : [filename]));
  const { human, agent } = parts.guides();
  const configured = [
    { kind: 'human-guide' as const, setting: 'reviewHumanGuide', path: human.trim().replace(/^\.?\//, '') },
    { kind: 'agent-guide' as const, setting: 'reviewAgentGuide', path: agent.trim().replace(/^\.?\//, '') },
  ].filter(({ path }) => path !== '');

  const guides: (Guide | undefined)[] = [];
  for (const { kind, setting, path } of configured) {
    const isPlain = path.split('/').every((name) => !['', '.', '..'].includes(name));
    const guide = isPlain ? await readGuide(reading, pull, kind, path) : undefined;
    const message = `outrigger.${setting} names no text file in the base commit of ${nameOf(pull.base.repo)}.`;
    if (!guide) diagnostics.push({ code: 'guide-missing', message });
    guides.push(guide);
  }
  const rulePaths = await existing(reading, pull, rulePathsFor(changed));
  guides.push(...(await Promise.all(rulePaths.map((path) => readGuide(reading, pull, 'agents-md', path)))));
  guides.push(await reviewSkill(reading, changed));

  if (changed.some((path) => path.split('/').at(-1) === RULES_FILE || configured.some((one) => one.path === path))) {
    const message = 'The pull request changes its own guidance. The base commit’s applies, whatever the workspace has.';
    diagnostics.push({ code: 'guidance-changed', message });
  }
  const found = guides.filter((guide) => guide !== undefined);
  if (found.length === 0)
    return { guides: [await guideOf('generic', 'Generic guide', GENERIC_GUIDE)], isForeign: false };
  const checkouts = await parts.checkouts(context.signal);
  return { guides: found, isForeign: !checkouts.some((checkout) => isSameRepository(checkout, pull.base.repo)) };
}

/** From the root to the nearest. */
function rulePathsFor(changed: string[]): string[] {
  const paths = new Set([RULES_FILE]);
  for (const path of changed) {
    for (const { index } of path.matchAll(/\//g)) paths.add(path.slice(0, index + 1) + RULES_FILE);
  }
  return [...paths].toSorted((one, other) => one.split('/').length - other.split('/').length);
}

/** One look at the tree spares a request for each folder. Where GitHub cuts the tree short, each path is tried. */
async function existing({ connection, diagnostics }: Reading, { base }: Pull, paths: string[]): Promise<string[]> {
  const query = { ...base.repo, tree_sha: base.sha, recursive: '1' };
  const listing = await call(connection, 'GET /repos/{owner}/{repo}/git/trees/{tree_sha}', query, tree);
  const listed = new Set(listing.tree.map(({ path }) => path));
  const possible = paths.filter((path) => listing.truncated || listed.has(path));
  if (possible.length > MOST_RULE_FILES) {
    const message = `${RULES_FILE} was read in only ${MOST_RULE_FILES} of the ${possible.length} folders that may have one.`;
    diagnostics.push({ code: 'guidance-incomplete', message });
  }
  return possible.slice(0, MOST_RULE_FILES);
}

async function readGuide(reading: Reading, { base }: Pull, kind: Guide['kind'], path: string) {
  const label = `${oneLine(path, 200)} at ${shortSha(base.sha)}`;
  try {
    const query = { ...base.repo, path, ref: base.sha };
    const file = await call(reading.connection, 'GET /repos/{owner}/{repo}/contents/{path}', query, content);
    if (file) return await guideOf(kind, label, decodeLeniently(fromBase64(file.content.replace(/\s/g, ''))));
    reading.diagnostics.push({ code: 'guidance-incomplete', message: `${label} is not a file, or is over 1 MB.` });
  } catch (error) {
    if (!isFailure(error, 'not-found')) throw error;
  }
  return undefined;
}

/** The model has the active skill's text already. */
async function reviewSkill({ parts, context, diagnostics }: Reading, changed: string[]): Promise<Guide | undefined> {
  const name = activeSkill((await parts.chats.logOf(context.chatId)).state.selection);
  const skill = name === undefined ? undefined : (await parts.listSkills()).skills.find((one) => one.name === name);
  if (!skill || !/\breview/i.test(`${skill.name} ${skill.description}`)) return undefined;
  // Either path may start above the other: at a folder of the workspace, or at the repository's root.
  const isSkillFile = (path: string) =>
    path.includes('/') && (`/${path}`.endsWith(`/${skill.location}`) || `/${skill.location}`.endsWith(`/${path}`));
  if (skill.origin === 'workspace' && changed.some(isSkillFile)) {
    const message = `The pull request changes the active skill ${skill.name}, so that is no guidance for this review.`;
    diagnostics.push({ code: 'guidance-changed', message });
    return undefined;
  }
  const text = 'The user has activated this skill, and you have its instructions.';
  return { kind: 'skill', label: `Skill ${skill.name}`, digest: skill.digest, text };
}

async function guideOf(kind: Guide['kind'], label: string, text: string): Promise<Guide> {
  return { kind, label, text, digest: await sha256(text) };
}
