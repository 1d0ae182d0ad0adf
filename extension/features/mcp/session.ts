import type { Prompt, Resource, Tool as ListedTool } from '@modelcontextprotocol/sdk/types.js';
import { messageOf } from '../../../shared/errors';
import { redact } from '../../core/redact';
import { Serial } from '../../core/serial';
import { oneLine } from '../../core/text';
import type { Target } from './config/resolve';
import type { Connection } from './connection/port';
import type { McpHost } from './host';

type List = 'tools' | 'resources' | 'prompts';

export const REQUEST_MS: number = 30_000;
/** Gathers a burst of changes, and keeps a server that reports one for each listing from spinning. */
const GATHER_MS = 200;

/** One connection, and what it last listed. */
export class Session {
  tools: ListedTool[] = [];
  resources: Resource[] = [];
  prompts: Prompt[] = [];
  /** Why some request needs a new sign-in. */
  scopeProblem?: string;
  private readonly problems = new Map<List, string>();
  private readonly due = new Set<List>();
  private readonly inOrder = { tools: new Serial(), resources: new Serial(), prompts: new Serial() };

  /** `signal` aborts when it has ended. */
  constructor(
    readonly connection: Connection,
    readonly target: Target,
    private readonly signal: AbortSignal,
    private readonly host: Pick<McpHost, 'sleep' | 'onChange' | 'onOffersChanged'>,
  ) {}

  /** Why some list is missing or out of date. */
  get problem(): string | undefined {
    return [...this.problems.values()].join(' ') || undefined;
  }

  /** Rejects only if the tools cannot be listed, and does not wait for the rest. */
  listAll(): Promise<void> {
    for (const list of ['resources', 'prompts'] as const) this.list(list).catch(() => {});
    return this.list('tools');
  }

  /** The server says that this list has changed. */
  follow(list: List): void {
    if (this.due.has(list)) return;
    this.due.add(list);
    this.host
      .sleep(GATHER_MS, this.signal)
      .then(() => this.list(list))
      .catch(() => {});
  }

  private list(list: List): Promise<void> {
    return this.inOrder[list].run(async () => {
      this.due.delete(list);
      const signal = AbortSignal.any([this.signal, AbortSignal.timeout(REQUEST_MS)]);
      try {
        if (list === 'tools') this.tools = await this.connection.listTools(signal);
        else if (list === 'resources') this.resources = await this.connection.listResources(signal);
        else this.prompts = await this.connection.listPrompts(signal);
        this.problems.delete(list);
        if (list === 'prompts') this.host.onOffersChanged();
      } catch (error) {
        const cause = oneLine(redact(messageOf(error), this.target.secrets), 500);
        this.problems.set(list, `Its ${list} could not be listed. ${cause}`);
        throw error;
      } finally {
        this.host.onChange();
      }
    });
  }
}
