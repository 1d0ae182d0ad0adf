import { toolContext } from '../../../core/workspace/testing/tool-context';
import { Sessions } from '../sessions.node';
import { browserTool } from '../tool.node';
import { hostWith } from './host';

// A host for a test to kill. It renders the URL that it is given, and stays.
async function main(url: string): Promise<void> {
  const tool = browserTool(new Sessions(hostWith(new Set())));
  const context = toolContext();
  await (await tool.prepare({ action: 'render', url }, context)).run(context);
}

void main(process.argv[2]!);
