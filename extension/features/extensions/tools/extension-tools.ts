import { messageOf } from '../../../../shared/errors';
import { unlessAborted } from '../../../core/abort';
import type { HiddenTool, OutsideTools } from '../../../core/feature';
import { withReadOnly } from '../../../core/read-only-tools';
import { oneLine } from '../../../core/text';
import type { Tool } from '../../../core/tool';
import { sortTools, toolProviders, type Hidden, type ListedTool, type Surroundings } from './provenance';
import { extensionTool, toolNameOf, type Invoke } from './tool';

/** What the tools need of the editor. */
export interface ToolHost {
  /** The same objects while nothing changes. */
  listed(): ListedTool[];
  /** The same object while nothing changes. */
  surroundings(): Surroundings;
  readOnlyTools?(): string[];
  activate(extensionId: string): Promise<void>;
  invoke: Invoke;
}

const ACTIVATION_WAIT_MS = 5000;

/** The tools in `vscode.lm.tools`. Listing them starts no extension. */
export class ExtensionTools implements Required<OutsideTools> {
  /** By all that describes each, so that an unchanged tool stays the same object. */
  private tools = new Map<string, Tool>();
  private hiddenTools: Hidden[] = [];
  private sortedFrom: unknown[] = [];
  /** Why an extension did not start, by its id. */
  private readonly failures = new Map<string, string>();

  constructor(private readonly host: ToolHost) {}

  async list(): Promise<Tool[]> {
    const readOnly = this.host.readOnlyTools?.() ?? [];
    // VS Code's MCP servers can come from a repository's file, which chooses their names.
    return [...this.current().values()].flatMap((tool) =>
      tool.name.startsWith('extension/mcp_') ? tool : withReadOnly([tool], readOnly),
    );
  }

  async hidden(): Promise<HiddenTool[]> {
    this.current();
    return this.hiddenTools.map((tool) => ({
      name: toolNameOf(tool),
      description: tool.description,
      reason: tool.reason,
    }));
  }

  /** Starts every extension that declares tools. One that is slow goes on starting. */
  async refresh(): Promise<void> {
    const starts = toolProviders(this.host.surroundings()).map(async ({ id }) => {
      await this.host.activate(id).then(
        () => this.failures.delete(id),
        (error: unknown) => this.failures.set(id, oneLine(messageOf(error), 200)),
      );
      this.sortedFrom = [];
    });
    await unlessAborted(Promise.all(starts), AbortSignal.timeout(ACTIVATION_WAIT_MS)).catch(() => {});
  }

  private current(): Map<string, Tool> {
    const [around, listed] = [this.host.surroundings(), this.host.listed()];
    const from = [around, ...listed];
    if (from.length === this.sortedFrom.length && from.every((each, at) => each === this.sortedFrom[at]))
      return this.tools;

    const { offers, hidden } = sortTools(listed, around);
    const tools = new Map<string, Tool>();
    for (const offer of offers) {
      const failure = offer.owner && this.failures.get(offer.owner.id);
      const key = JSON.stringify(offer);
      if (failure !== undefined) hidden.push({ ...offer, reason: `Its extension did not start. ${failure}` });
      else tools.set(key, this.tools.get(key) ?? extensionTool(offer, this.host.invoke));
    }
    this.sortedFrom = from;
    this.hiddenTools = hidden;
    return (this.tools = tools);
  }
}
