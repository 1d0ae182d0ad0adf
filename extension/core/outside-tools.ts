import { messageOf } from '../../shared/errors';
import type { HiddenTool, OutsideTools } from './feature';
import type { Tool } from './tool';
import { wireNameOf } from './wire-name';

/** Every feature's tools from outside. A list that fails costs only its own tools, and no tool takes another's name. */
export class OutsideToolLists implements Required<OutsideTools> {
  private readonly lists: OutsideTools[] = [];

  constructor(private readonly builtIn: () => Promise<Tool[]>) {}

  add(list: OutsideTools): void {
    this.lists.push(list);
  }

  async list(): Promise<Tool[]> {
    return (await this.collect()).usable;
  }

  async hidden(): Promise<HiddenTool[]> {
    const given = await Promise.all(this.lists.map(async (list) => (await list.hidden?.().catch(unlisted)) ?? []));
    return [...given.flat(), ...(await this.collect()).leftOut];
  }

  /** Each feature shows the state of its own connections, so a failure here only leaves its list as it was. */
  async refresh(): Promise<void> {
    await Promise.allSettled(this.lists.map(async (list) => list.refresh?.()));
  }

  private async collect(): Promise<{ usable: Tool[]; leftOut: HiddenTool[] }> {
    const usable: Tool[] = [];
    const leftOut: HiddenTool[] = [];
    const listed = await Promise.allSettled(this.lists.map(async (list) => list.list()));
    const taken = new Set((await this.builtIn()).map(wireNameOf));
    for (const result of listed) {
      if (result.status === 'rejected') leftOut.push(...unlisted(result.reason));
      for (const tool of result.status === 'fulfilled' ? result.value : []) {
        const { name, description } = tool;
        const alias = wireNameOf(tool);
        if (taken.has(alias)) leftOut.push({ name, description, reason: 'Another tool has this name' });
        else usable.push(tool);
        taken.add(alias);
      }
    }
    return { usable, leftOut };
  }
}

function unlisted(error: unknown): HiddenTool[] {
  return [{ name: 'Unknown tools', description: messageOf(error), reason: 'They could not be listed' }];
}
