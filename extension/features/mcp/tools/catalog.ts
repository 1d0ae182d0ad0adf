import type { Tool as ListedTool } from '@modelcontextprotocol/sdk/types.js';
import type { Tool } from '../../../core/tool';
import type { Link } from '../link';
import { toTool } from './tool';

/** The tools of the ready servers. One that has not changed stays the same object, even across a reconnection. */
export class ToolCatalog {
  private readonly known = new WeakMap<Link, { listed: ListedTool[]; tools: Map<string, Tool> }>();

  constructor(private readonly links: () => Link[]) {}

  list(): Tool[] {
    return this.links().flatMap((link) => this.toolsOf(link));
  }

  private toolsOf(link: Link): Tool[] {
    if (!link.session) return [];
    const { tools: listed, target } = link.session;
    const last = this.known.get(link);
    if (last?.listed === listed) return [...last.tools.values()];
    const tools = new Map<string, Tool>();
    for (const tool of listed) {
      const key = JSON.stringify([target.source, tool]);
      tools.set(key, last?.tools.get(key) ?? toTool(link, target, tool));
    }
    this.known.set(link, { listed, tools });
    return [...tools.values()];
  }
}
