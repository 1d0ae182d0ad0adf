import * as z from 'zod';
import type { SkillListing } from '../../../shared/skills';
import { estimateTokens } from '../../../shared/tokens';
import { SEARCH_SKILLS } from '../../core/agent/prompt-size';
import { rankByWords } from '../../core/search/rank-by-words';
import { oneLine } from '../../core/text';
import type { Tool, ToolOutput } from '../../core/tool';
import type { Catalog } from './catalog';

const MOST_MATCHES = 5;
const MOST_SKIPPED = 3;
const DESCRIPTION_CHARACTERS = 300;

// Naming a tool offers it, so the model can go on at once.
const HOW_TO_USE = 'To use a skill, get it with skills_load.';
const NO_MATCH =
  'No skill matches. Go on with a workspace tool, such as workspace_read_file or workspace_list_files, or just answer.';

export function searchSkillsTool(catalog: Catalog): Tool<{ query: string }> {
  return {
    name: SEARCH_SKILLS,
    description: 'Find the project’s guides for a kind of task.',
    schema: z.object({ query: z.string() }),
    specialty: 'skills',
    effect: 'read',
    prepare: async ({ query }) => ({
      title: query.trim() ? `Find skills for “${oneLine(query, 60)}”` : 'List skills',
      run: async ({ maxResultTokens }) => resultFor((await catalog.checked()).listing, query.trim(), maxResultTokens),
    }),
  };
}

function resultFor({ skills: all, skipped }: SkillListing, query: string, room = Infinity): ToolOutput {
  const skills = all.filter(({ isManual }) => !isManual);
  const matches = query ? rankByWords(skills, query.slice(0, 500), (skill) => skill) : skills;
  const lead = matches.length > 0 ? HOW_TO_USE : NO_MATCH;
  const found = matches
    .slice(0, MOST_MATCHES)
    .map(({ name, description }) => `${name}: ${oneLine(description, DESCRIPTION_CHARACTERS)}`);
  const problems = skipped.slice(0, MOST_SKIPPED).map(({ path, cause }) => oneLine(`Skipped ${path}: ${cause}`, 300));
  // Less is better than a reference, which would take a small model another step.
  let left = room - estimateTokens(lead);
  const lines = [...found, ...problems].filter((line) => (left -= estimateTokens(line) + 1) >= 0);
  const counts = [matches.length > 0 ? `${matches.length} found` : 'no match'];
  if (skipped.length > 0) counts.push(`${skipped.length} skipped`);
  return { content: [lead, ...lines].join('\n'), summary: counts.join(', ') };
}
