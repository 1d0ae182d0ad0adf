import * as z from 'zod';
import { storeArtifact } from '../../core/artifact';
import { oneLine } from '../../core/text';
import type { Tool } from '../../core/tool';

const LONGEST_DOCUMENT = 100_000;
const LONGEST_TITLE = 120;

const schema = z.object({ kind: z.enum(['plan', 'walkthrough']), title: z.string(), markdown: z.string() });

const KINDS = {
  plan: { name: 'Plan', content: 'The user has the plan. After comments, present it again.', endsTurn: true },
  // The turn goes on, so that the checks which follow an answer still run.
  walkthrough: { name: 'Walkthrough', content: 'The user has the walkthrough. End with one sentence.' },
};

export const presentTool: Tool<z.infer<typeof schema>> = {
  name: 'ui/present',
  description:
    'Show the user a plan to approve (ends your turn), or a walkthrough of an approved plan once it is done.',
  schema,
  effect: 'read',
  needs: 'file',
  async prepare({ kind, title, markdown }) {
    if (!markdown.trim()) throw new Error(`The ${kind} is empty. Put all of it in "markdown".`);
    if (markdown.length > LONGEST_DOCUMENT) {
      throw new Error(`The ${kind} has ${markdown.length} characters. Keep it within ${LONGEST_DOCUMENT}.`);
    }
    const { name, ...result } = KINDS[kind];
    return {
      title: title.trim() ? `${name}: ${oneLine(title, LONGEST_TITLE)}` : name,
      run: async ({ blobs }) => ({ ...result, card: { kind, data: await storeArtifact(blobs, markdown) } }),
    };
  },
};
