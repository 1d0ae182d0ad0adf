import * as z from 'zod';
import { counted } from '../../../../shared/amounts';
import type { Tool } from '../../../core/tool';
import { pathIn, type WorkspacePath } from '../../../core/workspace/paths';
import type { Workspace } from '../../../core/workspace/workspace';
import { commandFolder } from '../command-folder.node';
import type { CommandHost } from '../command-host';
import { prepareCommand } from '../prepare-command.node';
import { inForeground } from '../run-command.node';
import { installCommand } from './managers';
import { shellWordOf } from './package-spec';
import { readProject, type Project } from './project';
import { describeLifecycle, describeScripts } from './scripts';

const MAX_PACKAGES = 20;
const INSTALL_SECONDS = 600;
/** The card must show them whole. */
const MAX_LIFECYCLE_CHARACTERS = 8000;

const cwd = z.string().optional().describe('The folder of package.json');
const scriptsInput = z.object({ cwd });
const installInput = z.object({
  packages: z
    .array(z.string())
    .max(MAX_PACKAGES)
    .optional()
    .describe('NAME or NAME@VERSION. Omit to install what is declared'),
  dev: z.boolean().optional(),
  cwd,
});

export function packageTools(host: CommandHost): Tool[] {
  return [scriptsTool(host.edits.workspace), installTool(host)];
}

function scriptsTool(workspace: Workspace): Tool<z.infer<typeof scriptsInput>> {
  return {
    name: 'packages/scripts',
    specialty: 'packages',
    description: 'List the scripts of a package.json, and its package manager.',
    schema: scriptsInput,
    effect: 'read',
    async prepare(input, context) {
      const project = await readProject(workspace, context, await commandFolder(workspace, context, input.cwd));
      const [{ file, scripts }] = project.manifests;
      const summary = `${counted(scripts.size, 'script')}, ${project.manager.name}`;
      return {
        title: `List the scripts of ${file.path}`,
        run: async () => ({ content: describeScripts(project), summary }),
      };
    },
  };
}

function installTool(host: CommandHost): Tool<z.infer<typeof installInput>> {
  const { workspace } = host.edits;
  return {
    name: 'packages/install',
    specialty: 'packages',
    description: 'Install registry packages (dependencies) with the project’s npm, pnpm, yarn or bun.',
    schema: installInput,
    effect: 'execute',
    async prepare({ packages = [], dev = false, cwd }, context) {
      const words = [...new Set(packages)].map(shellWordOf);
      const folder = await commandFolder(workspace, context, cwd);
      const project = await readProject(workspace, context, folder);
      assertSaved(workspace, project);
      await assertNoFolderTags(workspace, folder, project, packages);
      const detail = describeLifecycle(project);
      if (detail.length > MAX_LIFECYCLE_CHARACTERS)
        throw new Error('The install scripts and sources are too long to show for approval.');
      context.caution('An install downloads code, and can run it.');

      const request = { command: installCommand(project.manager, words, dev), cwd, network: true };
      return prepareCommand(host, request, context, (ready) => {
        const card = { ...ready.card, detail, rulePrefixes: undefined };
        const call = inForeground(host, { ...ready, card }, INSTALL_SECONDS);
        return {
          ...call,
          async run(running, review) {
            assertSame(project, await readProject(workspace, running, folder));
            assertSaved(workspace, project);
            await assertNoFolderTags(workspace, folder, project, packages);
            return call.run(running, review);
          },
        };
      });
    },
  };
}

/** The install would not see those changes, and would then write under them. */
function assertSaved(workspace: Workspace, { manifests }: Project): void {
  const unsaved = manifests.find(({ file }) => workspace.hasUnsavedChanges(file.uri));
  if (unsaved) throw new Error(`${unsaved.file.path} has unsaved changes. Ask the user to save it first.`);
}

/** Yarn 1 takes a tag for a path, where a folder of that name holds a package. */
async function assertNoFolderTags(
  workspace: Workspace,
  folder: WorkspacePath,
  { manager, manifests }: Project,
  specs: string[],
): Promise<void> {
  if (manager.name !== 'yarn' || manager.isModernYarn) return;
  for (const spec of specs) {
    const tag = /.@(.+)/.exec(spec)?.[1] ?? 'latest';
    for (const segments of [folder.segments, ...manifests.map(({ file }) => file.segments.slice(0, -1))]) {
      if (await workspace.stat(pathIn(workspace, folder.folder, [...segments, tag, 'package.json']).uri)) {
        throw new Error(`Yarn would take "${spec}" from the folder ${tag}, so nothing was installed. Give a version.`);
      }
    }
  }
}

function assertSame(shown: Project, now: Project): void {
  const edited = now.manifests.find(({ text }, position) => text !== shown.manifests[position]?.text);
  const added = now.hookFiles.find((path) => !shown.hookFiles.includes(path));
  const what = edited?.file.path ?? added ?? (now.manager.name !== shown.manager.name && 'The package manager');
  if (what) throw new Error(`${what} changed while this waited for approval, so nothing was installed. Ask again.`);
}
