import { editsOn } from '../../../core/edits/testing/edits';
import { diskWorkspace } from '../../../core/workspace/testing/disk-workspace';
import { toolContext } from '../../../core/workspace/testing/tool-context';
import { workspaceFeature } from '..';
import { workspaceTools } from '../tools';

/** The file tools of one chat, on a real temporary folder. */
export async function toolsOn(...setup: Parameters<typeof diskWorkspace>) {
  const disk = await diskWorkspace(...setup);
  const context = toolContext();
  const { edits } = editsOn(disk.workspace);
  const feature = workspaceFeature(edits);
  const tools = workspaceTools(edits);

  async function prepare(name: string, input: object) {
    const tool = tools.find((candidate) => candidate.name === `workspace/${name}`)!;
    return tool.prepare(tool.schema.parse(input), context);
  }

  async function call(name: string, input: object = {}) {
    const output = await (await prepare(name, input)).run(context);
    Object.assign(context.versions, output.versions);
    return output.content;
  }

  return { disk, edits, context, feature, tools, prepare, call };
}
