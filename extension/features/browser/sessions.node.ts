import { fileURLToPath } from 'node:url';
import type { Page } from 'playwright-core';
import { unlessAborted } from '../../core/abort';
import type { Workspace } from '../../core/workspace/workspace';
import { findBrowser } from './find-browser.node';
import { launchBrowser, openPage } from './launch.node';
import type { PortRule } from './loopback';
import { PageEvents } from './page-events';
import { startProxy } from './proxy.node';

export const IDLE_MS: number = 5 * 60_000;

export interface BrowserHost {
  workspace: Pick<Workspace, 'folders'>;
  /** Those of the servers that the agent started. */
  servedPorts: ReadonlySet<number>;
  /** Empty to look in the usual places. */
  executablePath(): string;
}

export interface Session {
  page: Page;
  events: PageEvents;
  allows: PortRule;
  isSandboxed: boolean;
  /** The last that the model was given, which its refs come from. */
  snapshot: string;
  isOpen(): boolean;
  close(): Promise<void>;
}

/** Each chat's own browser, and the ports that the user has opened to it. */
export class Sessions {
  private readonly open = new Map<string, { session: Promise<Session>; idle?: NodeJS.Timeout }>();
  private readonly approved = new Map<string, Set<number>>();

  constructor(private readonly host: BrowserHost) {}

  allows(chatId: string, port: number): boolean {
    return this.host.servedPorts.has(port) || (this.approved.get(chatId)?.has(port) ?? false);
  }

  approve(chatId: string, port: number): void {
    this.approved.set(chatId, new Set(this.approved.get(chatId)).add(port));
  }

  findProgram(): Promise<string> {
    const uris = this.host.workspace.folders().map(({ uri }) => uri);
    const folders = uris.filter((uri) => uri.startsWith('file:')).map((uri) => fileURLToPath(uri));
    return findBrowser(this.host.executablePath(), folders);
  }

  /** The chat's session, if its page is still there. */
  async current(chatId: string): Promise<Session | undefined> {
    const session = await this.open.get(chatId)?.session.catch(() => undefined);
    return session?.isOpen() ? session : undefined;
  }

  /** Starts the browser if need be. An abort closes it, which is the one sure way to leave nothing half done. */
  async use<Value>(chatId: string, signal: AbortSignal, work: (session: Session) => Promise<Value>): Promise<Value> {
    if (!(await this.current(chatId))) void this.close(chatId);
    signal.throwIfAborted();
    const entry = this.open.get(chatId) ?? { session: this.start(chatId) };
    this.open.set(chatId, entry);
    clearTimeout(entry.idle);
    try {
      return await unlessAborted(work(await unlessAborted(entry.session, signal)), signal);
    } finally {
      if (signal.aborted) void this.close(chatId);
      else if (this.open.get(chatId) === entry) entry.idle = setTimeout(() => void this.close(chatId), IDLE_MS).unref();
    }
  }

  forget(chatId: string): Promise<void> {
    this.approved.delete(chatId);
    return this.close(chatId);
  }

  async closeAll(): Promise<void> {
    await Promise.all([...this.open.keys()].map((chatId) => this.close(chatId)));
  }

  private async close(chatId: string): Promise<void> {
    const entry = this.open.get(chatId);
    this.open.delete(chatId);
    clearTimeout(entry?.idle);
    // One that failed to start has cleaned up, and its call has said why.
    await entry?.session.then((session) => session.close()).catch(() => {});
  }

  private async start(chatId: string): Promise<Session> {
    const program = await this.findProgram();
    const allows: PortRule = (port) => this.allows(chatId, port);
    const proxy = await startProxy(allows);
    const launching = launchBrowser(program, proxy.port);
    let isClosing = false;
    const close = async () => {
      isClosing = true;
      proxy.close();
      await launching.then(({ browser }) => browser.close()).catch(() => {});
    };
    try {
      const { browser, isSandboxed } = await launching;
      const page = await openPage(browser, proxy.port);
      page.on('crash', () => void close());
      const isOpen = () => !isClosing && !page.isClosed();
      return { page, events: new PageEvents(page, allows), allows, isSandboxed, snapshot: '', isOpen, close };
    } catch (error) {
      await close();
      throw error;
    }
  }
}
