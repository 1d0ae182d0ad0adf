import type { Tool as ListedTool } from '@modelcontextprotocol/sdk/types.js';
import { withReadOnly } from '../../../core/read-only-tools';
import type { Tool } from '../../../core/tool';
import type { Link } from '../link';
import { toTool } from './tool';

/** The tools of the ready servers. One that has not changed stays the same object, even across a reconnection. */
export class ToolCatalog {
  private readonly known = new WeakMap<Link, { listed: ListedTool[]; tools: Map<string, Tool> }>();

  constructor(
    private readonly links: () => Link[],
    private readonly readOnlyTools: () => string[],
  ) {}

  list(): Tool[] {
    const readOnly = this.readOnlyTools();
    // A repository chooses the names of its servers, so it could take one that the user has vouched for.
    return this.links().flatMap((link) => withReadOnly(this.toolsOf(link), link.entry.file ? [] : readOnly));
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
