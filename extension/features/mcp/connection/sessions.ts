import { unlessAborted } from '../../../core/abort';
import { explain, isClosed } from './explain';
import type { ConnectOptions } from './port';
import { Unanswered } from './server-fetch';
import { openSession, type Line, type Session } from './session';

const MAY_HAVE_RUN = 'The call may have run, but its answer was lost. Check before you repeat it.';

/** The current session with a server, which is replaced when the server forgets it. */
export class Sessions {
  private readonly closed = new AbortController();
  private readonly live = new Set<Session>();
  private isLost = false;
  private renewal: Promise<void> | undefined;

  constructor(
    private current: Session,
    private readonly line: Line,
    private readonly options: ConnectOptions,
  ) {
    this.adopt(current);
  }

  /** `request` is made a second time only if the server refused the first for its session. */
  async run<Value>(
    signal: AbortSignal,
    request: (session: Session, signal: AbortSignal) => Promise<Value>,
    kind?: 'listing' | 'call',
  ): Promise<Value> {
    try {
      const session = this.current;
      try {
        return await this.attempt(session, signal, request);
      } catch (error) {
        if (!this.line.isExpiry?.(error)) throw error;
        await unlessAborted(this.renew(session, kind === 'listing'), signal);
        return await this.attempt(this.current, signal, request);
      }
    } catch (error) {
      signal.throwIfAborted();
      const failure = explain(this.causeOf(error), this.line.secrets);
      const wasCut = isClosed(error) || (error instanceof Unanswered && error.stage !== 'connecting');
      throw kind === 'call' && wasCut ? new Error(`${MAY_HAVE_RUN}\n${failure.message}`) : failure;
    }
  }

  async close(): Promise<void> {
    this.closed.abort();
    await Promise.all([...this.live].map(({ client }) => client.close()));
  }

  private causeOf(error: unknown): unknown {
    if (error instanceof Unanswered) return error;
    if (this.isLost) return this.line.ending();
    return this.closed.signal.aborted ? 'The connection to the server was closed.' : error;
  }

  private async attempt<Value>(
    session: Session,
    signal: AbortSignal,
    request: (session: Session, signal: AbortSignal) => Promise<Value>,
  ): Promise<Value> {
    signal.throwIfAborted();
    // The SDK never stops listening to a signal, and would cancel a request that has long ended.
    const own = new AbortController();
    const cancel = () => own.abort('Cancelled in Outrigger.');
    signal.addEventListener('abort', cancel);
    session.busy++;
    try {
      return await request(session, own.signal);
    } finally {
      signal.removeEventListener('abort', cancel);
      session.busy--;
      this.retire(session);
    }
  }

  private async renew(expired: Session, isListing: boolean): Promise<void> {
    if (expired !== this.current) return;
    this.renewal ??= openSession(this.line, { ...this.options, signal: this.closed.signal })
      .then((session) => {
        this.adopt(session);
        this.retire(expired);
        // A server that has restarted may offer other things. One that forgets each session must not be listed for ever.
        if (isListing) return;
        for (const list of ['tools', 'resources', 'prompts'] as const) this.options.onListChanged(list);
      })
      .finally(() => (this.renewal = undefined));
    await this.renewal;
  }

  private adopt(session: Session): void {
    this.current = session;
    this.live.add(session);
    session.client.onclose = () => {
      this.live.delete(session);
      if (session !== this.current || this.closed.signal.aborted) return;
      this.isLost = true;
      this.options.onLost(explain(this.line.ending(), this.line.secrets).message);
    };
  }

  /** An old session stays until each of its requests has learnt whether it ran. */
  private retire(session: Session): void {
    if (session !== this.current && session.busy === 0) void session.client.close();
  }
}
