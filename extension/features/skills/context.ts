import { messageOf } from '../../../shared/errors';
import type { Selection } from '../../../shared/models';
import type { SkillInfo } from '../../../shared/skills';
import { estimateTokens } from '../../../shared/tokens';
import { promptSizeOf, shareOf } from '../../core/agent/prompt-size';
import { activeSkill } from '../../core/chat/active-skill';
import type { ContextItem, ContextQuery } from '../../core/context-source';
import { Failure } from '../../core/failure';
import { oneLine } from '../../core/text';
import { startWithin } from '../../core/token-slices';
import type { Catalog, Found } from './catalog';
import { describeResources } from './resources';
import type { Skill } from './skill';

const LIST_KEY = 'skills:list';
const ACTIVE_KEY = 'skills:active';
const MOST_LIST_TOKENS = 4000;
const MOST_SKILL_TOKENS = 32_000;
const SHORT_DESCRIPTION = 200;

/** Listed once a message, and not at each step. */
const inventories = new WeakMap<Skill, Promise<string>>();

/** The summaries of all skills, and the instructions of the chat's active one. */
export async function skillContext(
  catalog: Catalog,
  query: ContextQuery,
  selection: Selection,
): Promise<ContextItem[]> {
  const active = activeSkill(selection);
  // A lite prompt has the search in place of the list.
  const lists = query.hasTools && !query.isLite && query.scope?.kind !== 'file';
  const isNeeded = lists || active !== undefined;
  const found = isNeeded ? await (query.question === undefined ? catalog.known() : catalog.checked()) : undefined;
  const offered = found && lists ? found.listing.skills.filter(({ isManual }) => !isManual) : [];
  const items = [
    offered.length > 0 ? listItem(offered, query) : withdrawal(query, LIST_KEY, 'No skills are on offer now.'),
    found && active !== undefined
      ? await activeItem(await activeIn(catalog, found, selection.skill!), query)
      : withdrawal(query, ACTIVE_KEY, 'The user has turned the skill off, so its instructions no longer apply.'),
  ];
  return items.filter((item) => item !== undefined);
}

function withdrawal({ knownKeys }: ContextQuery, key: string, text: string): ContextItem | undefined {
  return knownKeys.includes(key) ? { key, text, label: { kind: 'other', name: 'Withdrawal of skills' } } : undefined;
}

function listItem(skills: SkillInfo[], { limits }: ContextQuery): ContextItem {
  const room = Math.min(shareOf(limits) / 4, MOST_LIST_TOKENS);
  const linesAt = (length: number) =>
    skills.map(({ name, description }) => `- ${name}: ${oneLine(description, length)}`);
  const whole = linesAt(Infinity);
  let left = room;
  const lines =
    estimateTokens(whole.join('\n')) <= room
      ? whole
      : linesAt(SHORT_DESCRIPTION).filter((line) => (left -= estimateTokens(line) + 1) >= 0);
  const more = skills.length - lines.length;
  // Naming a tool adds it to the request, and a small model's starting tools are counted.
  const way = promptSizeOf({ limits, localPrompt: 'full' }) === 'full' ? 'skills_load' : 'skills_search';
  const text = [
    `Skills are guides for kinds of tasks. When one fits your task, first get it with ${way}. This list replaces any earlier one.`,
    ...lines,
    ...(more > 0 ? [`${more} more can be found with skills_search.`] : []),
  ].join('\n');
  const leftOut = more > 0 ? [`${more} skills have no room in the list. The model can search for them.`] : undefined;
  return { key: LIST_KEY, text, label: { kind: 'other', name: 'List of skills', leftOut } };
}

async function activeIn(
  catalog: Catalog,
  among: Found,
  { name, origin }: NonNullable<Selection['skill']>,
): Promise<Skill> {
  try {
    const skill = await catalog.named(name, { origin, among });
    // A preset's skill is never activated by hand.
    void catalog.startOwner(skill);
    return skill;
  } catch (error) {
    const detail = `${messageOf(error)} Restore it, choose another with /skill, or send /skill off.`;
    throw new Failure(`This chat’s skill, ${name}, is not available.`, { detail });
  }
}

async function activeItem(skill: Skill, { limits, question, hasTools, scope }: ContextQuery): Promise<ContextItem> {
  const { name, location, digest } = skill.info;
  const readsFiles = hasTools && scope?.kind !== 'file';
  if (readsFiles && (question !== undefined || !inventories.has(skill)))
    inventories.set(skill, describeResources(skill));
  const whole = [skill.body.trim(), readsFiles && (await inventories.get(skill))].filter(Boolean).join('\n\n');
  const room = Math.floor(Math.min(shareOf(limits), MOST_SKILL_TOKENS));
  const kept = estimateTokens(whole) <= room ? whole : startWithin(whole, room);
  const warning =
    kept === whole ? undefined : `The skill ${name} was cut to ${kept.length} of its ${whole.length} characters.`;
  const heading = `The user has activated the skill ${name} (${location}, ${digest.slice(0, 12)}), in place of any earlier one. Follow it:`;
  return {
    key: ACTIVE_KEY,
    text: [heading, kept, warning && `[${warning}]`].filter(Boolean).join('\n\n'),
    warning: warning && `${warning} A skill may take a quarter of the window, and at most 32,000 tokens.`,
    label: { kind: 'rules', name: `Skill: ${name}`, leftOut: warning ? [warning] : undefined },
  };
}
