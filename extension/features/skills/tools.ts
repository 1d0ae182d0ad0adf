import * as z from 'zod';
import { oneLine } from '../../core/text';
import type { Tool } from '../../core/tool';
import { isLikelySecret } from '../../core/workspace/secrets';
import type { Catalog, Found } from './catalog';
import { describeResources, readResource } from './resources';
import { searchSkillsTool } from './search-tool';
import type { Skill } from './skill';

const COMMON = { specialty: 'skills', effect: 'read' } as const;
const skillName = z.string().describe('The skill’s name');

/** `activeIn` gives the skill that the user has activated in a chat. */
export function skillTools(catalog: Catalog, activeIn: (chatId: string) => Promise<string | undefined>): Tool[] {
  async function allowedSkill(name: string, chatId: string): Promise<Skill> {
    const skill = await catalog.named(name);
    if (skill.info.isManual && (await activeIn(chatId)) !== skill.info.name) {
      throw new Error(`Only the user can activate ${skill.info.name}, with /skill.`);
    }
    return skill;
  }

  const load: Tool<{ name: string }> = {
    ...COMMON,
    name: 'skills/load',
    description: 'Get a skill’s instructions, and the list of its files.',
    schema: z.object({ name: skillName }),
    async prepare({ name }, { chatId }) {
      const skill = await allowedSkill(name, chatId);
      const { info, body } = skill;
      const heading = `The skill ${info.name} (${info.location}, ${info.digest.slice(0, 12)}):`;
      return {
        title: `Load skill ${info.name}`,
        async run() {
          const [resources] = await Promise.all([describeResources(skill), catalog.startOwner(skill)]);
          return { content: [heading, body.trim(), resources].filter(Boolean).join('\n\n'), summary: info.location };
        },
      };
    },
  };

  const read: Tool<{ name: string; path: string }> = {
    ...COMMON,
    name: 'skills/read_resource',
    description: 'Read one text file of a skill. A script is only read, never run.',
    schema: z.object({ name: skillName, path: z.string().describe('Within the skill, such as references/api.md') }),
    async prepare({ name, path }, { chatId, caution }) {
      const skill = await allowedSkill(name, chatId);
      const file = await readResource(skill, path);
      if ('text' in file && [path, file.target].some((each) => isLikelySecret(each, file.text))) {
        caution(`${file.target} may hold secrets, and the model’s server gets all that the agent reads.`);
      }
      return {
        title: `Read ${oneLine(path, 120)} of skill ${skill.info.name}`,
        run: async () => ('text' in file ? { content: file.text } : { content: file.refusal, summary: 'not read' }),
      };
    },
  };

  const list: Tool<object> = {
    ...COMMON,
    name: 'skills/list_installed',
    description: 'List all skills and installed bundles, with what was passed over and why.',
    schema: z.object({}),
    prepare: async () => ({
      title: 'List installed skills',
      async run() {
        const found = await catalog.fresh();
        return { content: JSON.stringify(inventoryOf(found), undefined, 1), summary: `${found.skills.size} found` };
      },
    }),
  };

  return [searchSkillsTool(catalog), load, read, list];
}

function inventoryOf({ listing, bundles }: Found): object {
  return {
    version: 1,
    ...listing,
    bundles: bundles.map(({ name, pin, digest, disabled }) => ({ name, pin, digest, disabled })),
  };
}
