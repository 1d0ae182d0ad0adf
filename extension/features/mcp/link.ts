import { messageOf } from '../../../shared/errors';
import type { LinkState } from '../../../shared/mcp';
import { unlessAborted } from '../../core/abort';
import { redact } from '../../core/redact';
import { head } from '../../core/text';
import { endpointOf } from './config/definition';
import { NeedsInput } from './config/inputs';
import { resolveTarget, type Target, type UsableEntry } from './config/resolve';
import { NeedsCredential, type Connection } from './connection/port';
import type { McpHost } from './host';
import { REQUEST_MS, Session } from './session';

/** Long enough for `npx` to download a server. */
const CONNECT_MS = 120_000;
const SIGN_IN_MS = 600_000;
const RECOVERY_WAITS_MS = [1000, 5000, 30_000];
/** A connection that lasted this long has earned all its recoveries back. */
const STABLE_MS = 60_000;
const LOG_CHARACTERS = 8000;

/** The life of one server: connecting, following its lists, and recovering. Nothing ever has to wait for it. */
export class Link {
  state: LinkState = 'connecting';
  problem?: string;
  /** Only while it is ready. */
  session?: Session;
  /** The last one that was tried. */
  target?: Target;
  /** Resolves when the present attempt has ended, either way. */
  settled: Promise<void> = Promise.resolve();
  private connection?: Connection;
  private stderr = '';
  private attempt = new AbortController();
  private closing: Promise<unknown> = Promise.resolve();

  constructor(
    readonly entry: UsableEntry,
    private readonly host: McpHost,
  ) {}

  get log(): string {
    return redact(this.stderr, this.target?.secrets);
  }

  /** Its address or command line, which may hold a secret. */
  get endpoint(): string {
    return endpointOf(this.target?.address ?? this.entry.recipe.address);
  }

  connectAfter(predecessors: Promise<unknown>): void {
    this.closing = predecessors;
    this.connect(false);
  }

  connect(isInteractive: boolean): void {
    this.stderr = '';
    this.settled = this.open(this.enter('connecting'), isInteractive, 0);
  }

  async close(): Promise<void> {
    this.enter('failed', 'It was disconnected.');
    await this.closing;
  }

  /** Returns the milliseconds of a ping. */
  async probe(): Promise<number> {
    const { session } = this;
    if (!session) throw new Error(`${this.entry.name} is not connected.`);
    const startedAt = performance.now();
    await session.connection.ping(AbortSignal.timeout(REQUEST_MS)).catch((error: unknown) => {
      this.report(error, session);
      throw new Error(`${this.entry.name} did not answer. ${this.causeOf(error)}`);
    });
    const milliseconds = Math.round(performance.now() - startedAt);
    await session.listAll();
    return milliseconds;
  }

  /** A request has failed. If it only lacked a scope, the others still work. */
  report(error: unknown, session: Session): void {
    if (session !== this.session) return;
    if (!(error instanceof NeedsCredential && error.needsMoreScope)) return this.fail(error);
    session.scopeProblem = this.causeOf(error);
    this.host.onChange();
  }

  private fail(error: unknown): void {
    const kind = error instanceof NeedsCredential ? error.kind : error instanceof NeedsInput && 'input';
    this.enter(kind ? `needs-${kind}` : 'failed', this.causeOf(error));
  }

  causeOf(error: unknown): string {
    return redact(head(messageOf(error), 4000), this.target?.secrets);
  }

  /** Ends whatever went on before. The signal aborts when this state ends in turn. */
  private enter(state: Exclude<LinkState, 'ready'>, problem?: string): AbortSignal {
    const { connection, session } = this;
    if (connection) this.closing = connection.close().catch(() => {});
    this.attempt.abort();
    this.attempt = new AbortController();
    Object.assign(this, { state, problem, session: undefined, connection: undefined });
    if (session) this.host.onOffersChanged();
    this.host.onChange();
    return this.attempt.signal;
  }

  private async open(signal: AbortSignal, isInteractive: boolean, recoveries: number): Promise<void> {
    const patience = isInteractive ? SIGN_IN_MS : CONNECT_MS;
    const timer = setTimeout(() => signal.aborted || this.fail(`It did not answer in ${patience / 1000} s.`), patience);
    try {
      const session = await unlessAborted(this.dial(signal, isInteractive, recoveries), signal);
      signal.throwIfAborted();
      Object.assign(this, { state: 'ready', problem: undefined, session });
      this.host.onOffersChanged();
      this.host.onChange();
    } catch (error) {
      if (signal.aborted) return;
      if (recoveries > 0 && !(error instanceof NeedsCredential)) this.recover(error, recoveries);
      else this.fail(error);
    } finally {
      clearTimeout(timer);
    }
  }

  private async dial(signal: AbortSignal, isInteractive: boolean, recoveries: number): Promise<Session> {
    // A process may hold a port or a lock that its successor needs.
    await this.closing;
    const target = await resolveTarget(this.entry, this.host, isInteractive);
    const connector = await this.host.loadConnector();
    signal.throwIfAborted();
    this.target = target;
    let session: Session | undefined;
    let stableAt = Infinity;
    const connecting = connector.connect(target.address, {
      signal,
      secrets: target.secrets,
      isInteractive,
      onListChanged: (list) => session?.follow(list),
      onLog: (text) => {
        // Each listing says again what it leaves out.
        if (this.stderr.endsWith(text)) return;
        this.stderr = (this.stderr + text).slice(-LOG_CHARACTERS);
        this.host.onChange();
      },
      onLost: (cause) => {
        if (signal.aborted) return;
        if (!this.session && recoveries === 0) this.fail(cause);
        else this.recover(cause, performance.now() > stableAt ? 0 : recoveries);
      },
    });
    const opening = connecting.then(async (opened) => {
      if (signal.aborted) await opened.close();
      else this.connection = opened;
      return opened;
    });
    // A process that is given up on while it starts takes as long to leave.
    if (target.address.transport === 'stdio') this.closing = opening.catch(() => {});
    const connection = await opening;
    signal.throwIfAborted();
    session = new Session(connection, target, signal, this.host);
    await session.listAll();
    stableAt = performance.now() + STABLE_MS;
    return session;
  }

  private recover(error: unknown, recoveries: number): void {
    const wait = RECOVERY_WAITS_MS[recoveries];
    if (wait === undefined) return this.fail(error);
    const signal = this.enter('connecting', `The connection was lost. ${this.causeOf(error)}`);
    this.settled = this.host.sleep(wait, signal).then(
      () => this.open(signal, false, recoveries + 1),
      () => {},
    );
  }
}
