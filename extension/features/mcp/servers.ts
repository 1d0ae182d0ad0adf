import type { McpInventory, McpServerInfo } from '../../../shared/mcp';
import { unlessAborted } from '../../core/abort';
import type { DecisionFile, Found } from '../../core/log/decision-file';
import { Serial } from '../../core/serial';
import { readEntries, type Entry } from './config/entries';
import { forgetInputs } from './config/inputs';
import { secretsKept } from './config/resolve';
import { consentFile, NO_CONSENTS, withDecision, type Consents } from './consents';
import type { ReadyServer } from './context/port';
import type { McpHost } from './host';
import { Link } from './link';
import { infoOf, standingsOf, type Standing } from './standing';
import { ToolCatalog } from './tools/catalog';

/** How long `/tools` waits for servers that are still connecting. */
const REFRESH_MS = 3000;

/** Every configured server, with a link to each that may be contacted. */
export class Servers {
  readonly catalog: ToolCatalog = new ToolCatalog(
    () => [...this.links.values()],
    () => this.host.readOnlyTools(),
  );
  private readonly links = new Map<string, Link>();
  private readonly consents: DecisionFile<Consents>;
  private readonly inOrder = new Serial();
  private readonly announced = new Set<string | undefined>();
  private readonly life = new AbortController();
  /** The closing of every link that was dropped. */
  private dropped: Promise<unknown> = Promise.resolve();
  private standings: Standing[] = [];
  private troubles: Omit<McpInventory, 'servers'> = { problems: [] };

  constructor(private readonly host: McpHost) {
    this.consents = consentFile(host.storage);
  }

  /** Reads the settings, files and consents again. An unchanged server stays connected. */
  reload(options: { announces?: boolean } = {}): Promise<void> {
    return this.inOrder.run(async () => {
      const [{ entries, problems }, consents] = await Promise.all([readEntries(this.host), this.consents.read()]);
      if (this.life.signal.aborted) return;
      this.apply(entries, consents);
      this.troubles = { problems, consentProblem: consents.problem };
      const news = this.standings.filter(
        ({ state, entry }) => state === 'needs-consent' && !this.announced.has(entry.id + entry.digest),
      );
      for (const { entry } of news) this.announced.add(entry.id + entry.digest);
      if (options.announces && news.length > 0) this.host.announce(news.map(({ entry }) => entry.name));
      this.host.onChange();
    });
  }

  async inventory(): Promise<McpInventory> {
    const servers = this.standings.map(async (standing) => {
      const link = this.links.get(standing.entry.id);
      return { ...infoOf(standing, link), keeps: link && (await secretsKept(link.entry, link.target, this.host)) };
    });
    return { ...this.troubles, servers: await Promise.all(servers) };
  }

  ready(): ReadyServer[] {
    return [...this.links.values()].flatMap(({ entry: { name }, session }) =>
      session ? [{ name, resources: session.resources, prompts: session.prompts, connection: session.connection }] : [],
    );
  }

  async refresh(): Promise<void> {
    await this.reload({ announces: true });
    const links = [...this.links.values()];
    for (const link of links) if (link.state === 'failed') link.connect(false);
    const patience = this.host.sleep(REFRESH_MS, this.life.signal).catch(() => {});
    await Promise.race([Promise.all(links.map(({ settled }) => settled)), patience]);
  }

  async connect(id: string): Promise<void> {
    await this.reload();
    this.linkOf(id).connect(true);
  }

  probe(id: string): Promise<number> {
    return this.linkOf(id).probe();
  }

  /** How a server stands after a real try, if it may be contacted. The user is asked nothing. */
  async examine(id: string, signal: AbortSignal): Promise<McpServerInfo> {
    const link = this.links.get(id);
    if (link?.state === 'failed') link.connect(false);
    while (link?.state === 'connecting') await unlessAborted(link.settled, signal);
    // Not `probe`, which hangs up on failure: a server that is only busy may be in the middle of a call.
    const problem = await link?.session?.connection.ping(signal).then(
      () => undefined,
      (error: unknown) => link.causeOf(error),
    );
    return { ...infoOf(this.standingOf(id), link), ...(problem && { problem }) };
  }

  async signOut(id: string): Promise<void> {
    const link = this.linkOf(id);
    await this.forgetCredentials(link);
    await forgetInputs(link.entry, this.host);
    if (this.links.get(id) === link) link.connect(false);
  }

  async allow(id: string, digest: string): Promise<void> {
    await this.reload();
    if (this.entryOf(id).digest !== digest) throw new Error('This server has changed. Look at it again.');
    await this.consents.update((before) => withDecision(before, { id, digest }));
    await this.reload();
  }

  async refuse(id: string): Promise<void> {
    const entry = this.entryOf(id);
    const link = this.links.get(id);
    await this.consents.update((before) => withDecision(before, { id }));
    await this.reload();
    await forgetInputs(entry, this.host);
    if (link && ![...this.links.values()].some(({ endpoint }) => endpoint === link.endpoint))
      await this.forgetCredentials(link);
  }

  async reset(): Promise<void> {
    await this.consents.replaceDamaged(NO_CONSENTS);
    await this.reload();
  }

  entryOf(id: string): Entry {
    return this.standingOf(id).entry;
  }

  async close(): Promise<void> {
    this.life.abort();
    await Promise.all([...this.links.values()].map((link) => link.close()));
  }

  private async forgetCredentials(link: Link): Promise<void> {
    await link.close();
    const address = link.target?.address;
    if (address && address.transport !== 'stdio') await (await this.host.loadConnector()).forgetCredentials(address);
  }

  private standingOf(id: string): Standing {
    const found = this.standings.find(({ entry }) => entry.id === id);
    if (!found) throw new Error('This server is no longer configured.');
    return found;
  }

  private linkOf(id: string): Link {
    const link = this.links.get(id);
    if (!link) throw new Error(`${this.entryOf(id).name} may not be contacted as it is now.`);
    return link;
  }

  private apply(entries: Entry[], consents: Found<Consents>): void {
    this.standings = standingsOf(entries, consents);
    const before = new Map(this.links);
    this.links.clear();
    for (const { state, entry } of this.standings) {
      if (state !== 'allowed') continue;
      const known = before.get(entry.id);
      const isSame = known && JSON.stringify(known.entry.recipe) === JSON.stringify(entry.recipe);
      this.links.set(entry.id, isSame ? known : new Link(entry, this.host));
    }
    for (const [id, link] of before)
      if (this.links.get(id) !== link) this.dropped = Promise.all([this.dropped, link.close()]);
    // A renamed server succeeds another too.
    for (const [id, link] of this.links) if (before.get(id) !== link) link.connectAfter(this.dropped);
  }
}
