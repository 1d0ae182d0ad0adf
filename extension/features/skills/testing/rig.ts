import type { InstalledBundle } from '../../../core/bundles';
import type { Extension } from '../../../core/extensions';
import { diskWorkspace } from '../../../core/workspace/testing/disk-workspace';
import { toolContext } from '../../../core/workspace/testing/tool-context';
import { Catalog } from '../catalog';
import { skillTools } from '../tools';

export const skillText = (name: string, description = 'Does it.', body = 'Steps.') =>
  `---\nname: ${name}\ndescription: ${description}\n---\n${body}\n`;

export const skill = (name: string, description?: string, body?: string, root = '.agents/skills') => ({
  [`${root}/${name}/SKILL.md`]: skillText(name, description, body),
});

export function bundleOf(name: string, files: Record<string, string>): InstalledBundle {
  const paths = Object.keys(files);
  return {
    name,
    pin: `team/${name}@${'a'.repeat(40)}`,
    digest: JSON.stringify(files),
    files: paths.map((path) => ({ path, size: Buffer.byteLength(files[path]!) })),
    skills: paths.filter((path) => path.endsWith('SKILL.md')),
    prompts: paths
      .filter((path) => path.startsWith('commands/'))
      .map((path) => ({ name: path.slice(9, -3), description: '', path })),
    hooks: [],
    disabled: [],
    read: async (path) => Buffer.from(files[path]!),
  };
}

/** The catalog and its tools on a real folder. */
export async function skillsOn(...setup: Parameters<typeof diskWorkspace>) {
  const disk = await diskWorkspace(...setup);
  const paths = ['.agents/skills', '_agents/skills'];
  const bundles: InstalledBundle[] = [];
  const extensions: Extension[] = [];
  const activated: string[] = [];
  const catalog = new Catalog({
    workspace: disk.workspace,
    paths: () => paths,
    listBundles: async () => ({ bundles }),
    extensions: () => extensions,
    activateExtension: async (id) => void activated.push(id),
  });
  const context = toolContext();
  return {
    disk,
    paths,
    bundles,
    extensions,
    activated,
    catalog,
    cautions: context.cautions,
    list: async () => (await catalog.fresh()).listing,
    /** Its files are those under `../ID`. */
    addExtension: (id: string, chatSkills: unknown) =>
      extensions.push({ id, uri: disk.uriOf(`../${id}`), manifest: { contributes: { chatSkills } } }),
    async call(name: string, input: object, maxResultTokens?: number) {
      const tool = skillTools(catalog, async () => undefined).find((each) => each.name === `skills/${name}`)!;
      return (await tool.prepare(input, context)).run({ ...context, maxResultTokens });
    },
  };
}
